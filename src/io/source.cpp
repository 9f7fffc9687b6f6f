#include <algorithm>

#include "cairnway/io/text.hpp"
#include "io/formats.hpp"

namespace cairnway {

Error locate_error(const std::filesystem::path& path, const Error& error) {
  constexpr std::string_view prefix = "line ";
  const std::string_view message = error.message;
  const std::size_t colon = message.find(": ");
  if (message.starts_with(prefix) && colon != std::string_view::npos) {
    if (const auto line = parse_integer(message.substr(prefix.size(), colon - prefix.size()))) {
      return file_error(path, message.substr(colon + 2), *line);
    }
  }
  return file_error(path, message);
}

Result<MapFile> Source::located(Result<MapFile> file) const {
  if (!file) {
    return locate_error(path, file.error());
  }
  return file;
}

Result<std::string> Source::read_other(const std::filesystem::path& other) const {
  other_files.push_back(other.string());
  return read_file(other);
}

std::filesystem::path Source::beside(const std::filesystem::path& relative) const {
  // Editors on Windows may save backslashes.
  std::string portable = relative.string();
  std::ranges::replace(portable, '\\', '/');
  return path.parent_path() / portable;
}

Result<std::string> Source::read_beside(const std::filesystem::path& relative) const {
  const std::filesystem::path other = beside(relative);
  if (std::error_code ignored; !std::filesystem::is_regular_file(other, ignored)) {
    return Error{"it needs the file " + printable(other.string()) + ", which is not there"};
  }
  return read_other(other);
}

}  // namespace cairnway
