#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

/// The numbers that fields and matrices are made of, as text. It is what `std::to_chars` writes, in
/// a quarter of the time, because the narrow range needs no exponent and few branches.
namespace cairnway::io {

/// These functions take numbers below this, and may touch 25 bytes.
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

inline void store_digits(std::uint64_t digits, char* out) {
  digits |= 0x3030'3030'3030'3030;
#pragma GCC unroll 8
  for (int place = 0; place < 8; ++place) {
    out[place] = static_cast<char>(digits >> 8 * place);
  }
}

/// Returns the end of the text.
inline char* spell_whole(std::uint32_t number, char* out) {
  const std::uint64_t digits = eight_digits(number);
  const int zeros = std::countr_zero(digits | std::uint64_t{1} << 56) / 8;
  store_digits(digits >> 8 * zeros, out);
  return out + 8 - zeros;
}

/// For doubles with some number of bits after the point: the most decimals that are too coarse to
/// tell two neighbours apart.
struct CoarseDecimals {
  std::uint64_t scale = 1;                        ///< Ten to the power of their number.
  std::uint64_t padding = 1'000'000'000'000'000;  ///< Takes one more decimal than that to sixteen.
};

inline constexpr auto coarse_decimals = [] {
  std::array<CoarseDecimals, 53> table;
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    for (CoarseDecimals& entry = table[bits]; 10 * entry.scale < std::uint64_t{1} << bits;) {
      entry = {entry.scale * 10, entry.padding / 10};
    }
  }
  return table;
}();

inline std::uint64_t high_half_of_product(std::uint64_t one, std::uint64_t other) {
  constexpr std::uint64_t low = 0xffff'ffff;
  const std::uint64_t cross = (one >> 32) * (other & low) + ((one & low) * (other & low) >> 32);
  const std::uint64_t other_cross = (one & low) * (other >> 32) + (cross & low);
  return (one >> 32) * (other >> 32) + (cross >> 32) + (other_cross >> 32);
}

/// The sixteen decimals of the shortest text that reads back as the double, whose `bits` bits after
/// the point lead `fraction`. At most one number with the coarse decimals rounds to it, and failing
/// that the nearest with one more does (Giulietti, "The Schubfach way to render doubles", 2020).
inline std::uint64_t shortest_decimals(std::uint64_t fraction, int bits) {
  const auto [scale, padding] = coarse_decimals[bits];
  const std::uint64_t coarse = high_half_of_product(fraction, scale);
  const std::uint64_t rest = fraction * scale;
  const std::uint64_t half_gap = scale << (63 - bits);
  // Four bits make room for the next decimal. It is rounded to even.
  const std::uint64_t finer = (rest >> 4) * 10;
  const std::uint64_t nearest = (finer + (std::uint64_t{1} << 59) - 1 + (finer >> 60 & 1)) >> 60;
  // Arithmetic, because no processor could predict a branch on these.
  const std::uint64_t rounds_down = rest < half_gap ? 1 : 0;
  const std::uint64_t rounds_up = rest > 0 - half_gap ? 1 : 0;
  return (10 * (coarse + rounds_up) + nearest * (1 - rounds_down - rounds_up)) * padding;
}

/// For a number from 1 up. Returns the end of the text.
inline char* spell_real(double number, char* out) {
  const auto pattern = std::bit_cast<std::uint64_t>(number);
  const int bits = 1075 - static_cast<int>(pattern >> 52);
  const std::uint64_t fraction = pattern << (64 - bits);
  out = spell_whole(static_cast<std::uint32_t>(number), out);
  if (fraction == 0) {
    return out;
  }
  const std::uint64_t decimals = shortest_decimals(fraction, bits);
  const std::uint64_t first = eight_digits(static_cast<std::uint32_t>(decimals / numeral_limit));
  const std::uint64_t second = eight_digits(static_cast<std::uint32_t>(decimals % numeral_limit));
  *out = '.';
  store_digits(first, out + 1);
  store_digits(second, out + 9);
  return second != 0 ? out + 17 - std::countl_zero(second) / 8
                     : out + 9 - std::countl_zero(first) / 8;
}

}  // namespace cairnway::io
