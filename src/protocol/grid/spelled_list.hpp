#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "cairnway/io/json_writer.hpp"

namespace cairnway {

/// Writes a long list without asking the writer for room for each item. `spell(item, next)` touches
/// at most `Longest` bytes from `next`, and returns the end of the item's JSON.
template <std::size_t Longest, class Item, class Spell>
void write_spelled_list(std::span<const Item> items, JsonWriter& out, Spell spell) {
  constexpr std::size_t items_at_a_time = 128;
  std::array<char, items_at_a_time*(Longest + 1)> text;
  out.begin_list();
  while (!items.empty()) {
    const std::size_t count = std::min(items.size(), items_at_a_time);
    char* next = text.data();
    for (const Item& item : items.first(count)) {
      next = spell(item, next);
      *next++ = ',';
    }
    // The writer adds the last comma itself.
    out.raw({text.data(), next - 1});
    items = items.subspan(count);
  }
  out.end_list();
}

}  // namespace cairnway
