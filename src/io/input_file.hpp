#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>

#include "cairnway/core/large_vector.hpp"
#include "cairnway/core/result.hpp"

namespace cairnway {

/// A file's bytes, in memory or on the disk. A reader that takes them in pieces keeps each in the
/// cache and needs no memory for the whole; unlike a mapping, a file that shrinks only reads short.
class InputFile {
 public:
  /// Borrows the bytes.
  explicit InputFile(std::string_view bytes) : size_(bytes.size()), piece_(bytes) {}
  /// Opens a plain file. Its size is that of what was opened, whatever takes its name later.
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  /// 0 if it could not be opened.
  std::uint64_t size() const { return size_; }
  /// Returns how many bytes it copied, which are too few past the end.
  std::size_t copy(std::uint64_t offset, std::span<char> bytes);
  /// Up to `count` bytes, which last until the next call of this or `whole`.
  std::string_view piece(std::uint64_t offset, std::uint64_t count);
  /// All the bytes, which last as long as this does.
  Result<std::string_view> whole();

 private:
  bool is_in_memory() const { return !stream_.is_open(); }

  std::ifstream stream_;
  std::uint64_t size_ = 0;
  std::uint64_t stream_offset_ = 0;
  LargeVector<char> buffer_;
  /// The bytes that are at hand, and where in the file they begin.
  std::string_view piece_;
  std::uint64_t piece_offset_ = 0;
};

}  // namespace cairnway
