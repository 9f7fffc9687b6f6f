#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace cairnway {

/// Asks the system to back a block with large pages, where it has them and the block is large.
void prefer_large_pages(void* block, std::size_t bytes);

/// The allocator of `FlatArray`.
template <class Item>
struct FlatAllocator {
  using value_type = Item;

  FlatAllocator() = default;
  template <class Other>
  FlatAllocator(const FlatAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    void* const block = ::operator new(count * sizeof(Item), cache_line);
    prefer_large_pages(block, count * sizeof(Item));
    return static_cast<Item*>(block);
  }
  void deallocate(Item* items, std::size_t /*count*/) { ::operator delete(items, cache_line); }
  void construct(Item* item) { ::new (static_cast<void*>(item)) Item; }

  friend bool operator==(FlatAllocator, FlatAllocator) { return true; }

  static constexpr std::align_val_t cache_line{64};
};

/// A vector for arrays that are read at random. It starts on a cache line, prefers large pages,
/// and leaves numbers uninitialised when it is sized without a value.
template <class Item>
using FlatArray = std::vector<Item, FlatAllocator<Item>>;

}  // namespace cairnway
