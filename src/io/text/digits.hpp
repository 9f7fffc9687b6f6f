#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace cairnway::io {

/// Eight bytes with the digits as their values, and the top bit of each byte that is no digit.
struct DigitBytes {
  std::uint64_t values = 0;
  std::uint64_t strays = 0;

  [[gnu::always_inline]] explicit DigitBytes(const char* text) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    std::memcpy(&values, text, sizeof values);
    values ^= '0' * each_byte;
    const bool is_usable = std::endian::native == std::endian::little;
    strays = is_usable ? ((values + 0x76 * each_byte) | values) & (0x80 * each_byte) : ~strays;
  }

  /// The number that the first `count` make, from 1 to 8. All are converted at once, with no branch
  /// on their number (Lemire, "Number Parsing at a Gigabyte per Second", 2021).
  [[gnu::always_inline]] std::uint32_t number(std::size_t count) const {
    std::uint64_t bytes = values << (64 - 8 * count);
    bytes = ((bytes * (10 * 0x100 + 1)) >> 8) & 0x00ff00ff00ff00ff;
    bytes = ((bytes * (100 * 0x10000 + 1)) >> 16) & 0x0000ffff0000ffff;
    return static_cast<std::uint32_t>((bytes * (10000 * 0x100000000 + 1)) >> 32);
  }
};

/// Reads the up to eight digits at `next`, where eight bytes must be readable, and moves past them.
/// False if there is none.
[[gnu::always_inline]] inline bool read_eight_digits(const char*& next, std::uint32_t& value) {
  const DigitBytes bytes(next);
  const int count = std::countr_zero(bytes.strays) / 8;
  if (count == 0) {
    return false;
  }
  value = bytes.number(count);
  next += count;
  return true;
}

/// Moves past one byte, and tells whether it was that one.
[[gnu::always_inline]] inline bool take_byte(const char*& next, char wanted) {
  return *next++ == wanted;
}

/// Moves past the line's end at `next`, if there is one.
inline bool take_line_end(const char*& next) {
  next += *next == '\r' ? 1 : 0;
  return take_byte(next, '\n');
}

/// Reads a line of numbers of up to eight digits, with one `separator` between them and no leading
/// zeros. Returns its length with its end, or 0 for any other line and near the end of the text.
template <std::size_t Count>
std::size_t read_tidy_line(std::string_view text, std::array<std::uint32_t, Count>& values,
                           char separator = ' ') {
  if (text.size() < 9 * Count + 2) {
    return 0;
  }
  const char* next = text.data();
  for (std::size_t field = 0; field < Count; ++field) {
    const bool has_leading_zero = next[0] == '0' && next[1] >= '0';
    if (has_leading_zero || !read_eight_digits(next, values[field])) {
      return 0;
    }
    if (field + 1 < Count) {
      if (*next != separator) {
        return 0;
      }
      ++next;
    }
  }
  return take_line_end(next) ? next - text.data() : 0;
}

/// The same for any count of numbers, which may have leading zeros. A gap, if allowed, gives -1.
inline std::size_t read_tidy_row(std::string_view text, std::span<std::int32_t> values,
                                 char separator, bool may_have_gaps) {
  const char* next = text.data();
  const char* const end = next + text.size();
  for (std::size_t field = 0; field < values.size(); ++field) {
    std::uint32_t value = ~std::uint32_t{0};
    if (end - next < 11 || (field > 0 && !take_byte(next, separator)) ||
        (!read_eight_digits(next, value) && !may_have_gaps)) {
      return 0;
    }
    values[field] = static_cast<std::int32_t>(value);
  }
  return take_line_end(next) ? next - text.data() : 0;
}

}  // namespace cairnway::io
