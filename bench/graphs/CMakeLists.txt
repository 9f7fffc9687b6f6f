find_package(Boost CONFIG QUIET)
find_path(CAIRNWAY_BOOST_GRAPH boost/graph/dijkstra_shortest_paths.hpp HINTS ${Boost_INCLUDE_DIRS})
find_path(CAIRNWAY_LEMON lemon/bellman_ford.h)
find_library(CAIRNWAY_LEMON_LIBRARY lemon)
if(NOT CAIRNWAY_BOOST_GRAPH OR NOT CAIRNWAY_LEMON OR NOT CAIRNWAY_LEMON_LIBRARY
   OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "bench_graphs is left out: it needs Linux, libboost-graph-dev and liblemon-dev")
  return()
endif()

# The peers get this processor's whole instruction set. LEMON compiles only as C++17.
add_library(bench_graphs_peers STATIC peers/boost.cpp peers/lemon.cpp peers/min_plus_limit.cpp)
set_target_properties(bench_graphs_peers PROPERTIES CXX_STANDARD 17)
target_include_directories(bench_graphs_peers SYSTEM PRIVATE ${CAIRNWAY_BOOST_GRAPH} ${CAIRNWAY_LEMON})
target_compile_options(bench_graphs_peers PRIVATE -march=native)
target_link_libraries(bench_graphs_peers PRIVATE ${CAIRNWAY_LEMON_LIBRARY})

cairnway_add_benchmark(cairnway::engine bench_graphs_peers)
