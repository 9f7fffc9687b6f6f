find_package(GTest CONFIG REQUIRED)

# Plain references and map generators, which the benchmarks and every suite may use.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(cairnway_test_support STATIC ${support_sources})
cairnway_set_options(cairnway_test_support)
cairnway_merge_by_folder(cairnway_test_support ${support_sources})
target_include_directories(cairnway_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cairnway_test_support PUBLIC cairnway::core)

# Makes the test program <folder>_tests from a folder's sources and the given libraries.
# It runs in the project's root.
function(cairnway_add_suite folder)
  string(REPLACE "/" "_" name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name}_tests ${sources})
  cairnway_set_options(${name}_tests)
  cairnway_merge_by_folder(${name}_tests ${sources})
  # Assertions take far longer to optimise than to run.
  target_compile_options(${name}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  cairnway_sanitize_lightly(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE cairnway_test_support GTest::gtest_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

cairnway_add_suite(core cairnway::core)
cairnway_add_suite(engine/graph cairnway::engine hwy::hwy)
cairnway_add_suite(engine/crowd cairnway::engine hwy::hwy)
cairnway_add_suite(engine/grid cairnway::engine)
cairnway_add_suite(mesh cairnway::mesh)
cairnway_add_suite(engine/mesh cairnway::engine)
cairnway_add_suite(engine/allocation cairnway::engine)
cairnway_add_suite(hierarchy/contraction cairnway::hierarchy)
cairnway_add_suite(engine/graph_index cairnway::engine)
cairnway_add_suite(hierarchy/labels cairnway::hierarchy)

if(CAIRNWAY_TOOLS)
  # Suites of the layers above the engine.
  add_library(cairnway_cli_test_support STATIC cli/support/program.cpp)
  cairnway_set_options(cairnway_cli_test_support)
  target_link_libraries(cairnway_cli_test_support PUBLIC cairnway::cli cairnway_test_support)

  foreach(folder io/basics io/cairn io/formats cli/formats cli/prepare draw protocol/grid protocol/view cli/graph cli/crowd cli/grid cli/mesh)
    cairnway_add_suite(${folder} cairnway_cli_test_support)
  endforeach()
  cairnway_add_suite(protocol/memory cairnway::protocol)
  if(TARGET cairnway_external::recast)
    cairnway_add_suite(bake cairnway::bake cairnway::engine)
  endif()

  include(capi/suite.cmake)
  include(pytest_suites.cmake)
  # Seeds are replayed where the sanitizers can judge them.
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    add_subdirectory(fuzz)
  endif()
  # These build users' programs, which could not link a sanitized library.
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    add_subdirectory(docs)
    add_subdirectory(package)
  endif()
endif()

get_property(layers GLOBAL PROPERTY CAIRNWAY_LAYERS)
foreach(layer IN LISTS layers)
  get_property(allowed GLOBAL PROPERTY CAIRNWAY_LAYERS_OF_${layer})
  list(JOIN allowed "|" allowed)
  add_test(NAME layer_${layer}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYER=${layer} -DALLOWED=${allowed}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake)
endforeach()
