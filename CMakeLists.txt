cmake_minimum_required(VERSION 3.22)
project(cairnway VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Pathfinding for grids, graphs and navigation meshes")

option(CAIRNWAY_TOOLS "Build file formats, pictures, requests and the program" ${PROJECT_IS_TOP_LEVEL})
option(CAIRNWAY_TESTS "Build the tests" OFF)
option(CAIRNWAY_BENCHMARKS "Build the benchmarks" OFF)
option(CAIRNWAY_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)
option(CAIRNWAY_UNITY "Compile the sources of each folder as one unit" OFF)
option(CAIRNWAY_NO_EXCEPTIONS "Build the engine without exceptions: running out of memory is then fatal" ${EMSCRIPTEN})
option(CAIRNWAY_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

cairnway_find_package(core hwy CONFIG REQUIRED)

# What a game links, and what the program adds. Each layer may use only those before it.
set(CAIRNWAY_ENGINE_LAYERS core search graph grid mesh hierarchy motion engine)
set(CAIRNWAY_TOOL_LAYERS bake io draw protocol)

foreach(layer IN LISTS CAIRNWAY_ENGINE_LAYERS)
  add_subdirectory(src/${layer})
endforeach()
add_library(cairnway_library INTERFACE)
add_library(cairnway::cairnway ALIAS cairnway_library)
set_target_properties(cairnway_library PROPERTIES EXPORT_NAME cairnway)
target_link_libraries(cairnway_library INTERFACE cairnway_engine)

if(CAIRNWAY_TOOLS)
  foreach(layer IN LISTS CAIRNWAY_TOOL_LAYERS ITEMS cli)
    add_subdirectory(src/${layer})
  endforeach()
endif()

if(CAIRNWAY_INSTALL)
  include(cmake/Install.cmake)
endif()
if(CAIRNWAY_TESTS OR CAIRNWAY_BENCHMARKS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CAIRNWAY_BENCHMARKS)
  add_subdirectory(bench)
endif()
