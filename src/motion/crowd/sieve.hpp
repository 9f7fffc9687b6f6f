#pragma once

#include <cstddef>
#include <cstdint>

namespace cairnway::crowds {

/// A rectangle in quanta, with its edges.
struct Window {
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t right = 0;
  std::int32_t bottom = 0;
};

/// The most points that are sifted at once, and how many may be read beyond them.
inline constexpr std::size_t sieve_size = 64;
inline constexpr std::size_t sieve_overrun = 8;

/// A bit for each of `count` points, from the lowest, that is set if the point is in the window.
std::uint64_t sift(const std::int32_t* xs, const std::int32_t* ys, std::size_t count,
                   const Window& window);

}  // namespace cairnway::crowds
