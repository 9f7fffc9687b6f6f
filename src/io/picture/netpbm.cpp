#include <algorithm>

#include "io/picture/picture.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

/// The header of a binary picture, with its comments, ends within this many bytes.
constexpr std::uint64_t longest_netpbm_header = 1 << 16;

/// The digit after the P: 1 to 3 are text and 4 to 6 binary, each for bits, greys and colours.
class NetpbmDecoder {
 public:
  NetpbmDecoder(InputFile& file, char digit)
      : file_(file),
        is_text_(digit <= '3'),
        is_bitmap_((digit - '1') % 3 == 0),
        channels_((digit - '1') % 3 == 2 ? 3 : 1) {}

  Result<> decode(const ReadLimits& limits, PictureGrid& grid) {
    const auto header = read_header(limits);
    CAIRNWAY_TRY(header);
    grid.begin(*header);
    const bool is_ready = !is_text_ && channels_ == 1 && (is_bitmap_ || brightest_ == 255);
    std::vector<std::uint8_t> row(is_ready ? 0 : header->width * header->depth / 8);
    for (std::int32_t y = 0; y < header->height; ++y) {
      if (!is_text_) {
        rest_ = file_.piece(first_row_ + y * row_bytes_, row_bytes_);
        if (rest_.size() < row_bytes_) {
          return cut_short();
        }
      }
      CAIRNWAY_TRY(read_row(y, row));
      grid.add_row(is_ready ? reinterpret_cast<const std::uint8_t*>(rest_.data()) : row.data());
    }
    return {};
  }

 private:
  static Error cut_short() { return Error{"the picture is cut short"}; }

  Result<PictureHeader> read_header(const ReadLimits& limits) {
    const std::string_view start = file_.piece(0, is_text_ ? file_.size() : longest_netpbm_header);
    rest_ = start.substr(std::min<std::size_t>(start.size(), 2));
    const std::int64_t width = next_number();
    const std::int64_t height = next_number();
    brightest_ = is_bitmap_ ? 1 : next_number();
    if (width < 0 || height < 0 || brightest_ < 1 || brightest_ > 65535 || rest_.empty()) {
      return Error{"the picture's header must give its width, its height and its brightest value"};
    }
    CAIRNWAY_TRY(check_cells(limits, width, height));
    first_row_ = start.size() - rest_.size() + (is_text_ ? 0 : 1);
    const bool is_packed = is_bitmap_ && !is_text_;
    row_bytes_ =
        is_packed ? (width + 7) / 8 : width * channels_ * (brightest_ > 255 && !is_text_ ? 2 : 1);
    if (first_row_ + row_bytes_ * height > file_.size()) {
      return cut_short();
    }
    PictureHeader header{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height),
                         channels_ == 1 ? 8 : 32, grey_ramp(256)};
    if (is_bitmap_) {
      // In a bitmap, 1 is black.
      header.colours = {{255, 255, 255}, {0, 0, 0}};
      header.depth = is_packed ? 1 : 8;
    }
    return header;
  }

  /// -1 if there is none.
  std::int64_t next_number(std::size_t most_digits = 18) {
    while (!rest_.empty() && (is_blank(rest_.front()) || rest_.front() == '#')) {
      rest_.remove_prefix(rest_.front() == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                               : 1);
    }
    std::size_t length = 0;
    while (length < std::min(most_digits, rest_.size()) && is_digit(rest_[length])) {
      ++length;
    }
    const std::int64_t value = plain_digits(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return value;
  }

  std::int64_t next_byte() {
    const auto byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return byte;
  }

  std::int64_t next_sample() {
    if (is_text_) {
      return next_number(is_bitmap_ ? 1 : 18);
    }
    const std::int64_t high = brightest_ > 255 ? next_byte() : 0;
    return high << 8 | next_byte();
  }

  /// Fills `row` with bits, greys or colours. It is empty if the file's rows serve as they are.
  Result<> read_row(std::int32_t y, std::span<std::uint8_t> row) {
    for (std::size_t x = 0, next = 0; next < row.size(); ++x) {
      for (int channel = 0; channel < channels_; ++channel) {
        const std::int64_t sample = next_sample();
        if (sample < 0 || sample > brightest_) {
          return Error{"pixel " + std::to_string(x) + "," + std::to_string(y) +
                       " is not a number from 0 to " + std::to_string(brightest_)};
        }
        row[next++] = static_cast<std::uint8_t>(
            is_bitmap_ ? sample : (sample * 255 + brightest_ / 2) / brightest_);
      }
      if (channels_ == 3) {
        row[next++] = 255;
      }
    }
    return {};
  }

  InputFile& file_;
  std::string_view rest_;
  bool is_text_;
  bool is_bitmap_;
  int channels_;
  std::int64_t brightest_ = 0;
  std::uint64_t first_row_ = 0;
  /// Of a row of text, the least that it can take.
  std::uint64_t row_bytes_ = 0;
};

}  // namespace

Result<> decode_netpbm(InputFile& file, const ReadLimits& limits, PictureGrid& grid) {
  const std::string_view magic = file.piece(0, 2);
  if (magic.size() < 2 || magic[0] != 'P' || magic[1] < '1' || magic[1] > '6') {
    return Error{"this is not a PNG, PGM, PBM or PPM picture"};
  }
  return NetpbmDecoder(file, magic[1]).decode(limits, grid);
}

}  // namespace cairnway::io
