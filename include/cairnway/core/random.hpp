#pragma once

#include <cstdint>

namespace cairnway {

/// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard distributions it gives the same
/// numbers on every platform.
class Random {
 public:
  /// Any seed will do, 0 too.
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// The next 64 random bits.
  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  /// A whole number from 0 up to, but not including, `bound`.
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>(next() % static_cast<std::uint64_t>(bound));
  }

  /// A number from 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace cairnway
