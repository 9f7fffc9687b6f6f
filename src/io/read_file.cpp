#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#include "cairnway/core/huge_pages.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/text.hpp"
#include "io/gzip.hpp"

namespace cairnway {
namespace {

constexpr std::uint64_t smallest_buffer = 1 << 16;
constexpr std::size_t largest_read = 1 << 30;

std::filesystem::path without_gz(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".gz" ? path.stem() : path.filename();
}

/// Calls `fill(bytes, count)`, which returns how many it wrote, until it writes none.
template <class Fill>
Result<std::string> gather(const std::filesystem::path& path, std::uint64_t expected,
                           std::uint64_t max_bytes, Fill fill) {
  max_bytes = std::min<std::uint64_t>(max_bytes, std::string().max_size() - 1);
  auto bytes =
      zeros_on_huge_pages<std::string>(std::min(expected + smallest_buffer, max_bytes + 1));
  std::size_t size = 0;
  while (const std::size_t got = fill(&bytes[size], std::min(bytes.size() - size, largest_read))) {
    size += got;
    if (size > max_bytes) {
      return too_many_bytes(path, max_bytes);
    }
    if (size == bytes.size()) {
      bytes.resize(std::min(2 * std::uint64_t{size}, max_bytes + 1));
    }
  }
  bytes.resize(size);
  return bytes;
}

/// Expands gzip members, one after another, and ignores whatever follows the last.
class Inflater {
 public:
  explicit Inflater(std::string_view packed)
      : rest_(packed), status_(inflateInit2(&stream_, MAX_WBITS + 16)) {}
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t fill(char* bytes, std::size_t count) {
    stream_.next_out = reinterpret_cast<Bytef*>(bytes);
    stream_.avail_out = static_cast<uInt>(count);
    while (stream_.avail_out > 0 && status_ == Z_OK) {
      const std::size_t offered = std::min(rest_.size(), largest_read);
      stream_.next_in = reinterpret_cast<const Bytef*>(rest_.data());
      stream_.avail_in = static_cast<uInt>(offered);
      status_ = inflate(&stream_, Z_NO_FLUSH);
      rest_.remove_prefix(offered - stream_.avail_in);
      if (status_ == Z_STREAM_END && is_gzip(rest_)) {
        status_ = inflateReset(&stream_);
      }
    }
    return count - stream_.avail_out;
  }

  int status() const { return status_; }

 private:
  z_stream stream_{};
  std::string_view rest_;
  int status_;
};

}  // namespace

Error too_many_bytes(const std::filesystem::path& path, std::uint64_t max_bytes) {
  return file_error(path, "holds more than the limit of " + std::to_string(max_bytes) + " bytes");
}

Result<std::string> gunzip(std::string_view packed, const std::filesystem::path& path,
                           std::uint64_t max_bytes) {
  constexpr std::uint64_t usual_ratio = 4;
  Inflater inflater(packed);
  auto bytes = gather(path, usual_ratio * packed.size(), max_bytes,
                      [&](char* first, std::size_t count) { return inflater.fill(first, count); });
  if (bytes && inflater.status() != Z_STREAM_END) {
    return file_error(path, inflater.status() == Z_BUF_ERROR ? "the gzip data is cut short"
                                                             : "the gzip data is damaged");
  }
  return bytes;
}

Result<std::string> read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(path.string().c_str(), "rb"));
  if (!stream) {
    return file_error(path, "cannot open: " + std::generic_category().message(errno));
  }
  std::error_code no_size;
  const std::uint64_t size = std::filesystem::file_size(path, no_size);
  if (!no_size && size > max_bytes) {
    return too_many_bytes(path, max_bytes);
  }
  auto bytes = gather(path, no_size ? 0 : size, max_bytes, [&](char* first, std::size_t count) {
    return std::fread(first, 1, count, stream.get());
  });
  if (std::ferror(stream.get()) != 0) {
    return file_error(path, "cannot read: " + std::generic_category().message(errno));
  }
  if (bytes && is_gzip(*bytes)) {
    return gunzip(*bytes, path, max_bytes);
  }
  return bytes;
}

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(without_gz(path).extension().string());
}

std::string stem_of(const std::filesystem::path& path) {
  return without_gz(path).stem().string();
}

Error file_error(const std::filesystem::path& path, std::string_view message, std::size_t line) {
  const std::string where = line == 0 ? "" : ":" + std::to_string(line);
  return {printable(path.string()) + where + ": " + std::string(message)};
}

}  // namespace cairnway
