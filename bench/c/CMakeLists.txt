# The C side is the shared library, as a host would load it.
cairnway_add_benchmark(cairnway::engine cairnway::c)
