#include <png.h>

#include "cairnway/draw/canvas.hpp"

namespace cairnway {

Result<std::string> encode_png(const Image& image) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = static_cast<png_uint_32>(image.width);
  header.height = static_cast<png_uint_32>(image.height);
  header.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) ==
      0) {
    return Error{"cannot make a PNG image: " + std::string(header.message)};
  }
  bytes.resize(size);
  return bytes;
}

Result<std::string> Canvas::png() const {
  const auto image = pixels();
  CAIRNWAY_TRY(image);
  return encode_png(*image);
}

}  // namespace cairnway
