#include "io/formats.hpp"

#include <algorithm>
#include <iterator>

#include "io/cairn/envelope.hpp"
#include "io/grid/text_grid.hpp"
#include "io/mesh/readers.hpp"
#include "io/readers.hpp"

namespace cairnway {
namespace {

std::vector<Format> other_formats() {
  const std::vector<std::string_view> text_options = {"topology", "wrap", "mask"};
  return {
      {"cairn", {".cairn"}, read_cairn, nullptr, {}, Reading::in_pieces},

      // Grids.
      {"moving-ai", {".map", ".txt"}, read_moving_ai, looks_like_moving_ai, text_options},
      {"text", {".txt", ".map", ".grid"}, read_plain_text, looks_like_plain_text, text_options},

      // Meshes.
      {"polyanya", {".mesh"}, read_polyanya_mesh},
      {"wkt", {".wkt"}, read_wkt, nullptr, {"coordinates"}},
      {"geojson-polygons",
       {".geojson", ".json"},
       read_geojson_mesh,
       has_geojson_polygons,
       {"coordinates"}},
      {"obj",
       {".obj"},
       read_obj,
       nullptr,
       {"agent_height", "agent_radius", "agent_step", "agent_slope", "voxel_size", "voxel_height",
        "up"}},
  };
}

}  // namespace

std::span<const Format> formats() {
  static const std::vector<Format> table = [] {
    std::vector<Format> all = io::editor_and_raster_formats();
    std::ranges::move(io::graph_formats(), std::back_inserter(all));
    std::ranges::move(other_formats(), std::back_inserter(all));
    return all;
  }();
  return table;
}

}  // namespace cairnway
