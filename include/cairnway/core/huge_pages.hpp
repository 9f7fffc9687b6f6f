#pragma once

#include <cstddef>

namespace cairnway {

/// Asks for huge pages for memory that has not been touched yet, where the system has them.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// A string or vector of `size` zeros. Taking a large one's memory a small page at a time costs
/// more than filling it.
template <class Container>
Container zeros_on_huge_pages(std::size_t size) {
  Container items;
  items.reserve(size);
  prefer_huge_pages(items.data(), size * sizeof(typename Container::value_type));
  items.resize(size);
  return items;
}

}  // namespace cairnway
