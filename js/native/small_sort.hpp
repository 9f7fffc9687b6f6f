#pragma once

// Where size counts for more than speed, `std::sort` is a heap sort: libc++'s own takes 3 kB for
// each type and order. The engine's orders are total, so the results are the same. This must come
// before <algorithm>, whose `sort` then finds it.

#include <version>

#ifdef __OPTIMIZE_SIZE__
_LIBCPP_BEGIN_NAMESPACE_STD
template <class Policy, class Item, class Order>
void __sort_dispatch(Item* first, Item* last, Order& order);
_LIBCPP_END_NAMESPACE_STD

#include <algorithm>

template <class Policy, class Item, class Order>
void std::__sort_dispatch(Item* first, Item* last, Order& order) {
  const auto sink = [&](std::size_t parent, std::size_t size) {
    for (std::size_t child = 2 * parent + 1; child < size; child = 2 * parent + 1) {
      child += child + 1 < size && order(first[child], first[child + 1]) ? 1 : 0;
      if (!order(first[parent], first[child])) {
        return;
      }
      std::swap(first[parent], first[child]);
      parent = child;
    }
  };
  std::size_t size = last - first;
  for (std::size_t unheaped = size / 2; size > 1; sink(unheaped, size)) {
    if (unheaped > 0) {
      --unheaped;
    } else {
      std::swap(first[0], first[--size]);
    }
  }
}
#endif
