#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "grid/bit_plane.hpp"

namespace cairnway {

/// The lower half of every group of `2 * Width` bits.
template <unsigned Width>
inline constexpr std::uint64_t lower_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << Width) + 1);

/// 128 bits of a plane, in the vectors that every processor has.
using BitRow [[gnu::vector_size(16)]] = std::uint64_t;
inline constexpr std::int64_t row_bits = 128;

/// The bits from `position` on.
inline BitRow load_row(const BitPlane& plane, std::int64_t position) {
  BitRow low;
  BitRow high;
  std::memcpy(&low, plane.words() + (position >> 6), sizeof low);
  std::memcpy(&high, plane.words() + (position >> 6) + 1, sizeof high);
  const auto shift = static_cast<int>(position & 63);
  return low >> shift | (high + high) << (63 - shift);
}

/// Eight rows, which fit in registers while they are transposed.
struct BitBand {
  /// Transposes each square of eight rows by one byte, by swapping ever smaller quarters.
  template <unsigned Step = 4>
  void transpose_bits() {
    for (std::size_t pair = 0; pair < 4; ++pair) {
      const std::size_t row = pair / Step * 2 * Step + pair % Step;
      const BitRow swapped = ((rows[row] >> Step) ^ rows[row + Step]) & lower_halves<Step>;
      rows[row] ^= swapped << Step;
      rows[row + Step] ^= swapped;
    }
    if constexpr (Step > 1) {
      transpose_bits<Step / 2>();
    }
  }

  /// Makes `word(k)` of byte `k` of each row, by three perfect shuffles.
  void transpose_bytes() {
    using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
    for (int shuffle = 0; shuffle < 3; ++shuffle) {
      const BitBand before = *this;
      for (std::size_t row = 0; row < 4; ++row) {
        const auto a = reinterpret_cast<Bytes>(before.rows[row]);
        const auto b = reinterpret_cast<Bytes>(before.rows[row + 4]);
        rows[2 * row] = reinterpret_cast<BitRow>(
            __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
        rows[2 * row + 1] = reinterpret_cast<BitRow>(__builtin_shufflevector(
            a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31));
      }
    }
  }

  /// One of its sixteen words, in the order of memory.
  std::uint64_t word(std::size_t index) const { return rows[index / 2][index % 2]; }

  BitRow rows[8];
};

}  // namespace cairnway
