#pragma once

#include <tiffio.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"
#include "io/input_file.hpp"

namespace cairnway::io {

/// A TIFF, opened with libtiff. It borrows its file and prints nothing.
class TiffFile {
 public:
  explicit TiffFile(InputFile& input);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile();

  /// Null if the bytes are not a TIFF.
  TIFF* get() const { return tiff_; }
  /// What libtiff last complained of.
  Error fault() const;

  /// A tag that libtiff knows, or its default.
  template <class Value>
  Value get(std::uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(tiff_, tag, &value);
    return value;
  }

  /// Tags that it may not know. Empty if they are absent or of another type.
  std::span<const double> doubles(std::uint32_t tag) const;
  std::span<const std::uint16_t> shorts(std::uint32_t tag) const;
  std::string_view text(std::uint32_t tag) const;

 private:
  static tmsize_t on_read(thandle_t handle, void* buffer, tmsize_t size);
  static toff_t on_seek(thandle_t handle, toff_t offset, int origin);
  template <class Value>
  std::span<const Value> array(std::uint32_t tag, TIFFDataType type) const;

  InputFile& input_;
  toff_t position_ = 0;
  std::string complaint_;
  TIFF* tiff_ = nullptr;
};

}  // namespace cairnway::io
