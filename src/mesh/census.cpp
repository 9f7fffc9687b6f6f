#include "cairnway/mesh/census.hpp"

#include <algorithm>

namespace cairnway {

MeshCensus census_of(const Mesh& mesh) {
  MeshCensus census;
  for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
    if (!mesh.polygons()[polygon].walkable) {
      continue;
    }
    const std::span<const MeshEdge> edges = mesh.edges_of(polygon);
    Point last = edges[0].from;
    for (const MeshEdge& edge : edges) {
      census.area += cross(last - edges[0].from, edge.from - edges[0].from) / 2;
      last = edge.from;
      const Position position = mesh.frame().from_plane({last, mesh.height_at({last, polygon})});
      for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
        census.low.*axis = std::min(census.low.*axis, position.*axis);
        census.high.*axis = std::max(census.high.*axis, position.*axis);
      }
    }
  }
  return census;
}

}  // namespace cairnway
