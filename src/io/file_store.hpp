#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cairnway/io/load_map.hpp"
#include "io/input_file.hpp"

namespace cairnway {

/// The one way for readers to reach files: on the disk, or else only among a set in memory.
class FileStore {
 public:
  static FileStore on_disk(std::uint64_t max_bytes) { return FileStore(max_bytes); }
  static FileStore in_memory(std::span<const MemoryFile> files, std::uint64_t max_bytes);

  /// Whether there is such a file. On the disk it must be a plain one, not a pipe or a device.
  bool has(const std::filesystem::path& path) const;
  /// The file, decompressed, which lasts as long as the store. Each opening counts towards the
  /// limit.
  Result<InputFile*> open(const std::filesystem::path& path);
  /// The same for all its bytes at once.
  Result<std::string_view> read(const std::filesystem::path& path);
  /// The files that were opened, in order.
  const std::vector<std::string>& files_read() const { return files_read_; }

 private:
  struct Entry {
    std::filesystem::path path;
    std::string_view bytes;
  };

  explicit FileStore(std::uint64_t max_bytes) : max_bytes_(max_bytes) {}
  Result<std::string_view> find_in_memory(const std::filesystem::path& path) const;
  Result<InputFile*> fetch(const std::filesystem::path& path);
  Result<InputFile*> hold(Result<std::string> bytes);

  /// By the last part of their names, in lower case. Unset for the disk.
  std::optional<std::unordered_map<std::string, std::vector<Entry>>> in_memory_;
  std::uint64_t max_bytes_;
  std::uint64_t bytes_read_ = 0;
  std::deque<std::string> held_;
  std::deque<InputFile> opened_;
  std::vector<std::string> files_read_;
};

/// The path with slashes for the backslashes that programs on Windows save.
std::filesystem::path portable_path(std::string_view path);

}  // namespace cairnway
