#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace cairnway {

/// A colour in sRGB. The default is clear, which draws nothing.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  /// The same colour, with an opacity from 0 to 1.
  constexpr Colour with_opacity(double opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(255 * opacity)};
  }
  friend bool operator==(Colour, Colour) = default;
};

/// The opaque colour 0xRRGGBB.
constexpr Colour rgb(std::uint32_t code) {
  return {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
          static_cast<std::uint8_t>(code), 255};
}

/// The colour that is `fraction` of the way from one to the other.
Colour mix(Colour from, Colour to, double fraction);
/// The colour that is `fraction` of the way along two or more evenly spaced stops.
Colour along_ramp(std::span<const Colour> stops, double fraction);
/// A ramp from pale yellow at 0 to deep blue at 1, which darkens steadily and so reads in grey too.
Colour heat(double fraction);
/// Colours that tell categories apart, from Okabe and Ito's set for colour-blind readers.
Colour category_colour(std::size_t index);
/// The number of those colours, after which they repeat.
inline constexpr std::size_t category_count = 7;

/// The colours that every picture shares.
namespace colours {

inline constexpr Colour paper = rgb(0xffffff);
inline constexpr Colour ink = rgb(0x1f2933);
inline constexpr Colour faint_ink = rgb(0x66707b);
inline constexpr Colour ground = rgb(0xf4efe2);
inline constexpr Colour obstacle = rgb(0x39434f);
inline constexpr Colour outline = rgb(0xb9b4a6);
inline constexpr Colour route = rgb(0xe0421b);
inline constexpr Colour start = rgb(0x0072b2);
inline constexpr Colour goal = rgb(0xe0421b);
inline constexpr Colour link = rgb(0x8e44ad);

}  // namespace colours
}  // namespace cairnway
