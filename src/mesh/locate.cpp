#include <algorithm>
#include <cmath>

#include "cairnway/mesh/local.hpp"

namespace cairnway {

std::optional<MeshPoint> nearest_point(const Mesh& mesh, Spot spot, double reach,
                                       FunctionRef<bool(PolygonId)> accept) {
  std::optional<MeshPoint> best;
  double least = reach;
  mesh.tree().approaching(spot.at, reach + mesh.tolerance(), [&](PolygonId polygon) {
    if (accept(polygon)) {
      const MeshPoint point{mesh.nearest_in(polygon, spot.at), polygon};
      const double rise = mesh.height_at(point) - spot.height;
      const double gap = std::sqrt(squared_distance(point.at, spot.at) + rise * rise);
      if (gap < least || (gap == least && (!best || polygon < best->polygon))) {
        least = gap;
        best = point;
      }
    }
    return least + mesh.tolerance();
  });
  return best;
}

void locate(const Mesh& mesh, Point point, AreaCosts costs, std::vector<PolygonId>& holders) {
  holders.clear();
  const double margin = mesh.tolerance();
  mesh.tree().overlapping(Box{point, point}.grown(margin), [&](PolygonId polygon) {
    // The least depth behind a side, with each side's length overestimated to avoid a root.
    double surely_inside = endless;
    double perhaps_inside = endless;
    const std::span<const MeshEdge> edges = mesh.edges_of(polygon);
    Point from = edges.back().from;
    for (const MeshEdge& edge : edges) {
      const Point side = edge.from - from;
      const double depth = cross(side, point - from);
      const double doubt = margin * (std::abs(side.x) + std::abs(side.y));
      surely_inside = std::min(surely_inside, depth - doubt);
      perhaps_inside = std::min(perhaps_inside, depth + doubt);
      from = edge.from;
    }
    if (perhaps_inside >= 0 && is_open(mesh.polygons()[polygon], costs) &&
        (surely_inside > 0 || mesh.nearest_in(polygon, point) == point)) {
      holders.push_back(polygon);
    }
    return surely_inside <= 0;
  });
  std::ranges::sort(holders);
}

}  // namespace cairnway
