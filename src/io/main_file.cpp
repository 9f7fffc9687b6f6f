#include <algorithm>
#include <set>

#include "cairnway/io/text.hpp"
#include "io/formats.hpp"
#include "io/text/wording.hpp"

namespace cairnway {
namespace {

std::string base_name_of(std::string_view name) {
  return lower_case(portable_path(name).filename().string());
}

/// 2 for a file that can only be a map, 1 for one that may serve another, and 0 for any other.
int rank_as_map(const MemoryFile& file) {
  constexpr auto serving = std::to_array<std::string_view>(
      {".png", ".pgm", ".pbm", ".ppm", ".pnm", ".ldtkl", ".csv", ".tsv", ".txt", ".dat"});
  const std::string extension = extension_of(portable_path(file.name));
  const auto has_extension = [&extension](const Format& format) {
    return std::ranges::count(format.extensions, extension) > 0;
  };
  if (std::ranges::none_of(formats(), has_extension)) {
    return 0;
  }
  const bool is_tileset = extension == ".json" &&
                          file.bytes.find("\"tilewidth\"") != std::string::npos &&
                          file.bytes.find("\"layers\"") == std::string::npos;
  const bool is_node_list =
      extension == ".tntp" && !stem_of(base_name_of(file.name)).ends_with("_net");
  return is_tileset || is_node_list || std::ranges::count(serving, extension) > 0 ? 1 : 2;
}

}  // namespace

Result<std::size_t> find_main_file(std::span<const MemoryFile> files, const ReadOptions& options) {
  std::set<std::string> named = {base_name_of(options.classes),
                                 base_name_of(options.network.node_table)};
  for (const std::string& mask : options.masks) {
    named.insert(base_name_of(mask));
  }
  std::size_t best = 0;
  int best_rank = -1;
  std::vector<std::string> rivals;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const int rank =
        named.contains(base_name_of(files[index].name)) ? -1 : rank_as_map(files[index]);
    if (rank > best_rank) {
      best = index;
      best_rank = rank;
      rivals.clear();
    }
    if (rank == best_rank) {
      rivals.emplace_back(files[index].name);
    }
  }
  if (rivals.size() != 1) {
    return Error{files.empty()
                     ? "no file was given"
                     : "cannot tell which file is the map: " + io::quoted_list(rivals, 8)};
  }
  return best;
}

}  // namespace cairnway
