#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/large_vector.hpp"
#include "cairnway/grid/grid.hpp"
#include "io/limits.hpp"

namespace cairnway::io {

/// A colour as it is stored, with no correction for gamma.
struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  bool is_grey() const { return red == green && green == blue; }
  /// From 0 to 255, with the weights of ITU-R BT.601.
  int brightness() const { return (299 * red + 587 * green + 114 * blue + 500) / 1000; }
};

/// A decoded image, row after row from the top.
struct Picture {
  std::int32_t width = 0;
  std::int32_t height = 0;
  /// The bits of a pixel: 32 for a `Pixel`, or else 1, 2, 4 or 8 that pick one of 256 `colours`.
  int depth = 8;
  std::vector<Pixel> colours;
  /// Each row begins a byte, and a byte's first pixel is in its highest bits.
  LargeVector<std::uint8_t> bytes;
  /// Takes the place of `bytes` if the file itself holds the rows in that form.
  std::span<const std::uint8_t> borrowed;
};

/// Both refuse a picture that is too large for a grid before they expand it.
Result<Picture> decode_png(std::string_view bytes, const ReadLimits& limits);
/// PBM, PGM and PPM, in binary or as text.
Result<Picture> decode_netpbm(std::string_view bytes, const ReadLimits& limits);
/// Whichever of those the bytes are.
Result<Picture> decode_picture(std::string_view bytes, const ReadLimits& limits);

/// 256 greys, of which the first `levels` run evenly from black to white.
std::vector<Pixel> grey_ramp(int levels);

/// Makes a grid with a cell for each pixel. `tile_of` gives the kind of a colour, adding it to the
/// palette if need be. The palette starts as `first_kinds`.
Result<Grid> grid_of_picture(const Picture& picture, const Palette& first_kinds,
                             FunctionRef<TileId(Pixel, Palette&)> tile_of);

}  // namespace cairnway::io
