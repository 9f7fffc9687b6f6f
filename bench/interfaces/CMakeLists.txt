# The drivers of C and C++, which the script `run` builds and main.py calls.
cairnway_add_benchmark(cairnway::c cairnway::c_files hwy::hwy)
