cairnway_add_layer(mesh LAYERS core search)
# Roots need no test for errno, and GCC pairs x with y through memory, which stalls the next load.
target_compile_options(cairnway_mesh PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-math-errno>
                       $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
