#pragma once

#include <span>
#include <string_view>

namespace cairnway::server {

/// A file that cmake/EmbedFiles.cmake has put into the program.
struct EmbeddedFile {
  /// From the project's root.
  std::string_view path;
  std::span<const unsigned char> bytes;

  std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
};

/// The playground, and the fixed part of the OpenAPI description.
std::span<const EmbeddedFile> embedded_files();

/// Null if there is none.
inline const EmbeddedFile* find_embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) {
      return &file;
    }
  }
  return nullptr;
}

}  // namespace cairnway::server
