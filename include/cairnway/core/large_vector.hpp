#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace cairnway {

/// Memory that starts on a cache line and, if it spans megabytes, lies on huge pages where the
/// system has them. Those are quicker to fill and spare random reads their address translation.
void* allocate_large(std::size_t bytes);
/// Frees what `allocate_large` gave for the same number of bytes.
void free_large(void* memory, std::size_t bytes);

/// The allocator of `LargeVector`.
template <class Item>
struct LargeAllocator {
  ///@{
  /// As the standard asks of an allocator, but `construct` leaves numbers uninitialised.
  using value_type = Item;

  LargeAllocator() = default;
  template <class Other>
  LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(allocate_large(count * sizeof(Item)));
  }
  void deallocate(Item* items, std::size_t count) { free_large(items, count * sizeof(Item)); }

  template <class Other>
  void construct(Other* place) {
    ::new (static_cast<void*>(place)) Other;
  }

  friend bool operator==(LargeAllocator, LargeAllocator) { return true; }
  ///@}
};

/// A vector for the big arrays of an index. `resize(count)` leaves new numbers uninitialised.
template <class Item>
using LargeVector = std::vector<Item, LargeAllocator<Item>>;

/// The memory of some vectors' items. Spare capacity is left out, since it differs between standard
/// libraries and the choice of an index must not.
template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return ((vectors.size() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace cairnway
