#include <algorithm>

#include "io/picture/picture.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

/// The digit after the P: 1 to 3 are text and 4 to 6 binary, each for bits, greys and colours.
class NetpbmDecoder {
 public:
  explicit NetpbmDecoder(std::string_view bytes)
      : rest_(bytes.substr(2)),
        is_text_(bytes[1] <= '3'),
        is_bitmap_((bytes[1] - '1') % 3 == 0),
        channels_((bytes[1] - '1') % 3 == 2 ? 3 : 1) {}

  Result<Picture> decode(const ReadLimits& limits) {
    const std::int64_t width = next_number();
    const std::int64_t height = next_number();
    brightest_ = is_bitmap_ ? 1 : next_number();
    if (width < 0 || height < 0 || brightest_ < 1 || brightest_ > 65535 || rest_.empty()) {
      return Error{"the picture's header must give its width, its height and its brightest value"};
    }
    CAIRNWAY_TRY(check_cells(limits, width, height));
    rest_.remove_prefix(is_text_ ? 0 : 1);
    const std::int64_t row_bytes =
        is_bitmap_ && !is_text_ ? (width + 7) / 8
                                : width * channels_ * (brightest_ > 255 && !is_text_ ? 2 : 1);
    if (row_bytes * height > std::ssize(rest_)) {
      return Error{"the picture is cut short"};
    }
    Picture picture{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
    picture.depth = channels_ == 1 ? 8 : 32;
    picture.colours = channels_ == 1 ? grey_ramp(256) : std::vector<Pixel>();
    if (channels_ == 1 && brightest_ == 255 && !is_text_) {
      picture.borrowed = {reinterpret_cast<const std::uint8_t*>(rest_.data()),
                          static_cast<std::size_t>(width * height)};
    } else {
      picture.bytes.resize(width * height * (picture.depth / 8));
      CAIRNWAY_TRY(read_samples(picture));
    }
    return picture;
  }

 private:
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

  std::int64_t next_sample(std::int32_t x) {
    if (is_text_) {
      return next_number(is_bitmap_ ? 1 : 18);
    }
    if (is_bitmap_) {
      bits_ = x % 8 == 0 ? next_byte() : bits_;
      return bits_ >> (7 - x % 8) & 1;
    }
    const std::int64_t high = brightest_ > 255 ? next_byte() : 0;
    return high << 8 | next_byte();
  }

  Result<> read_samples(Picture& picture) {
    std::uint8_t* next = picture.bytes.data();
    for (std::int32_t y = 0; y < picture.height; ++y) {
      for (std::int32_t x = 0; x < picture.width; ++x) {
        for (int channel = 0; channel < channels_; ++channel) {
          const std::int64_t sample = next_sample(x);
          if (sample < 0 || sample > brightest_) {
            return Error{"pixel " + std::to_string(x) + "," + std::to_string(y) +
                         " is not a number from 0 to " + std::to_string(brightest_)};
          }
          // In a bitmap, 1 is black.
          const std::int64_t light = is_bitmap_ ? 1 - sample : sample;
          *next++ = static_cast<std::uint8_t>((light * 255 + brightest_ / 2) / brightest_);
        }
        if (channels_ == 3) {
          *next++ = 255;
        }
      }
    }
    return {};
  }

  std::string_view rest_;
  bool is_text_;
  bool is_bitmap_;
  int channels_;
  std::int64_t brightest_ = 0;
  std::int64_t bits_ = 0;
};

}  // namespace

Result<Picture> decode_netpbm(std::string_view bytes, const ReadLimits& limits) {
  if (bytes.size() < 2 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6') {
    return Error{"this is not a PNG, PGM, PBM or PPM picture"};
  }
  return NetpbmDecoder(bytes).decode(limits);
}

}  // namespace cairnway::io
