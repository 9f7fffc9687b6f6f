// Smaller forms of what libc++ has compiled ahead: sorting plain integers, and the sizes of hash
// tables. The results are the same. Its headers are not included, since they instantiate the first.
#include <cstddef>
#include <cstring>
#include <version>

namespace {

constexpr std::size_t short_list = 48;
constexpr std::size_t byte_values = 256;

template <class Whole>
void sort_by_insertion(Whole* items, std::size_t count) {
  for (std::size_t next = 1; next < count; ++next) {
    const Whole item = items[next];
    std::size_t place = next;
    for (; place > 0 && item < items[place - 1]; --place) {
      items[place] = items[place - 1];
    }
    items[place] = item;
  }
}

/// A radix sort, from the lowest byte. It passes over the bytes that are the same in all.
template <class Whole>
void sort_wholes(Whole* items, std::size_t count) {
  if (count <= short_list) {
    sort_by_insertion(items, count);
    return;
  }
  Whole differing = 0;
  for (std::size_t index = 0; index < count; ++index) {
    differing |= items[index] ^ items[0];
  }
  auto* const sorted = new Whole[count];
  for (unsigned shift = 0; differing != 0; shift += 8, differing >>= 8) {
    if (differing % byte_values == 0) {
      continue;
    }
    std::size_t starts[byte_values + 1] = {};
    for (std::size_t index = 0; index < count; ++index) {
      ++starts[(items[index] >> shift) % byte_values + 1];
    }
    for (std::size_t value = 1; value < byte_values; ++value) {
      starts[value] += starts[value - 1];
    }
    for (std::size_t index = 0; index < count; ++index) {
      sorted[starts[(items[index] >> shift) % byte_values]++] = items[index];
    }
    std::memcpy(items, sorted, count * sizeof(Whole));
  }
  delete[] sorted;
}

}  // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

template <class One, class Other>
struct __less;

template <class Order, class Iterator>
void __sort(Iterator first, Iterator last, Order /*order*/) {
  sort_wholes(first, last - first);
}
template void __sort<__less<unsigned, unsigned>&>(unsigned*, unsigned*,
                                                  __less<unsigned, unsigned>&);
using Widest = unsigned long long;
template void __sort<__less<Widest, Widest>&>(Widest*, Widest*, __less<Widest, Widest>&);

/// The least prime from `number` up, or 0 for 0.
size_t __next_prime(size_t number) {
  number += number == 1 ? 1 : 0;
  for (size_t divisor = 2; divisor <= number / divisor; ++divisor) {
    if (number % divisor == 0) {
      ++number;
      divisor = 1;
    }
  }
  return number;
}

_LIBCPP_END_NAMESPACE_STD
