// Gives any content a correct header, as a forger would, and then uses whatever map it makes.
#include <algorithm>
#include <cstdint>
#include <span>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/cairn.hpp"
#include "cairnway/io/load_map.hpp"
#include "io/cairn/envelope.hpp"

namespace cairnway {
namespace {

constexpr int trips = 6;

void use(GridMap& map) {
  const Grid& grid = map.grid();
  const auto cell = [&grid](int seed) {
    return Cell{seed * 7 % grid.width(), seed * 11 % grid.height()};
  };
  for (const double tile : {wall, 1.0}) {
    for (int trip = 0; trip < trips; ++trip) {
      map.find_path(cell(trip), cell(trip + trips));
      map.find_path(cell(trip), cell(trip + trips), {.method = Method::hpa});
    }
    static_cast<void>(map.edit({{cell(3), tile}}));
  }
}

void use(GraphMap& map) {
  std::vector<NodeId> nodes = map.all_nodes();
  nodes.resize(std::min<std::size_t>(nodes.size(), trips));
  for (const GraphCost weight : {GraphCost(2), GraphCost()}) {
    for (const NodeId start : nodes) {
      for (const Method method : {Method::automatic, Method::dijkstra}) {
        const NodeId goal = map.graph().node_count() - 1 - start;
        for (const NodeId node : map.find_path(start, goal, {.method = method}).nodes) {
          map.graph().name(node);
        }
      }
    }
    map.matrix(nodes, nodes, {.method = Method::indexed});
    static_cast<void>(map.edit({{0, 1, weight}}));
  }
}

void use(MeshMap& map) {
  const Mesh& mesh = map.mesh();
  const auto corner = [&mesh](std::size_t seed) {
    const Point point = mesh.edges()[seed * 7 % mesh.edges().size()].from;
    return Position{point.x, point.y};
  };
  for (int trip = 0; trip < trips && !mesh.edges().empty(); ++trip) {
    map.find_path(corner(trip), corner(trip + trips));
    map.find_path(corner(trip), corner(trip + trips), {.method = Method::corridor});
  }
}

}  // namespace
}  // namespace cairnway

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cairnway;
  const std::string_view given(reinterpret_cast<const char*>(data), size);
  const std::string_view content = given.substr(std::min(size, cairn_header_bytes));
  const std::string forged = cairn_header(std::as_bytes(std::span(content))).append(content);
  auto file = parse_map(given, "given.cairn");
  if (!file) {
    file = parse_map(forged, "forged.cairn");
  }
  if (file) {
    static_cast<void>(cairn_bytes(*file));
    std::visit([](const auto& map) { use(*map); }, file->map);
  }
  return 0;
}
