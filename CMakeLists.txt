cmake_minimum_required(VERSION 3.22)
project(cairnway VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Pathfinding for grids, graphs and navigation meshes")

option(CAIRNWAY_TOOLS "Build file formats, pictures, requests and the program" ${PROJECT_IS_TOP_LEVEL})
option(CAIRNWAY_TESTS "Build the tests" OFF)
option(CAIRNWAY_BENCHMARKS "Build the benchmarks" OFF)
option(CAIRNWAY_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Layers.cmake)

find_package(hwy CONFIG REQUIRED)

foreach(layer core search graph grid mesh hierarchy engine)
  add_subdirectory(src/${layer})
endforeach()

if(CAIRNWAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
