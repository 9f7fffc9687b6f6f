#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <string>

#include "io/picture/picture.hpp"

namespace cairnway::io {
namespace {

/// libpng reports a fault by a long jump, so all that needs a destructor is kept here.
class PngDecoder {
 public:
  PngDecoder(InputFile& file, PictureGrid& grid)
      : file_(file),
        grid_(grid),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<> decode(const ReadLimits& limits) {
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
    return {};
  }

 private:
  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->fault_.message =
        std::string("the PNG is damaged: ") + message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
    PngDecoder& decoder = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    if (decoder.file_.copy(decoder.offset_, {reinterpret_cast<char*>(bytes), count}) < count) {
      png_error(png, "it is cut short");
    }
    decoder.offset_ += count;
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
    // Interlaced passes merge their pixels into the rows of earlier ones, so all rows are kept.
    const std::size_t kept_rows = passes > 1 ? picture_.height : 1;
    if (std::uint64_t{row_bytes} * kept_rows / most_expansion > file_.size()) {
      png_error(png_, "it is cut short");
    }
    rows_.resize(row_bytes * kept_rows);
    grid_.begin(picture_);
    for (int pass = 1; pass <= passes; ++pass) {
      for (std::int32_t y = 0; y < picture_.height; ++y) {
        std::uint8_t* const row = &rows_[y % kept_rows * row_bytes];
        png_read_row(png_, row, nullptr);
        if (pass == passes) {
          grid_.add_row(row);
        }
      }
    }
  }

  /// Deflate expands by up to 1,032, and a bit may become a pixel of 32.
  static constexpr std::uint64_t most_expansion = std::uint64_t{1032} * 32;

  InputFile& file_;
  PictureGrid& grid_;
  std::uint64_t offset_ = 0;
  std::vector<std::uint8_t> rows_;
  Error fault_{"there is not enough memory to read the PNG"};
  png_structp png_;
  png_infop info_;
  PictureHeader picture_;
};

}  // namespace

Result<> decode_png(InputFile& file, const ReadLimits& limits, PictureGrid& grid) {
  return PngDecoder(file, grid).decode(limits);
}

}  // namespace cairnway::io
