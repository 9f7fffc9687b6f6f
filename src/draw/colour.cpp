#include "cairnway/draw/colour.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cairnway {

Colour mix(Colour from, Colour to, double fraction) {
  const auto channel = [&](int first, int last) {
    return static_cast<std::uint8_t>(std::lround(first + (last - first) * fraction));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
          channel(from.alpha, to.alpha)};
}

Colour along_ramp(std::span<const Colour> stops, double fraction) {
  const double position =
      (fraction > 0 ? std::min(fraction, 1.0) : 0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  return mix(stops[below], stops[below + 1], position - static_cast<double>(below));
}

Colour heat(double fraction) {
  constexpr std::array stops = {rgb(0xfff6c2), rgb(0xc9e7a8), rgb(0x7fcbb0),
                                rgb(0x45a5be), rgb(0x3f82bf), rgb(0x5b5fb5)};
  return along_ramp(stops, fraction);
}

Colour category_colour(std::size_t index) {
  constexpr std::array<Colour, category_count> set = {rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73),
                                                      rgb(0xcc79a7), rgb(0x56b4e9), rgb(0xd55e00),
                                                      rgb(0xf0e442)};
  return set[index % set.size()];
}

}  // namespace cairnway
