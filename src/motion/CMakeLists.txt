cairnway_add_layer(motion LAYERS core search grid mesh LIBRARIES hwy::hwy)
# Highway compiles NEON under a pragma for AES, which GCC does not apply to the implicit constructors
# of structs that hold vectors. No AES instruction is used, so this runs on processors without them.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  target_compile_options(cairnway_motion PRIVATE -march=armv8-a+crypto)
endif()

# Clang takes many minutes to instrument this kernel, which has hardly a branch for a fuzzer to find.
set_source_files_properties(crowd/avoidance.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Fuzz>:-fno-sanitize=undefined,fuzzer-no-link>")
