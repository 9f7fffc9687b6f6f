#pragma once

// The limit on the process's memory. The kernel enforces it, so it covers every cache and library
// with no accounting of ours. A part of it is held in reserve, so that a server whose requests have
// taken all the rest can still finish a saved change, refuse a request and unload a map.

#include <cstdint>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/result.hpp"

namespace cairnway::server {

/// The bytes that the process has asked for, whether or not it has touched them.
std::uint64_t mapped_bytes();

/// Has the allocator keep little of what is freed, in proportion to a limit of `most` bytes, since
/// what it keeps counts too. It must come before other threads allocate.
void keep_heaps_small(std::uint64_t most);

/// Lets the process map `most` bytes beyond `baseline`; 0 stands for the default. It fails if more
/// are in use already.
Result<> limit_memory(std::uint64_t most, std::uint64_t baseline);

/// Raises the limit by the size of a thread's stack, little of which is ever touched.
void allow_for_thread();

/// What counts towards the limit, and the limit.
struct MemoryUse {
  std::uint64_t bytes = 0;
  std::uint64_t most_bytes = 0;
};
MemoryUse memory_use();

/// Takes back what the reserve has given out, as far as there is room.
void refill_reserve();

/// Throws `std::bad_alloc` if the reserve is too low to see a change through.
void require_reserve();

/// Runs `work`, whose allocations may draw on most of the reserve.
void with_reserve(FunctionRef<void()> work);

/// The same with all of it, for what must not stop half way: rather than that, the process ends.
void finish_with_reserve(FunctionRef<void()> work) noexcept;

/// Runs `work` without the reserve. False if it ran out of memory, which it shows by throwing or,
/// after a library has caught the failure, by returning false.
bool fits_in_memory(FunctionRef<bool()> work);

}  // namespace cairnway::server
