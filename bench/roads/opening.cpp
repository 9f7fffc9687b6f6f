#include <xxhash.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/cairn.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"
#include "roads/workload.hpp"
#include "support/table.hpp"

namespace cairnway::bench {
namespace {

namespace fs = std::filesystem;

/// Reads the file through `buffer`, at once if that is large enough, and checksums it.
void read_and_checksum(const fs::path& path, std::span<char> buffer) {
  std::ifstream file(path, std::ios::binary);
  XXH3_state_t* const state = XXH3_createState();
  XXH3_64bits_reset(state);
  while (file.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
    XXH3_64bits_update(state, buffer.data(), static_cast<std::size_t>(file.gcount()));
  }
  XXH3_freeState(state);
}

Result<> prepare(const MapFile& file) {
  if (file.kind() == MapKind::grid) {
    CAIRNWAY_TRY(file.grid().prepare());
  } else {
    CAIRNWAY_TRY(file.kind() == MapKind::graph ? file.graph().prepare() : file.mesh().prepare());
  }
  return {};
}

Result<> add_row(const fs::path& source, const fs::path& saved, Table& table) {
  const auto file = load_map(source);
  CAIRNWAY_TRY(file);
  CAIRNWAY_TRY(prepare(*file));
  CAIRNWAY_TRY(save_cairn(*file, saved));
  CAIRNWAY_TRY(load_map(saved));

  constexpr int passes = 7;
  const std::size_t size = fs::file_size(saved);
  std::vector<char> piece(128 << 10);
  const double streamed = best_seconds(passes, [&] { read_and_checksum(saved, piece); });
  const double kept = best_seconds(passes, [&] {
    LargeVector<char> whole(size);
    read_and_checksum(saved, whole);
  });
  const double opened = best_seconds(passes, [&] { static_cast<void>(load_map(saved)); });
  table.add(stem_of(source) + " (" + std::string(name_of(file->kind())) + ")",
            {static_cast<double>(size) / 1e6, opened * 1e3, opened / kept, opened / streamed});
  return {};
}

}  // namespace

void time_opening(const Arguments& arguments) {
  Table table(
      "Opening a .cairn file, beside reading and checksumming it",
      {"map", "MB", "opening, ms", "times reading into memory", "times reading and discarding"});
  const fs::path saved =
      fs::temp_directory_path() / ("cairnway-" + std::to_string(std::random_device()()) + ".cairn");
  for (const std::string_view file :
       {"graphs/dimacs/USA-road-d.NY.gr.gz", "graphs/osm/bremen_time.gr",
        "graphs/snap/soc-Slashdot0902.txt.gz", "grids/dao/brc202d.map", "grids/sc1/Aftershock.map",
        "grids/iron/scene_mp_2p_01.map", "meshes/polyanya/AR0011SR.mesh",
        "meshes/polyanya/scene_mp_2p_01.mesh"}) {
    if (!arguments.data.empty() && arguments.wants("opening/" + std::string(file))) {
      if (const Result<> added = add_row(arguments.data / file, saved, table); !added) {
        std::fprintf(stderr, "%s\n", added.error().message.c_str());
      }
    }
  }
  fs::remove(saved);
}

}  // namespace cairnway::bench
