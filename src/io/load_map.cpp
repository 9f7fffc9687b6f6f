#include "cairnway/io/load_map.hpp"

#include <algorithm>

#include "io/formats.hpp"
#include "io/grid_files.hpp"
#include "io/network/weights.hpp"

namespace cairnway {
namespace {

bool contains(std::span<const std::string_view> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const Format& format : formats()) {
    names.push_back(format.name);
  }
  return names;
}

Result<const Format*> format_named(std::string_view name) {
  for (const Format& format : formats()) {
    if (format.name == name) {
      return &format;
    }
  }
  return Error{unknown_name_message("format", name, format_names())};
}

Result<> read_whole(Source& source) {
  const auto bytes = source.input.whole();
  if (!bytes) {
    return source.error(bytes.error().message);
  }
  source.bytes = *bytes;
  return {};
}

Result<const Format*> format_of(Source& source) {
  const std::string extension = extension_of(source.path);
  const Format* last_with_extension = nullptr;
  for (const Format& format : formats()) {
    if (contains(format.extensions, extension)) {
      if (format.recognises != nullptr) {
        CAIRNWAY_TRY(read_whole(source));
        if (format.recognises(source.bytes)) {
          return &format;
        }
      }
      last_with_extension = &format;
    }
  }
  if (last_with_extension != nullptr) {
    return last_with_extension;
  }
  std::string message = "the extension " + quote(extension) + " names no format; add --format with";
  for (const std::string_view name : format_names()) {
    message.append(message.ends_with("with") ? " one of " : ", ").append(name);
  }
  return source.error(message);
}

Result<MapFile> read_source(Source source) {
  const ReadOptions& options = source.options;
  const auto chosen = options.format.empty() ? format_of(source) : format_named(options.format);
  CAIRNWAY_TRY(chosen);
  const Format& format = **chosen;
  if (format.read == nullptr) {
    return source.error("this build lacks the library for the format " + quote(format.name));
  }
  for (const std::string_view option : options.given()) {
    if (!contains(format.options, option)) {
      return source.error(quote(option) + " does not apply to the format " + quote(format.name));
    }
  }
  if (format.reading == Reading::whole) {
    CAIRNWAY_TRY(read_whole(source));
  }
  auto file = format.read(source);
  if (file) {
    file->format = format.name;
    CAIRNWAY_TRY(io::apply_grid_options(source, *file));
    const std::vector<std::string>& all_read = source.files.files_read();
    file->other_files.assign(all_read.begin() + 1, all_read.end());
  }
  return file;
}

}  // namespace

std::vector<std::string_view> ReadOptions::given() const {
  std::vector<std::string_view> names;
  for_each_read_option(*this, [&names](const ReadOption& option, const auto& value) {
    if (value != std::remove_cvref_t<decltype(value)>() && option.name != "format") {
      names.push_back(option.name);
    }
  });
  return names;
}

Result<MapFile> read_stored_map(FileStore& files, const std::filesystem::path& path,
                                const ReadOptions& options, const Job& job) {
  const auto input = files.open(path);
  CAIRNWAY_TRY(input);
  return read_source({path, **input, {}, options, job, files});
}

Result<MapFile> parse_map(std::span<const MemoryFile> files, const ReadOptions& options,
                          const Job& job) {
  if (files.empty()) {
    return Error{"no file was given"};
  }
  FileStore store = FileStore::in_memory(files, options.limits.max_bytes);
  return read_stored_map(store, portable_path(files.front().name), options, job);
}

Result<MapFile> parse_map(std::string_view bytes, const std::filesystem::path& name,
                          const ReadOptions& options, const Job& job) {
  const std::string text = name.string();
  const MemoryFile file{text, bytes};
  return parse_map(std::span(&file, 1), options, job);
}

Result<MapFile> load_map_to_describe(const std::filesystem::path& path, const ReadOptions& options,
                                     const Job& job) {
  FileStore files = FileStore::on_disk(options.limits.max_bytes);
  const auto input = files.open(path);
  CAIRNWAY_TRY(input);
  auto file = read_source({path, **input, {}, options, job, files});
  const std::size_t doubt =
      file ? std::string::npos : file.error().message.find(io::weight_in_doubt);
  if (doubt == std::string::npos) {
    return file;
  }
  ReadOptions unweighted = options;
  unweighted.network.weight = "none";
  unweighted.network.skip_missing = true;
  auto described = read_source({path, **input, {}, unweighted, job, files});
  if (!described) {
    return file;
  }
  described->notes.push_back({"to search", file.error().message.substr(doubt)});
  return described;
}

Result<MapFile> load_map(const std::filesystem::path& path, const ReadOptions& options,
                         const Job& job) {
  FileStore files = FileStore::on_disk(options.limits.max_bytes);
  return read_stored_map(files, path, options, job);
}

}  // namespace cairnway
