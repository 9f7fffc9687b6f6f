# The WebAssembly modules of the npm package: engine.wasm for grids, meshes and crowds, graph.wasm,
# and files.wasm, which has both with the file readers and the requests. `build_js` in
# scripts/javascript.sh builds them and makes the package.
if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "CAIRNWAY_JS needs Emscripten: run emcmake cmake --preset js")
endif()

include(cmake/Readers.cmake)
foreach(layer bake io protocol capi_files)
  add_subdirectory(${PROJECT_SOURCE_DIR}/src/${layer} ${layer})
endforeach()
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/io/picture/ros_map.cpp
  TARGET_DIRECTORY cairnway_io PROPERTIES COMPILE_OPTIONS -fwasm-exceptions SKIP_PRECOMPILE_HEADERS ON)

include(cmake/Compiling.cmake)
include(cmake/Modules.cmake)
include(cmake/Package.cmake)
