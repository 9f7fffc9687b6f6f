#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "cairnway/io/file.hpp"
#include "cairnway/io/text.hpp"

namespace cairnway {
namespace {

constexpr std::uint64_t smallest_buffer = 1 << 16;
constexpr std::size_t largest_read = 1 << 30;

Error too_large(const std::filesystem::path& path, std::uint64_t max_bytes) {
  return file_error(path, "holds more than the limit of " + std::to_string(max_bytes) + " bytes");
}

std::filesystem::path without_gz(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".gz" ? path.stem() : path.filename();
}

/// Taking a large buffer's memory a small page at a time costs more than reading into it.
std::string zeroed_text(std::size_t size) {
  std::string text;
  text.reserve(size);
#ifdef __linux__
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* first = text.data();
  if (std::size_t left = size; std::align(huge_page, huge_page, first, left) != nullptr) {
    madvise(first, left / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
  text.resize(size);
  return text;
}

Result<> check_stream(gzFile stream, const std::filesystem::path& path) {
  int code = Z_OK;
  gzerror(stream, &code);
  switch (code) {
    case Z_OK:
      return {};
    case Z_ERRNO:
      return file_error(path, "cannot read: " + std::generic_category().message(errno));
    case Z_BUF_ERROR:
      return file_error(path, "the gzip data is cut short");
    default:
      return file_error(path, "the gzip data is damaged");
  }
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(path.string().c_str(), "rb"),
                                                          gzclose);
  if (!stream) {
    return file_error(path, "cannot open: " + std::generic_category().message(errno));
  }
  gzbuffer(stream.get(), smallest_buffer);
  std::error_code no_size;
  const std::uint64_t file_size = std::filesystem::file_size(path, no_size);
  const std::uint64_t expected = no_size ? 0 : file_size;
  if (expected > max_bytes) {
    return too_large(path, max_bytes);
  }
  std::string bytes = zeroed_text(std::min(expected + smallest_buffer, max_bytes + 1));
  std::size_t size = 0;
  while (true) {
    const auto wanted = static_cast<unsigned>(std::min(bytes.size() - size, largest_read));
    const int got = gzread(stream.get(), bytes.data() + size, wanted);
    if (got <= 0) {
      break;
    }
    size += static_cast<std::size_t>(got);
    if (size > max_bytes) {
      return too_large(path, max_bytes);
    }
    if (size == bytes.size()) {
      bytes.resize(std::min<std::uint64_t>(2 * size, max_bytes + 1));
    }
  }
  CAIRNWAY_TRY(check_stream(stream.get(), path));
  bytes.resize(size);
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
