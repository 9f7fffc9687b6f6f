#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "grid/grid_builder.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/packed_samples.hpp"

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

/// How a picture's rows are stored. Each begins a byte, whose first pixel is in its highest bits.
struct PictureHeader {
  std::int32_t width = 0;
  std::int32_t height = 0;
  /// The bits of a pixel: 32 for a `Pixel`, or else 1, 2, 4 or 8 that pick one of 256 `colours`.
  int depth = 8;
  std::vector<Pixel> colours;
};

/// Makes a grid with a cell for each pixel, from rows as a decoder gives them.
class PictureGrid {
 public:
  /// Gives the kind of a colour, adding it to the palette if need be.
  using TileOf = FunctionRef<TileId(Pixel, Palette&)>;

  /// The palette starts as `first_kinds`.
  PictureGrid(Palette first_kinds, TileOf tile_of)
      : first_kinds_(std::move(first_kinds)), tile_of_(tile_of) {}

  void begin(PictureHeader header);
  void add_row(const std::uint8_t* bytes);
  Grid finish() && { return std::move(*builder_).finish(); }

 private:
  Palette first_kinds_;
  TileOf tile_of_;
  PictureHeader header_;
  std::optional<GridBuilder> builder_;
  std::optional<PackedSamples> packed_;
};

/// Both refuse a picture that is too large for a grid before they expand it.
Result<> decode_png(InputFile& file, const ReadLimits& limits, PictureGrid& grid);
/// PBM, PGM and PPM, in binary or as text.
Result<> decode_netpbm(InputFile& file, const ReadLimits& limits, PictureGrid& grid);

/// The grid of whichever of those the file is.
Result<Grid> grid_of_picture(InputFile& file, const ReadLimits& limits, Palette first_kinds,
                             PictureGrid::TileOf tile_of);

/// 256 greys, of which the first `levels` run evenly from black to white.
std::vector<Pixel> grey_ramp(int levels);

}  // namespace cairnway::io
