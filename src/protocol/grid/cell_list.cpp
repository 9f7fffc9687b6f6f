#include "protocol/grid/cell_list.hpp"

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "protocol/grid/spelled_list.hpp"

namespace cairnway {
namespace {

/// A number's digits, in a form that one store writes.
struct Numeral {
  std::array<char, 7> digits{};
  std::uint8_t size = 0;
};

constexpr auto numerals = [] {
  std::array<Numeral, 4096> table{};
  for (std::size_t number = 0; number < table.size(); ++number) {
    Numeral& numeral = table[number];
    for (std::size_t place = 1000; place > 0; place /= 10) {
      if (number >= place || place == 1) {
        numeral.digits[numeral.size++] = static_cast<char>('0' + number / place % 10);
      }
    }
  }
  return table;
}();

constexpr std::size_t longest_coordinate = 11;
static_assert(longest_cell == 2 * longest_coordinate + 3);

inline char* spell_coordinate(std::int32_t number, char* next) {
  if (static_cast<std::uint32_t>(number) >= numerals.size()) {
    return std::to_chars(next, next + longest_coordinate, number).ptr;
  }
  std::memcpy(next, &numerals[number], sizeof(Numeral));
  return next + numerals[number].size;
}

}  // namespace

char* spell_cell(Cell cell, char* next) {
  *next++ = '[';
  next = spell_coordinate(cell.x, next);
  *next++ = ',';
  next = spell_coordinate(cell.y, next);
  *next++ = ']';
  return next;
}

void write_cell_list(std::span<const Cell> cells, JsonWriter& out) {
  write_spelled_list<longest_cell>(cells, out,
                                   [](Cell cell, char* next) { return spell_cell(cell, next); });
}

}  // namespace cairnway
