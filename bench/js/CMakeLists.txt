# The native side of the comparison, which the script `run` builds and main.js calls.
cairnway_add_benchmark(hwy::hwy)
