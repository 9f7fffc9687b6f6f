#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "grid/bit_plane.hpp"

namespace cairnway {

/// The lower half of every group of `2 * Width` bits.
template <unsigned Width>
inline constexpr std::uint64_t lower_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << Width) + 1);

/// Some rows of 128 bits. Their first and their second words are two matrices, which are transposed
/// side by side in the vectors that every processor has.
template <std::size_t Rows>
struct BitBand {
  static constexpr std::int64_t bits = 128;
  using Row [[gnu::vector_size(16)]] = std::uint64_t;

  /// Fills a row with the bits from `position` on.
  void load(std::size_t row, const BitPlane& plane, std::int64_t position) {
    Row low;
    Row high;
    std::memcpy(&low, plane.words() + (position >> 6), sizeof low);
    std::memcpy(&high, plane.words() + (position >> 6) + 1, sizeof high);
    const auto shift = static_cast<int>(position & 63);
    rows[row] = low >> shift | (high + high) << (63 - shift);
    loaded |= rows[row];
  }

  bool is_blank() const { return (loaded[0] | loaded[1]) == 0; }

  /// Transposes squares whose side is `2 * Step` rows by as many groups of `Group` bits, by
  /// swapping ever smaller quarters.
  template <unsigned Step, unsigned Group>
  void transpose() {
    constexpr unsigned shift = Step * Group;
    for (std::size_t first = 0; first < Rows; first += 2 * Step) {
      for (std::size_t row = first; row < first + Step; ++row) {
        const Row swapped = ((rows[row] >> shift) ^ rows[row + Step]) & lower_halves<shift>;
        rows[row] ^= swapped << shift;
        rows[row + Step] ^= swapped;
      }
    }
    if constexpr (Step > 1) {
      transpose<Step / 2, Group>();
    }
  }

  Row rows[Rows];
  /// All that has been loaded, merged.
  Row loaded{};
};

}  // namespace cairnway
