// Reads the input as each format of meshes, and searches and edits whatever it gives.

#include <cstdint>
#include <cstdlib>

#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/load_map.hpp"
#include "cairnway/io/mesh_files.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cairnway;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  static_cast<void>(parse_level(bytes));
  for (const char* const format : {"polyanya", "wkt", "geojson-polygons"}) {
    const auto file = parse_map(bytes, "input", {.format = format});
    if (!file) {
      continue;
    }
    MeshMap& map = file->mesh();
    const Box bounds = map.mesh().bounds();
    const Position start = map.nearest(map.mesh().frame().from_plane({bounds.low})).position;
    const Position goal = map.mesh().frame().from_plane({bounds.high});
    const double radius = length(bounds.size()) / 50;
    const auto obstacle = map.add_obstacle({{map.random_point(start, 1).position}, radius});
    for (const Method method : {Method::any_angle, Method::indexed, Method::corridor}) {
      map.find_path(start, goal, {.method = method, .closest = true});
    }
    map.find_path(start, goal, {.agent = {.radius = radius, .snap = endless}});
    map.slide(start, goal);
    if (obstacle && !map.remove_obstacle(*obstacle)) {
      std::abort();
    }
  }
  return 0;
}
