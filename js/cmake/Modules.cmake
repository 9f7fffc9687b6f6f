# The modules have no JavaScript from Emscripten: js/src/runtime.ts starts them. js/tools/abi.js has
# written their lists of exports.
set(abi ${PROJECT_BINARY_DIR}/abi)

add_library(cairnway_host OBJECT native/host.cpp ${abi}/layouts.cpp)
cairnway_set_options(cairnway_host)
set_target_properties(cairnway_host PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_libraries(cairnway_host PUBLIC cairnway_capi)

# Makes package/<name>.wasm from a library and further sources.
function(cairnway_add_module name library)
  set(target cairnway_${name}_module)
  add_executable(${target} ${ARGN})
  cairnway_set_options(${target})
  target_link_libraries(${target} PRIVATE cairnway_wasm cairnway_host ${library})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/package
    POSITION_INDEPENDENT_CODE OFF LINK_DEPENDS ${abi}/${name}-exports.json)
  # The stack lies below all data, so that overflowing it is a trap.
  target_link_options(${target} PRIVATE
    --no-entry -sEXPORTED_FUNCTIONS=@${abi}/${name}-exports.json -sWASM_BIGINT -mbulk-memory
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=1000kb LINKER:--stack-first)
endfunction()

cairnway_add_module(engine cairnway_capi)
cairnway_add_module(files cairnway_capi_files native/host_files.cpp)

# Only yaml-cpp's exceptions are caught, so the C++ library that Emscripten comes with will do.
target_link_options(cairnway_files_module PRIVATE -fwasm-exceptions -nostdlib++)
target_link_libraries(cairnway_files_module PRIVATE -lc++-noexcept -lc++abi -lunwind)

add_custom_target(cairnway_modules DEPENDS cairnway_engine_module cairnway_files_module)
