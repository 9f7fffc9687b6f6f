#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace cairnway {

/// A colour in sRGB. The default is clear, which draws nothing.
struct Colour {
  ///@{
  /// From 0 to 255, and not multiplied by `alpha`.
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  ///@}
  std::uint8_t alpha = 0;  ///< 0 is clear and 255 is opaque.

  /// The same colour, with an opacity from 0 to 1.
  constexpr Colour with_opacity(double opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(255 * opacity)};
  }
  /// Compares all four channels.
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

inline constexpr Colour paper = rgb(0xffffff);      ///< The background.
inline constexpr Colour ink = rgb(0x1f2933);        ///< Text.
inline constexpr Colour faint_ink = rgb(0x66707b);  ///< Captions and legends.
inline constexpr Colour ground = rgb(0xf4efe2);     ///< The cheapest open ground.
inline constexpr Colour obstacle = rgb(0x39434f);   ///< Walls.
inline constexpr Colour outline = rgb(0xb9b4a6);    ///< The edges of graphs, and frames.
inline constexpr Colour route = rgb(0xe0421b);      ///< The first path.
inline constexpr Colour start = rgb(0x0072b2);      ///< The disc at a start.
inline constexpr Colour goal = rgb(0xe0421b);       ///< The diamond at a goal.
inline constexpr Colour link = rgb(0x8e44ad);       ///< Stairs, jumps and teleporters.

}  // namespace colours
}  // namespace cairnway
