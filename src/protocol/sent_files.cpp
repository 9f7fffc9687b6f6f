#include "protocol/sent_files.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "cairnway/io/base64.hpp"
#include "cairnway/io/load_map.hpp"
#include "cairnway/protocol/session.hpp"
#include "protocol/read_options.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_sent_files = 4096;

/// `decoded` keeps the bytes that the file borrows.
Result<MemoryFile> read_sent_file(Json entry, std::deque<std::string>& decoded) {
  if (!entry.is_object()) {
    return entry.mismatch("each of 'files'", "an object with 'name', and 'text' or 'base64'");
  }
  CAIRNWAY_TRY(check_members(entry, std::to_array<std::string_view>({"name", "text", "base64"})));
  const Request fields(entry);
  MemoryFile file;
  CAIRNWAY_TRY(fields.require("name"));
  CAIRNWAY_TRY(fields.read("name", file.name));
  CAIRNWAY_TRY(fields.require_one_of("text", "base64"));
  CAIRNWAY_TRY(fields.read(fields.has("text") ? "text" : "base64", file.bytes));
  if (fields.has("base64")) {
    auto bytes = decode_base64(file.bytes);
    if (!bytes) {
      return Error{quote(file.name) + ": " + bytes.error().message};
    }
    file.bytes = decoded.emplace_back(*std::move(bytes));
  }
  return file;
}

Result<std::size_t> position_of_map(const Request& request, std::span<const MemoryFile> files,
                                    const ReadOptions& how) {
  std::optional<std::string_view> name;
  CAIRNWAY_TRY(request.read("main", name));
  if (!name) {
    return files.size() == 1 ? std::size_t{0} : find_main_file(files, how);
  }
  const auto named = std::ranges::find(files, *name, &MemoryFile::name);
  if (named == files.end()) {
    return request["main"].mismatch("'main'", "the name of one of 'files'");
  }
  return static_cast<std::size_t>(named - files.begin());
}

Result<MapFile> read_sent_files(const Request& request, const SessionOptions& options) {
  const Json list = request["files"];
  if (!list.is_list() || list.size() == 0 || list.size() > most_sent_files) {
    return list.mismatch("'files'", "a list of 1 to " + std::to_string(most_sent_files) + " files");
  }
  std::deque<std::string> decoded;
  std::vector<MemoryFile> files;
  for (const Json entry : list.items()) {
    const auto file = read_sent_file(entry, decoded);
    CAIRNWAY_TRY(file);
    files.push_back(*file);
  }
  auto how = read_options(request);
  CAIRNWAY_TRY(how);
  how->limits = options.limits;
  const auto position = position_of_map(request, files, *how);
  CAIRNWAY_TRY(position);
  std::swap(files.front(), files[*position]);
  return parse_map(files, *how, options.job);
}

}  // namespace

void add_sent_files_reader(Registry& registry) {
  constexpr Field files{"files", Syntax::rows, "JSON",
                        "A map's files, each with a name and its text or base64"};
  constexpr Field main_file{"main", Syntax::text, "NAME",
                            "Which of the files is the map, if several could be"};
  registry.inline_readers.push_back(
      {joined({{files, main_file}, {read_fields().begin(), read_fields().end()}}),
       read_sent_files});
}

}  // namespace cairnway
