#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"
#include "io/file_store.hpp"
#include "io/limits.hpp"

namespace cairnway {

/// What a reader is given.
struct Source {
  const std::filesystem::path& path;
  InputFile& input;
  /// All of `input`, unless the format is read in pieces.
  std::string_view bytes;
  const ReadOptions& options;
  const Job& job;
  /// Where every other file comes from, such as one that an option names.
  FileStore& files;

  /// An error that names the file and, unless it is 0, the line.
  Error error(std::string_view message, std::size_t line = 0) const {
    return file_error(path, message, line);
  }
  /// `file`, with this file's name before its error if it has one.
  Result<MapFile> located(Result<MapFile> file) const;

  /// Where a file is that this one refers to, that file, and its bytes. Only a plain file is read.
  std::filesystem::path beside(const std::filesystem::path& relative) const;
  Result<InputFile*> open_beside(const std::filesystem::path& relative) const;
  Result<std::string_view> read_beside(const std::filesystem::path& relative) const;
};

/// Reads one of the store's files as a map.
Result<MapFile> read_stored_map(FileStore& files, const std::filesystem::path& path,
                                const ReadOptions& options, const Job& job);

/// Puts a file's name before an error, and the line too if the error begins "line N: ".
Error locate_error(const std::filesystem::path& path, const Error& error);

/// Whether a reader takes `Source::bytes`, or pieces of `Source::input`.
enum class Reading : std::uint8_t { whole, in_pieces };

/// A format that maps are read from.
struct Format {
  /// What `--format` calls it.
  std::string_view name;
  /// In lower case, with their dots. The first format that has the extension and recognises the
  /// bytes is used; failing that, the last that has the extension.
  std::vector<std::string_view> extensions;
  /// Null if this build lacks the format's library.
  Result<MapFile> (*read)(const Source& source) = nullptr;
  /// Whether the bytes begin as this format does. Needed only where formats share an extension.
  bool (*recognises)(std::string_view bytes) = nullptr;
  /// The read options that it honours.
  std::vector<std::string_view> options;
  Reading reading = Reading::whole;
};

/// Every format.
std::span<const Format> formats();

}  // namespace cairnway
