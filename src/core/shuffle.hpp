#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "cairnway/core/random.hpp"

namespace cairnway {

/// The numbers below `count` in a scattered order. Unlike that of `std::shuffle`, it is the same on
/// every platform.
inline std::vector<std::uint32_t> shuffled_numbers(std::uint32_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  Random random(count);
  for (std::uint32_t left = count; left > 1; --left) {
    std::swap(numbers[left - 1], numbers[random.below(left)]);
  }
  return numbers;
}

}  // namespace cairnway
