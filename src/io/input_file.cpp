#include "io/input_file.hpp"

#include <algorithm>

namespace cairnway {
namespace {

/// So much stays in the cache between the system's copy and the reader.
constexpr std::uint64_t least_piece_bytes = 128 << 10;

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : stream_(path, std::ios::binary | std::ios::ate),
      size_(std::max<std::streamoff>(stream_.tellg(), 0)),
      stream_offset_(size_) {}

std::size_t InputFile::copy(std::uint64_t offset, std::span<char> bytes) {
  if (offset >= size_) {
    return 0;
  }
  if (is_in_memory()) {
    return piece_.copy(bytes.data(), bytes.size(), static_cast<std::size_t>(offset));
  }
  if (offset != stream_offset_ || !stream_) {
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(offset));
  }
  stream_.read(bytes.data(), std::ssize(bytes));
  stream_offset_ = offset + stream_.gcount();
  return static_cast<std::size_t>(stream_.gcount());
}

std::string_view InputFile::piece(std::uint64_t offset, std::uint64_t count) {
  offset = std::min(offset, size_);
  count = std::min(count, size_ - offset);
  if (offset < piece_offset_ || offset + count > piece_offset_ + piece_.size()) {
    buffer_.clear();
    buffer_.resize(std::min(std::max(count, least_piece_bytes), size_ - offset));
    piece_ = {buffer_.data(), copy(offset, buffer_)};
    piece_offset_ = offset;
  }
  return piece_.substr(offset - piece_offset_, count);
}

Result<std::string_view> InputFile::whole() {
  if (piece(0, size_).size() != size_) {
    return Error{"cannot read all of the file"};
  }
  // A map may need more files than a process can keep open.
  stream_.close();
  return piece_;
}

}  // namespace cairnway
