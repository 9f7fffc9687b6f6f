#include "io/picture/picture.hpp"

namespace cairnway::io {
namespace {

Result<> decode_picture(InputFile& file, const ReadLimits& limits, PictureGrid& grid) {
  if (file.piece(0, 4) != "\x89PNG") {
    return decode_netpbm(file, limits, grid);
  }
#if CAIRNWAY_HAS_PNG_MAPS
  return decode_png(file, limits, grid);
#else
  return Error{"this build lacks libpng, so it cannot read PNG"};
#endif
}

}  // namespace

std::vector<Pixel> grey_ramp(int levels) {
  std::vector<Pixel> greys(256);
  for (int level = 0; level < levels; ++level) {
    const auto grey = static_cast<std::uint8_t>(level * 255 / (levels - 1));
    greys[level] = {grey, grey, grey};
  }
  return greys;
}

void PictureGrid::begin(PictureHeader header) {
  header_ = std::move(header);
  builder_.emplace(header_.width, header_.height, header_.depth > 8 ? sizeof(Pixel) : 1,
                   std::move(first_kinds_));
  if (header_.depth < 8) {
    packed_.emplace(header_.depth);
  }
}

void PictureGrid::add_row(const std::uint8_t* bytes) {
  const std::uint8_t* const samples = packed_ ? packed_->unpack(bytes, header_.width) : bytes;
  builder_->add_row(samples, [&](std::size_t x) {
    if (header_.depth <= 8) {
      return tile_of_(header_.colours[samples[x]], builder_->palette());
    }
    const std::uint8_t* const pixel = samples + x * sizeof(Pixel);
    return tile_of_({pixel[0], pixel[1], pixel[2], pixel[3]}, builder_->palette());
  });
}

Result<Grid> grid_of_picture(InputFile& file, const ReadLimits& limits, Palette first_kinds,
                             PictureGrid::TileOf tile_of) {
  PictureGrid grid(std::move(first_kinds), tile_of);
  CAIRNWAY_TRY(decode_picture(file, limits, grid));
  return std::move(grid).finish();
}

}  // namespace cairnway::io
