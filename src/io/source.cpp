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

std::filesystem::path Source::beside(const std::filesystem::path& relative) const {
  return path.parent_path() / portable_path(relative.string());
}

Result<InputFile*> Source::open_beside(const std::filesystem::path& relative) const {
  const std::filesystem::path other = beside(relative);
  if (!files.has(other)) {
    return Error{"it needs the file " + printable(other.string()) + ", which is not there"};
  }
  return files.open(other);
}

Result<std::string_view> Source::read_beside(const std::filesystem::path& relative) const {
  const auto file = open_beside(relative);
  CAIRNWAY_TRY(file);
  auto all = (*file)->whole();
  return all ? all : locate_error(beside(relative), all.error());
}

}  // namespace cairnway
