# The libraries that hosts link through cairnway.h. They reuse the objects of the layers.

function(cairnway_set_up_c_library name file_name)
  set(target cairnway_${name})
  add_library(cairnway::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME ${file_name} LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(CAIRNWAY_INSTALL)
    set_property(GLOBAL APPEND PROPERTY CAIRNWAY_C_LIBRARIES ${target})
  else()
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Has the linker export the C functions that the sources in the current folder define, and no more.
function(cairnway_export_c_names target)
  if(WIN32)
    # Windows takes no pattern.
    file(GLOB sources *.cpp)
    set(names "")
    foreach(source IN LISTS sources)
      file(STRINGS ${source} lines REGEX "^[a-z_ *]+ cairnway_[a-z_]+\\(")
      string(REGEX MATCHALL "cairnway_[a-z_]+\\(" found "${lines}")
      list(APPEND names ${found})
    endforeach()
    string(REGEX REPLACE "\\(;?" "\n" names "${names}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
    file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${names}")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  elseif(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_cairnway_*")
  else()
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: cairnway_*; local: *; };\n")
    target_link_options(${target} PRIVATE
      "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map")
  endif()
endfunction()

# Makes the shared library cairnway::<name> of a layer. Further arguments are shared libraries that
# it builds on.
function(cairnway_add_shared_c_library name file_name layer)
  get_property(is_supported GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  if(NOT is_supported OR EMSCRIPTEN)
    return()
  endif()
  set(target cairnway_${name})
  set_target_properties(cairnway_${layer} PROPERTIES CXX_VISIBILITY_PRESET default)
  add_library(${target} SHARED $<TARGET_OBJECTS:cairnway_${layer}>)
  target_link_libraries(${target} PUBLIC ${ARGN})
  get_property(used GLOBAL PROPERTY CAIRNWAY_LAYERS_OF_${layer})
  # The shared library of capi stands in for its objects, so there is one last error.
  list(REMOVE_ITEM used capi)
  list(TRANSFORM used PREPEND cairnway_)
  target_link_libraries(${target} PRIVATE ${used})
  # Until 1.0, a minor version may change the structs.
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  if(WIN32)
    # Hosts look for cairnway.dll, and carry no runtime of MinGW's.
    set_target_properties(${target} PROPERTIES PREFIX "" IMPORT_SUFFIX .dll${CMAKE_STATIC_LIBRARY_SUFFIX})
    target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static>)
  endif()
  cairnway_export_c_names(${target})
  cairnway_set_up_c_library(${name} ${file_name})
endfunction()

# Makes cairnway::<name>, one archive of the layers that follow, which a C compiler can link.
function(cairnway_add_static_c_library name file_name)
  set(target cairnway_${name})
  add_library(${target} STATIC)
  foreach(layer IN LISTS ARGN)
    get_target_property(type cairnway_${layer} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:cairnway_${layer}>)
    endif()
  endforeach()
  if(TARGET from_source_hwy)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:from_source_hwy>)
  endif()
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  set_property(GLOBAL PROPERTY CAIRNWAY_CXX_RUNTIME ${runtime})
  find_package(Threads REQUIRED)
  target_link_libraries(${target} PRIVATE hwy::hwy Threads::Threads ${runtime})
  cairnway_set_up_c_library(${name} ${file_name})
endfunction()
