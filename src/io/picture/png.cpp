#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <string>

#include "io/picture/picture.hpp"

namespace cairnway::io {
namespace {

/// libpng reports a fault by a long jump, so all that needs a destructor is kept here.
class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Picture> decode(const ReadLimits& limits) {
    if (!guarded(&PngDecoder::read_header)) {
      return fault_;
    }
    const png_uint_32 width = png_get_image_width(png_, info_);
    const png_uint_32 height = png_get_image_height(png_, info_);
    CAIRNWAY_TRY(check_cells(limits, width, height));
    picture_.width = static_cast<std::int32_t>(width);
    picture_.height = static_cast<std::int32_t>(height);
    if (!guarded(&PngDecoder::read_pixels)) {
      return fault_;
    }
    return std::move(picture_);
  }

 private:
  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->fault_.message =
        std::string("the PNG is damaged: ") + message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) {
      png_error(png, "it is cut short");
    }
    std::memcpy(bytes, rest.data(), count);
    rest.remove_prefix(count);
  }

  bool guarded(void (PngDecoder::*step)()) {
    if (info_ == nullptr) {
      return false;
    }
    if (setjmp(png_jmpbuf(png_)) != 0) {
      return false;
    }
    (this->*step)();
    return true;
  }

  void read_header() {
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips all that is not pixels, which includes compressed text.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
#ifdef PNG_IGNORE_ADLER32
    // Each chunk has a checksum of its own, which takes far less time on a plain map.
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png_, info_);
  }

  void read_palette() {
    png_colorp colours = nullptr;
    int colour_count = 0;
    png_get_PLTE(png_, info_, &colours, &colour_count);
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    picture_.colours.resize(256);
    for (int index = 0; index < colour_count; ++index) {
      picture_.colours[index] = {colours[index].red, colours[index].green, colours[index].blue,
                                 index < alpha_count ? alphas[index] : png_byte{255}};
    }
  }

  void choose_layout() {
    const int type = png_get_color_type(png_, info_);
    png_set_scale_16(png_);
    picture_.depth = std::min<int>(png_get_bit_depth(png_, info_), 8);
    if (type == PNG_COLOR_TYPE_PALETTE) {
      read_palette();
    } else if (type == PNG_COLOR_TYPE_GRAY && png_get_valid(png_, info_, PNG_INFO_tRNS) == 0) {
      picture_.colours = grey_ramp(1 << picture_.depth);
    } else {
      picture_.depth = 32;
      png_set_expand(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    }
  }

  void read_pixels() {
    choose_layout();
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    picture_.bytes.resize(row_bytes * picture_.height);
    if (passes > 1) {
      // Later passes merge their bits into the bytes of earlier ones.
      std::ranges::fill(picture_.bytes, 0);
    }
    for (int pass = 0; pass < passes; ++pass) {
      for (std::int32_t y = 0; y < picture_.height; ++y) {
        png_read_row(png_, &picture_.bytes[y * row_bytes], nullptr);
      }
    }
  }

  std::string_view rest_;
  Error fault_{"there is not enough memory to read the PNG"};
  png_structp png_;
  png_infop info_;
  Picture picture_;
};

}  // namespace

Result<Picture> decode_png(std::string_view bytes, const ReadLimits& limits) {
  return PngDecoder(bytes).decode(limits);
}

}  // namespace cairnway::io
