# Each folder here is a topic with one program, which `./run bench` builds and runs.
add_custom_target(benchmarks)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(cairnway_bench_support STATIC ${support_sources})
cairnway_set_options(cairnway_bench_support)
target_include_directories(cairnway_bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cairnway_bench_support PUBLIC cairnway_test_support cairnway::io)

# Makes bench_<folder> from the current folder's sources, linked with the given libraries.
#   EXCLUDE  sources to leave out, such as those of a peer that is not installed
function(cairnway_add_benchmark)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "EXCLUDE")
  get_filename_component(topic ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources "" ${arg_EXCLUDE})
  add_executable(bench_${topic} ${sources})
  cairnway_set_options(bench_${topic})
  # Lint reads a folder sooner as one unit.
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
    cairnway_merge_by_folder(bench_${topic} ${sources})
  endif()
  target_link_libraries(bench_${topic} PRIVATE cairnway_bench_support ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(bench_${topic} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(benchmarks bench_${topic})
endfunction()

file(GLOB topics CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(topic IN LISTS topics)
  get_filename_component(folder ${topic} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
