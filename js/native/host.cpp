// Callbacks, the clock and faults, which all end up in JavaScript.
#include "host.h"

#include <wasi/api.h>

#include <cstddef>
#include <cstdint>
#include <new>

CAIRNWAY_HOST(progress) void host_progress(void* user, const char* stage, double fraction);
CAIRNWAY_HOST(neighbours)
void host_neighbours(void* user, std::int64_t node, cairnway_moves* moves);
CAIRNWAY_HOST(is_goal) std::int32_t host_is_goal(void* user, std::int64_t node);
CAIRNWAY_HOST(estimate) double host_estimate(void* user, std::int64_t node);
CAIRNWAY_HOST(milliseconds) double host_milliseconds();
/// Throws a JavaScript error through the call in progress.
CAIRNWAY_HOST(out_of_memory) [[noreturn]] void host_out_of_memory();

namespace {

[[gnu::constructor]] void report_failed_allocations() {
  std::set_new_handler(host_out_of_memory);
}

void run_in_turn(void* /*user*/, std::size_t task_count, cairnway_task task, void* context) {
  for (std::size_t index = 0; index < task_count; ++index) {
    task(context, index, 0);
  }
}

}  // namespace

cairnway_status cairnway_host_job(cairnway_job** job) {
  const cairnway_status status = cairnway_job_create_hosted(1, run_in_turn, nullptr, job);
  return status == CAIRNWAY_OK ? cairnway_job_set_progress(*job, host_progress, nullptr) : status;
}

cairnway_implicit_graph cairnway_host_implicit_graph(std::int32_t has_estimate) {
  return {nullptr, host_neighbours, host_is_goal, has_estimate != 0 ? host_estimate : nullptr};
}

/// Stands in for `abort`, which libc++ calls for a container that would be too long.
extern "C" void __wrap_abort() {
  host_out_of_memory();
}

extern "C" __wasi_errno_t __wasi_clock_time_get(__wasi_clockid_t /*clock*/,
                                                __wasi_timestamp_t /*precision*/,
                                                __wasi_timestamp_t* nanoseconds) {
  *nanoseconds = static_cast<__wasi_timestamp_t>(host_milliseconds() * 1e6);
  return 0;
}

extern "C" void __wasi_proc_exit(__wasi_exitcode_t /*code*/) {
  __builtin_trap();
}
