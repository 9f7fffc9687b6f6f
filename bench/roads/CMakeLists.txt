cairnway_add_benchmark(cairnway::engine cairnway_external::xxhash)
