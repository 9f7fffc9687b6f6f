# The recorded run needs only the engine and a C compiler, so that any platform can build it.
function(cairnway_set_c_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -O1 -pedantic -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
  endif()
endfunction()

add_library(cairnway_recorded_stages STATIC record.c grids.c graphs.c meshes.c crowds.c)
target_include_directories(cairnway_recorded_stages PUBLIC . ${PROJECT_SOURCE_DIR}/include)
cairnway_set_c_options(cairnway_recorded_stages)

add_executable(cairnway_recorded_run main.c)
cairnway_set_c_options(cairnway_recorded_run)
target_link_libraries(cairnway_recorded_run PRIVATE cairnway_recorded_stages)
if(TARGET cairnway::c)
  target_link_libraries(cairnway_recorded_run PRIVATE cairnway::c)
  # Windows looks for a library beside its program.
  set_target_properties(cairnway_recorded_run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
else()
  target_link_libraries(cairnway_recorded_run PRIVATE $<TARGET_NAME_IF_EXISTS:cairnway_wasm> cairnway::capi)
endif()
if(EMSCRIPTEN)
  target_link_libraries(cairnway_recorded_run PRIVATE cairnway_whole_engine)
  target_link_options(cairnway_recorded_run PRIVATE -O1 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
  set_target_properties(cairnway_recorded_run PROPERTIES SUFFIX .cjs)
endif()

add_custom_target(rerecord
  COMMAND cairnway_recorded_run > ${CMAKE_CURRENT_SOURCE_DIR}/expected.txt
  COMMENT "Recording tests/recorded_run/expected.txt")
