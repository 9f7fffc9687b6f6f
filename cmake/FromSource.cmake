# Builds libraries from their sources in CAIRNWAY_SOURCES, for platforms that have no packages of
# them. `fetch_sources` in scripts/sources.sh fills that folder.

# Makes the static library `alias`, which stands in for what find_package(`package`) would give.
#   FOLDER       its folder in CAIRNWAY_SOURCES, which the other paths are relative to
#   SOURCES      patterns of the files to compile; none for a header-only library
#   INCLUDES     where its public headers are
#   DEFINITIONS  macros for it and for its users
#   LIBRARIES    the targets that it needs
function(cairnway_build_package package alias)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "FOLDER" "SOURCES;INCLUDES;DEFINITIONS;LIBRARIES")
  get_filename_component(folder ${CAIRNWAY_SOURCES}/${arg_FOLDER} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
  if(NOT IS_DIRECTORY ${folder})
    message(FATAL_ERROR "The source of ${package} is not in ${folder}")
  endif()
  set(target from_source_${package})
  if(arg_SOURCES)
    list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
    file(GLOB sources ${arg_SOURCES})
    add_library(${target} STATIC ${sources})
    target_compile_options(${target} PRIVATE -w)
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  list(TRANSFORM arg_INCLUDES PREPEND ${folder}/)
  target_include_directories(${target} SYSTEM ${scope} ${arg_INCLUDES})
  target_compile_definitions(${target} ${scope} ${arg_DEFINITIONS})
  target_link_libraries(${target} ${scope} ${arg_LIBRARIES})
  add_library(${alias} ALIAS ${target})
  set_property(GLOBAL APPEND PROPERTY CAIRNWAY_SOURCE_FOLDERS ${folder})
endfunction()

cairnway_build_package(hwy hwy::hwy FOLDER highway INCLUDES . DEFINITIONS HWY_STATIC_DEFINE
  SOURCES hwy/abort.cc hwy/per_target.cc hwy/targets.cc)
set_target_properties(from_source_hwy PROPERTIES POSITION_INDEPENDENT_CODE ON)
