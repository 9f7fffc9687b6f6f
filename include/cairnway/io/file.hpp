#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"
#include "cairnway/io/read_limits.hpp"

namespace cairnway {

/// All the bytes of a file or a pipe, decompressed if they are gzip.
Result<std::string> read_file(const std::filesystem::path& path,
                              std::uint64_t max_bytes = max_file_bytes);

/// The extension in lower case with its dot, looking past a final ".gz".
std::string extension_of(const std::filesystem::path& path);

/// The file's name without its folder, its extension or a final ".gz".
std::string stem_of(const std::filesystem::path& path);

/// "path: message", or "path:line: message" if `line` is not 0.
Error file_error(const std::filesystem::path& path, std::string_view message, std::size_t line = 0);

/// A file being written. It takes its name on `commit`, so until then an older file of that name is
/// untouched, and without it nothing is left behind. Devices and pipes are written directly.
class OutputFile {
 public:
  /// Opens a temporary file beside `path`. Fails if the folder is missing or cannot be written.
  static Result<OutputFile> create(const std::filesystem::path& path);
  ///@{
  /// It can be moved into a new object, but not assigned or copied.
  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;
  ///@}
  ~OutputFile();

  /// Fails as soon as the system refuses, as it does on a full disk. So will `commit`.
  Result<> write(std::string_view bytes);
  /// Puts the bytes on the disk and gives the file its name.
  Result<> commit();

 private:
  OutputFile() = default;
  Error failure(int code) const;

  std::filesystem::path path_;
  /// `path_` with its symbolic links followed.
  std::filesystem::path target_;
  /// Empty if the target is written directly.
  std::filesystem::path temporary_;
  std::FILE* stream_ = nullptr;
  int write_error_ = 0;
};

/// Writes a whole file through `OutputFile`.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace cairnway
