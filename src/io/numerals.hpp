#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace cairnway::io {

/// `spell_whole` takes numbers below this.
inline constexpr std::uint32_t numeral_limit = 100'000'000;

/// Eight digits, one to a byte, with the first in the lowest. Each step halves every group of
/// digits, and divides by multiplying.
inline std::uint64_t eight_digits(std::uint32_t number) {
  const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32;
  const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x0000'007f'0000'007f;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = twos * 103 >> 10 & 0x000f'000f'000f'000f;
  return tens | (twos - 10 * tens) << 8;
}

/// As `std::to_chars`, but with no branch on the length, which in a table of costs is hard to
/// predict. It touches eight bytes, and returns the end of the text.
inline char* spell_whole(std::uint32_t number, char* next) {
  const std::uint64_t digits = eight_digits(number);
  const int zeros = std::countr_zero(digits | std::uint64_t{1} << 56) / 8;
  const std::uint64_t text = digits >> 8 * zeros | 0x3030'3030'3030'3030;
  std::memcpy(next, &text, sizeof(text));
  if constexpr (std::endian::native == std::endian::big) {
    std::reverse(next, next + sizeof(text));
  }
  return next + sizeof(text) - zeros;
}

}  // namespace cairnway::io
