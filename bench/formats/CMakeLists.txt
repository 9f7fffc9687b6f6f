find_path(CAIRNWAY_LEMON lemon/dimacs.h)
find_library(CAIRNWAY_LEMON_LIBRARY lemon)
if(NOT CAIRNWAY_LEMON OR NOT CAIRNWAY_LEMON_LIBRARY)
  message(STATUS "bench_formats is left out: it needs liblemon-dev")
  return()
endif()

# LEMON compiles only as C++17.
add_library(bench_formats_peers STATIC peers/lemon_reader.cpp)
set_target_properties(bench_formats_peers PROPERTIES CXX_STANDARD 17)
target_include_directories(bench_formats_peers SYSTEM PRIVATE ${CAIRNWAY_LEMON})
target_compile_options(bench_formats_peers PRIVATE -march=native)
target_link_libraries(bench_formats_peers PRIVATE ${CAIRNWAY_LEMON_LIBRARY})

cairnway_add_benchmark(cairnway::engine bench_formats_peers)
