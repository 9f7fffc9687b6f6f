// NumPy arrays, through its C interface.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

#include "python/copying.hpp"
#include "python/values.hpp"

namespace cairnway::python {

void import_numpy();

/// The types of the arrays that are handed out.
enum class ItemType : std::uint8_t { int32, uint32, int64, float64 };

template <class Item>
inline constexpr ItemType item_type = std::is_same_v<Item, double>          ? ItemType::float64
                                      : std::is_same_v<Item, std::int64_t>  ? ItemType::int64
                                      : std::is_same_v<Item, std::uint32_t> ? ItemType::uint32
                                                                            : ItemType::int32;

using Extents = std::initializer_list<std::size_t>;

/// A new array. With `owner` it is a view of `data`, which that keeps alive.
nb::object make_array(ItemType type, Extents extents, void* data = nullptr, nb::object owner = {});
void* data_of(nb::handle array);
nb::object copy_array(ItemType type, Extents extents, const void* data);

/// An array that the caller fills through `items`.
template <class Item>
struct NewArray {
  explicit NewArray(Extents extents)
      : object(make_array(item_type<Item>, extents)), items(static_cast<Item*>(data_of(object))) {}

  nb::object object;
  Item* items;
};

/// An array that takes over a vector's memory, and reads it as `Item`s.
template <class Item, class Vector>
nb::object adopt_array(Vector vector, Extents extents) {
  auto kept = std::make_unique<Vector>(std::move(vector));
  nb::capsule owner(kept.get(), [](void* held) noexcept { delete static_cast<Vector*>(held); });
  return make_array(item_type<Item>, extents, kept.release()->data(), std::move(owner));
}

/// The items of an array that is in C order, aligned and of a type of `Numbers`. It never casts.
Numbers numbers_of(nb::handle array);

/// The same for an array that must be of one type.
template <class Item>
std::span<const Item> items_of(nb::handle array) {
  const Numbers numbers = numbers_of(array);
  if (const auto* const items = std::get_if<std::span<const Item>>(&numbers)) {
    return *items;
  }
  mismatch("the array", "of another type", array);
}

/// Costs as floats or, if that would round one, as Python's own numbers.
nb::object cost_array(CostArray costs, Extents extents);

}  // namespace cairnway::python
