#pragma once

// Replaces operator new, so only one source of a program may include it.

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace cairnway::testing {

inline std::atomic<std::int64_t> allocations = 0;
/// While that count is at least this, every allocation fails.
inline std::atomic<std::int64_t> first_to_fail = INT64_MAX;

inline void* allocate(std::size_t size, std::size_t alignment) {
  void* const memory = allocations++ < first_to_fail
                           ? std::aligned_alloc(alignment, (size / alignment + 1) * alignment)
                           : nullptr;
  return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace cairnway::testing

// NOLINTBEGIN(misc-definitions-in-headers): replacements may not be inline.
void* operator new(std::size_t size) {
  return cairnway::testing::allocate(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  return std::malloc(size + 1);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return cairnway::testing::allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
