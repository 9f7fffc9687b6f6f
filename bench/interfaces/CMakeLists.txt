cairnway_add_benchmark(cairnway::protocol)
add_dependencies(bench_interfaces cairnway_program)
target_compile_definitions(bench_interfaces PRIVATE
  CAIRNWAY_PROGRAM="$<TARGET_FILE:cairnway_program>")
