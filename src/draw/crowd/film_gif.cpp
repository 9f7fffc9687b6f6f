#include "cairnway/draw/crowd_film.hpp"

#if CAIRNWAY_HAS_GIF
#include <cgif.h>

#include <algorithm>
#include <cmath>

namespace cairnway {
namespace {

/// The commonest colours of some pictures, told apart by five bits a channel.
class GifPalette {
 public:
  void count(const Image& image) {
    for (const Colour pixel : image.pixels) {
      Shade& shade = shades_[shade_of(pixel)];
      shade.colour = shade.count++ == 0 ? pixel : shade.colour;
    }
  }

  /// Chooses the colours, and returns their red, green and blue bytes.
  std::vector<std::uint8_t> choose() {
    // One entry is left for the pixels that a frame leaves unchanged.
    constexpr std::size_t size = 255;
    std::vector<Shade> ranked = shades_;
    std::ranges::stable_sort(ranked, std::greater(), &Shade::count);
    std::vector<std::uint8_t> bytes;
    for (std::size_t index = 0; index < size; ++index) {
      const Colour colour = chosen_.emplace_back(ranked[index].colour);
      bytes.insert(bytes.end(), {colour.red, colour.green, colour.blue});
    }
    return bytes;
  }

  std::uint8_t index_of(Colour pixel) {
    int& index = shades_[shade_of(pixel)].index;
    if (index < 0) {
      const auto difference = [&](Colour colour) {
        return std::abs(colour.red - pixel.red) + std::abs(colour.green - pixel.green) +
               std::abs(colour.blue - pixel.blue);
      };
      index = static_cast<int>(std::ranges::min_element(chosen_, {}, difference) - chosen_.begin());
    }
    return static_cast<std::uint8_t>(index);
  }

 private:
  struct Shade {
    Colour colour;
    std::size_t count = 0;
    int index = -1;
  };

  static std::size_t shade_of(Colour colour) {
    return (colour.red / 8U * 32 + colour.green / 8U) * 32 + colour.blue / 8U;
  }

  std::vector<Shade> shades_ = std::vector<Shade>(std::size_t{32} * 32 * 32);
  std::vector<Colour> chosen_;
};

int append_bytes(void* text, const std::uint8_t* bytes, std::size_t count) {
  static_cast<std::string*>(text)->append(bytes, bytes + count);
  return 0;
}

}  // namespace

Result<std::string> CrowdFilm::gif() const {
  const Backdrop* painted = nullptr;
  Image backdrop;
  // No backdrop is too large for pixels.
  const auto pixels_of = [&](const Frame& frame) {
    if (painted != frame.backdrop.get()) {
      painted = frame.backdrop.get();
      backdrop = *painted->picture.pixels();
    }
    return *picture_of(frame, backdrop).pixels();
  };
  GifPalette palette;
  for (const std::size_t index : {std::size_t{0}, frames_.size() / 2, frames_.size() - 1}) {
    palette.count(pixels_of(frames_[index]));
  }
  std::vector<std::uint8_t> colours = palette.choose();
  std::string bytes;
  CGIF_Config config = {.pGlobalPalette = colours.data(),
                        .attrFlags = CGIF_ATTR_IS_ANIMATED,
                        .width = static_cast<std::uint16_t>(backdrop.width),
                        .height = static_cast<std::uint16_t>(backdrop.height),
                        .numGlobalPaletteEntries = static_cast<std::uint16_t>(colours.size() / 3),
                        .pWriteFn = append_bytes,
                        .pContext = &bytes};
  CGIF* const encoder = cgif_newgif(&config);
  if (encoder == nullptr) {
    return Error{"cannot make a GIF image"};
  }
  std::vector<std::uint8_t> indexes(backdrop.pixels.size());
  for (const Frame& frame : frames_) {
    std::ranges::transform(pixels_of(frame).pixels, indexes.begin(),
                           [&](Colour pixel) { return palette.index_of(pixel); });
    const double seconds = &frame == &frames_.back() ? 1.5 : frame_seconds();
    CGIF_FrameConfig picture = {
        .pImageData = indexes.data(),
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = static_cast<std::uint16_t>(std::lround(100 * seconds))};
    // The encoder remembers a failure, and reports it when it is closed.
    cgif_addframe(encoder, &picture);
  }
  if (cgif_close(encoder) != CGIF_OK) {
    return Error{"cannot make a GIF image"};
  }
  return bytes;
}

}  // namespace cairnway
#else

cairnway::Result<std::string> cairnway::CrowdFilm::gif() const {
  return Error{"this build cannot write GIF, which needs libcgif-dev: use .svg"};
}

#endif
