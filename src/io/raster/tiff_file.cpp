#include "io/raster/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "cairnway/io/text.hpp"

namespace cairnway::io {

TiffFile::TiffFile(InputFile& input) : input_(input) {
  const auto on_write = [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; };
  const auto on_close = [](thandle_t) { return 0; };
  const auto on_size = [](thandle_t handle) -> toff_t {
    return static_cast<TiffFile*>(handle)->input_.size();
  };
// Only from version 4.5 does each file have handlers of its own.
#if TIFFLIB_VERSION >= 20221213
  const auto on_error = [](TIFF*, void* complaint, const char*, const char* format,
                           va_list values) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    *static_cast<std::string*>(complaint) = text.data();
    return 1;
  };
  const auto on_warning = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptions* const options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, &complaint_);
  TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options, static_cast<tmsize_t>(input.size()) + (1 << 28));
  tiff_ = TIFFClientOpenExt("", "rm", this, on_read, on_write, on_seek, on_close, on_size, nullptr,
                            nullptr, options);
  TIFFOpenOptionsFree(options);
#else
  TIFFSetErrorHandler(nullptr);
  TIFFSetWarningHandler(nullptr);
  tiff_ = TIFFClientOpen("", "rm", this, on_read, on_write, on_seek, on_close, on_size, nullptr,
                         nullptr);
#endif
}

TiffFile::~TiffFile() {
  if (tiff_ != nullptr) {
    TIFFClose(tiff_);
  }
}

tmsize_t TiffFile::on_read(thandle_t handle, void* buffer, tmsize_t size) {
  TiffFile& file = *static_cast<TiffFile*>(handle);
  const std::size_t count = file.input_.copy(
      file.position_, {static_cast<char*>(buffer), static_cast<std::size_t>(size)});
  file.position_ += count;
  return static_cast<tmsize_t>(count);
}

toff_t TiffFile::on_seek(thandle_t handle, toff_t offset, int origin) {
  TiffFile& file = *static_cast<TiffFile*>(handle);
  if (origin != SEEK_SET) {
    offset += origin == SEEK_CUR ? file.position_ : file.input_.size();
  }
  return file.position_ = offset;
}

Error TiffFile::fault() const {
  return Error{"the TIFF cannot be read" +
               (complaint_.empty() ? "" : ": " + printable(complaint_))};
}

// How a tag is asked for depends on whether, and how, some library has declared it.
template <class Value>
std::span<const Value> TiffFile::array(std::uint32_t tag, TIFFDataType type) const {
  const TIFFField* const field = TIFFFindField(tiff_, tag, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != type) {
    return {};
  }
  const Value* values = nullptr;
  std::uint32_t count = 0;
  if (TIFFFieldPassCount(field) == 0) {
    const bool has_text = type == TIFF_ASCII && TIFFGetField(tiff_, tag, &values) != 0;
    count = has_text ? std::strlen(reinterpret_cast<const char*>(values)) : 0;
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    TIFFGetField(tiff_, tag, &count, &values);
  } else {
    std::uint16_t short_count = 0;
    TIFFGetField(tiff_, tag, &short_count, &values);
    count = short_count;
  }
  return {values, values == nullptr ? 0 : count};
}

std::span<const double> TiffFile::doubles(std::uint32_t tag) const {
  return array<double>(tag, TIFF_DOUBLE);
}

std::span<const std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
  return array<std::uint16_t>(tag, TIFF_SHORT);
}

std::string_view TiffFile::text(std::uint32_t tag) const {
  const auto letters = array<char>(tag, TIFF_ASCII);
  const std::string_view all(letters.data(), letters.size());
  return all.substr(0, all.find('\0'));
}

}  // namespace cairnway::io
