#include <algorithm>

#include "cairnway/mesh/mesh.hpp"
#include "mesh/edit/patch.hpp"

namespace cairnway {
namespace {

Point middle_of(std::span<const MeshEdge> edges) {
  Point sum;
  for (const MeshEdge& edge : edges) {
    sum = sum + (edge.from - edges[0].from);
  }
  return edges[0].from + sum * (1.0 / static_cast<double>(edges.size()));
}

/// Whether `ring` overlaps `polygon` or comes within `margin` of it.
bool touches(const Mesh& mesh, PolygonId polygon, const Ring& ring, double margin) {
  const std::span<const MeshEdge> edges = mesh.edges_of(polygon);
  if (mesh.nearest_in(polygon, ring[0]) == ring[0] || ring_contains(ring, edges[0].from)) {
    return true;
  }
  const Box reach = box_of(ring).grown(margin);
  for (std::size_t side = 0; side < edges.size(); ++side) {
    const std::array ends = {edges[side].from, edges[(side + 1) % edges.size()].from};
    for (std::size_t index = 0; index < ring.size() && reach.overlaps(box_of(ends)); ++index) {
      const Point next = ring[(index + 1) % ring.size()];
      if (squared_distance_between_segments(ends[0], ends[1], ring[index], next) <=
          margin * margin) {
        return true;
      }
    }
  }
  return false;
}

/// The polygons that `footprint`, whose box is `box`, stands on or touches.
std::vector<PolygonId> polygons_under(const Mesh& mesh, const ObstacleShape& footprint,
                                      const Box& box, const Job& job) {
  const double margin = 2 * mesh.tolerance();
  std::vector<PolygonId> found;
  mesh.tree().overlapping(box.grown(margin), [&](PolygonId polygon) {
    const double height = mesh.height_at({mesh.nearest_in(polygon, box.centre()), polygon});
    if (height >= footprint.bottom && height <= footprint.top &&
        std::ranges::any_of(footprint.rings, [&](const Ring& ring) {
          return touches(mesh, polygon, ring, margin);
        })) {
      found.push_back(polygon);
    }
    return !job.cancelled();
  });
  std::ranges::sort(found);
  return found;
}

/// Appends the polygons that share a vertex with `polygon`.
void add_surrounding(const Mesh& mesh, PolygonId polygon, std::vector<PolygonId>& found) {
  const MeshPolygon& record = mesh.polygons()[polygon];
  for (EdgeId first = record.first; first < record.end(); ++first) {
    for (const auto turn : {&MeshPolygon::before, &MeshPolygon::after}) {
      for (const MeshEdge* edge = &mesh.edges()[first];
           edge->neighbour != no_id && edge->neighbour != polygon;
           edge = &mesh.edges()[(mesh.polygons()[edge->neighbour].*turn)(edge->twin)]) {
        found.push_back(edge->neighbour);
      }
    }
  }
}

}  // namespace

ObstacleId Mesh::add_obstacle(const ObstacleShape& footprint, const Job& job) {
  const ObstacleId obstacle = next_obstacle_++;
  ++revision_;
  Box& box = obstacles_[obstacle];
  for (const Ring& ring : footprint.rings) {
    box.include(box_of(ring));
  }
  std::vector<PolygonId> touched = polygons_under(*this, footprint, box, job);
  if (touched.empty() || MeshPatch(*this, touched).rebuild(footprint.rings, obstacle, job)) {
    return obstacle;
  }
  // Floors that lie above one another are cut one polygon at a time. Cutting one may renumber its
  // neighbours, so each is found again by its middle and its floor.
  std::vector<std::pair<Point, Surface>> waiting;
  waiting.reserve(touched.size());
  for (const PolygonId polygon : touched) {
    waiting.emplace_back(middle_of(edges_of(polygon)), surfaces_[polygon]);
  }
  for (const auto& entry : waiting) {
    if (job.cancelled()) {
      break;
    }
    const Point middle = entry.first;
    PolygonId polygon = no_id;
    tree_.overlapping(Box{middle, middle}.grown(tolerance_), [&](PolygonId candidate) {
      if (surfaces_[candidate] == entry.second && nearest_in(candidate, middle) == middle) {
        polygon = std::min(polygon, candidate);
      }
      return true;
    });
    const auto holds_middle = [middle](const Ring& ring) { return ring_contains(ring, middle); };
    if (polygon != no_id && !MeshPatch(*this, {polygon}).rebuild(footprint.rings, obstacle, job) &&
        std::ranges::any_of(footprint.rings, holds_middle)) {
      surfaces_[polygon].obstacles.push_back(obstacle);
      MeshPatch(*this, {polygon}).refresh();
    }
  }
  return obstacle;
}

bool Mesh::remove_obstacle(ObstacleId obstacle) {
  const auto entry = obstacles_.extract(obstacle);
  if (entry.empty()) {
    return false;
  }
  ++revision_;
  std::vector<PolygonId> freed;
  tree_.overlapping(entry.mapped().grown(16 * tolerance_), [&](PolygonId polygon) {
    if (std::erase(surfaces_[polygon].obstacles, obstacle) > 0) {
      freed.push_back(polygon);
    }
    return true;
  });
  // With the polygons around them, the obstacle's vertices are inside the patch and can go.
  std::vector<PolygonId> around = freed;
  for (const PolygonId polygon : freed) {
    add_surrounding(*this, polygon, around);
  }
  if (!MeshPatch(*this, std::move(around)).rebuild()) {
    MeshPatch(*this, std::move(freed)).refresh();
  }
  return true;
}

}  // namespace cairnway
