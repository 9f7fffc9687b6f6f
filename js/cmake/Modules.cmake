# The modules have no JavaScript from Emscripten: js/src/runtime.ts starts them. js/tools/abi.js has
# written their lists of exports.
set(abi ${PROJECT_BINARY_DIR}/abi)

add_library(cairnway_host OBJECT native/host.cpp native/memory.cpp ${abi}/layouts.cpp)
set_source_files_properties(native/memory.cpp PROPERTIES
  COMPILE_OPTIONS "-Os;-mbulk-memory;-fno-builtin;-fno-vectorize")
cairnway_set_options(cairnway_host)
set_target_properties(cairnway_host PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_libraries(cairnway_host PUBLIC cairnway_capi)

# The calls that take any kind of map are compiled for each module, with the kinds that it has.
set(maps ${PROJECT_SOURCE_DIR}/src/capi/maps.cpp)
set_source_files_properties(${maps} TARGET_DIRECTORY cairnway_capi PROPERTIES HEADER_FILE_ONLY ON)

# The whole C interface, for a program that Emscripten's own JavaScript starts.
add_library(cairnway_whole_engine STATIC EXCLUDE_FROM_ALL ${maps})
cairnway_set_options(cairnway_whole_engine)
set_target_properties(cairnway_whole_engine PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_libraries(cairnway_whole_engine PUBLIC cairnway_wasm cairnway_capi cairnway_real_chars)

# Makes package/<name>.wasm from a library and further sources.
function(cairnway_add_module name library)
  set(target cairnway_${name}_module)
  add_executable(${target} ${maps} ${ARGN})
  cairnway_set_options(${target})
  target_compile_options(${target} PRIVATE -flto -fno-exceptions)
  target_link_libraries(${target} PRIVATE cairnway_wasm cairnway_host ${library})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/package
    POSITION_INDEPENDENT_CODE OFF LINK_DEPENDS ${abi}/${name}-exports.json)
  # The stack lies below all data, so that overflowing it is a trap.
  target_link_options(${target} PRIVATE
    --no-entry -sEXPORTED_FUNCTIONS=@${abi}/${name}-exports.json -sWASM_BIGINT -mbulk-memory
    -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=1000kb LINKER:--stack-first LINKER:--wrap=abort
    -sBINARYEN_EXTRA_PASSES=--low-memory-unused)
endfunction()

cairnway_add_module(engine cairnway_capi native/engine_chars.cpp native/small_library.cpp)
cairnway_add_module(graph cairnway_capi native/engine_chars.cpp)
cairnway_add_module(files cairnway_capi_files native/host_files.cpp)
target_compile_definitions(cairnway_engine_module PRIVATE CAIRNWAY_NO_GRAPHS)
target_compile_definitions(cairnway_graph_module PRIVATE CAIRNWAY_ONLY_GRAPHS)

# Further rounds of Binaryen, with what it infers across the module and new control flow, save 4 kB.
set(round --gufa,--flatten,--rereloop,-Oz,-Oz)
target_link_options(cairnway_engine_module PRIVATE
  -sBINARYEN_EXTRA_PASSES=--low-memory-unused,-tnh,${round},${round})

find_program(CAIRNWAY_WASM_OPT wasm-opt REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_custom_command(TARGET cairnway_engine_module POST_BUILD
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/tools/order.js
          $<TARGET_FILE:cairnway_engine_module> ${CAIRNWAY_WASM_OPT})

# Only yaml-cpp's exceptions are caught, so the C++ library that Emscripten comes with will do.
target_link_options(cairnway_files_module PRIVATE -fwasm-exceptions -nostdlib++)
target_link_libraries(cairnway_files_module PRIVATE cairnway_real_chars -lc++-noexcept -lc++abi -lunwind)

add_custom_target(cairnway_modules DEPENDS cairnway_engine_module cairnway_graph_module cairnway_files_module)
