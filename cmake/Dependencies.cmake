# How the layers find third-party libraries. Each search that succeeds is recorded for its layer,
# and the installed package repeats it for the components that a user asks for.
include(${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake)

set(CAIRNWAY_SOURCES "" CACHE PATH "A folder of libraries' sources to build, in place of their packages")
if(CAIRNWAY_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/FromSource.cmake)
endif()

# find_package for a layer: the arguments after `layer` are find_package's own.
macro(cairnway_find_package layer package)
  if(NOT TARGET from_source_${package})
    find_package(${package} ${ARGN})
  endif()
  if(${package}_FOUND)
    set_property(GLOBAL APPEND_STRING PROPERTY CAIRNWAY_SEARCHES_OF_${layer}
                 "  find_dependency(${package})\n")
  endif()
endmacro()

# For a library without a CMake package: makes cairnway_external::<name> if `header` is found, with
# one of the library names that follow it (give none for a header-only library).
function(cairnway_find_library layer name header)
  cairnway_import_plain_library(${name} ${header} ${ARGN})
  if(TARGET cairnway_external::${name})
    list(JOIN ARGN " " libraries)
    set_property(GLOBAL APPEND_STRING PROPERTY CAIRNWAY_SEARCHES_OF_${layer}
                 "  cairnway_import_plain_library(${name} ${header} ${libraries})\n")
  endif()
endfunction()

# An optional part of a layer. Defines CAIRNWAY_HAS_<name> as 1 or 0 for the layer's sources.
#   PROVIDES   what users get from it, in words
#   NEEDS      what to install, in words
#   LIBRARIES  the targets that it needs
#   SOURCES    files of the layer that are compiled only if those exist
function(cairnway_add_feature layer name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "PROVIDES;NEEDS" "LIBRARIES;SOURCES")
  set(present 1)
  foreach(library IN LISTS arg_LIBRARIES)
    if(NOT TARGET ${library})
      set(present 0)
    endif()
  endforeach()
  target_compile_definitions(cairnway_${layer} PRIVATE CAIRNWAY_HAS_${name}=${present})
  if(present)
    target_link_libraries(cairnway_${layer} PRIVATE ${arg_LIBRARIES})
  else()
    set_source_files_properties(${arg_SOURCES} PROPERTIES HEADER_FILE_ONLY ON)
    message(NOTICE "Cairnway is built without ${arg_PROVIDES}: install ${arg_NEEDS} to add it")
  endif()
endfunction()
