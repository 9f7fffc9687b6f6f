#pragma once

#include <compare>
#include <cstdint>

namespace cairnway {

/// A signed 128-bit integer that adds, subtracts and compares. Searches use it when sums of
/// weights might pass 64 bits, so none of them has to test for overflow.
struct Int128 {
  std::int64_t high;  ///< The upper half, with the sign.
  std::uint64_t low;  ///< The lower half.

  Int128() = default;
  /// Widens a number, and keeps its sign.
  constexpr Int128(std::int64_t value)
      : high(value < 0 ? -1 : 0), low(static_cast<std::uint64_t>(value)) {}
  /// The number `high_half * 2^64 + low_half`.
  constexpr Int128(std::int64_t high_half, std::uint64_t low_half)
      : high(high_half), low(low_half) {}

  /// Whether the value survives conversion to 64 bits.
  constexpr bool fits_64_bits() const { return *this == Int128(static_cast<std::int64_t>(low)); }
  /// The lower half, which is the value if `fits_64_bits()`.
  constexpr explicit operator std::int64_t() const { return static_cast<std::int64_t>(low); }
  /// The value, rounded.
  constexpr explicit operator double() const {
    return fits_64_bits() ? static_cast<double>(static_cast<std::int64_t>(low))
                          : static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
  }

  ///@{
  /// Exact. The result must fit 128 bits.
  friend constexpr Int128 operator+(Int128 a, Int128 b) {
    const std::uint64_t sum = a.low + b.low;
    return {a.high + b.high + (sum < a.low ? 1 : 0), sum};
  }
  friend constexpr Int128 operator-(Int128 a, Int128 b) {
    return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
  }
  friend constexpr auto operator<=>(const Int128&, const Int128&) = default;
  ///@}
};

}  // namespace cairnway
