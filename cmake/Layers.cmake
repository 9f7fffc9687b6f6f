# Language level, warnings and floating-point rules shared by every target of the project.
function(cairnway_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(NOT MSVC)
    # Fused multiply-adds would make results differ between processors.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
      $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    # GCC 12 warns falsely about adding a literal to a string (its bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  endif()
endfunction()

# For code without hot loops, which the sanitized build leaves unoptimised. UBSan's tests of each
# pointer are a third of its time to compile, and ASan catches most of the same faults. The `fuzz`
# preset has a build type of its own, and so keeps both.
function(cairnway_sanitize_lightly target)
  target_compile_options(${target} PRIVATE
    "$<$<CONFIG:Sanitize>:-O0;-fno-sanitize=vptr,null,alignment,pointer-overflow,object-size>")
endfunction()

# Compiles the sources of each folder as one unit, which takes a fraction of the time. A name that is
# private to a file must therefore be unique in its folder. Files that set macros stay apart.
function(cairnway_merge_by_folder target)
  if(NOT CAIRNWAY_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} macros REGEX "^#define ")
    if(NOT macros)
      get_filename_component(folder ${source} DIRECTORY)
      file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Makes the library cairnway::<name> from the sources below the current folder.
#   LAYERS      the layers whose headers it may include; tests/check_layers.cmake holds it to them
#   LIBRARIES   third-party targets
#   EXCEPTIONS  for layers that call libraries that throw; the others can build without
#   PLUMBING    for layers without hot loops, which compile sooner at -O2 and run as fast
#   EXCLUDE     sources of the folder that are not part of the library
#   INTERNAL    for a layer that is not installed
function(cairnway_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCEPTIONS;PLUMBING;INTERNAL" "" "LAYERS;LIBRARIES;EXCLUDE")
  set(target cairnway_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM arg_EXCLUDE PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  list(REMOVE_ITEM sources "" ${arg_EXCLUDE})
  if(sources)
    add_library(${target} STATIC ${sources})
    cairnway_set_options(${target})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    if(CAIRNWAY_NO_EXCEPTIONS AND NOT arg_EXCEPTIONS AND NOT MSVC)
      target_compile_options(${target} PRIVATE -fno-exceptions)
    endif()
    if(arg_PLUMBING AND NOT MSVC)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
      cairnway_sanitize_lightly(${target})
    endif()
    cairnway_merge_by_folder(${target} ${sources})
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  add_library(cairnway::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(${target} ${scope}
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  foreach(layer IN LISTS arg_LAYERS)
    target_link_libraries(${target} ${scope} cairnway_${layer})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY CAIRNWAY_LAYERS ${name})
  if(NOT arg_INTERNAL)
    set_property(GLOBAL APPEND PROPERTY CAIRNWAY_INSTALLED_LAYERS ${name})
  endif()
  set_property(GLOBAL PROPERTY CAIRNWAY_LAYERS_OF_${name} ${arg_LAYERS})
endfunction()
