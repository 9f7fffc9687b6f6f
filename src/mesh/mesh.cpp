#include "cairnway/mesh/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cairnway/mesh/local.hpp"
#include "core/disjoint_sets.hpp"

namespace cairnway {
namespace {

/// Takes a number from `unused`, or else makes room for `count` new items and returns the first.
template <class Item>
std::uint32_t allocate(std::vector<Item>& items, std::vector<std::uint32_t>& unused,
                       std::size_t count = 1) {
  if (unused.empty()) {
    items.resize(items.size() + count);
    return static_cast<std::uint32_t>(items.size() - count);
  }
  const std::uint32_t number = unused.back();
  unused.pop_back();
  return number;
}

/// Whether a path might turn where the walkable side runs from `ahead` round to `behind`. A wall
/// that is straight, or nearly so, counts: then no rounding can hide what lies farther along it.
bool juts_out(Point ahead, Point behind, double tolerance) {
  const double longer = std::sqrt(std::max(dot(ahead, ahead), dot(behind, behind)));
  return cross(ahead, behind) < longer * (1e-9 * longer + 4 * tolerance);
}

}  // namespace

PolygonId Mesh::add_polygon(std::span<const MeshDraft::Side> sides, Surface surface) {
  const PolygonId polygon = allocate(polygons_, unused_polygons_);
  unused_edges_.resize(std::max(unused_edges_.size(), sides.size() + 1));
  const EdgeId first = allocate(edges_, unused_edges_[sides.size()], sides.size());
  for (std::size_t index = 0; index < sides.size(); ++index) {
    edges_[first + index] = {sides[index].from};
  }
  polygons_[polygon] = {.first = first,
                        .count = static_cast<std::uint32_t>(sides.size()),
                        .area = surface.area,
                        .walkable = surface.obstacles.empty()};
  walkable_count_ += polygons_[polygon].walkable ? 1 : 0;
  surfaces_.resize(polygons_.size());
  surfaces_[polygon] = std::move(surface);
  return polygon;
}

void Mesh::remove_polygon(PolygonId polygon) {
  const MeshPolygon record = std::exchange(polygons_[polygon], {});
  walkable_count_ -= record.walkable ? 1 : 0;
  unused_edges_[record.count].push_back(record.first);
  unused_polygons_.push_back(polygon);
  tree_.remove(polygon);
}

Box Mesh::box_of_polygon(PolygonId polygon) const {
  Box box;
  for (const MeshEdge& edge : edges_of(polygon)) {
    box.include(edge.from);
  }
  return box;
}

void Mesh::classify_edges(PolygonId polygon) {
  const auto edges = std::span(edges_).subspan(polygons_[polygon].first, polygons_[polygon].count);
  for (MeshEdge& edge : edges) {
    if (edge.neighbour == no_id || !polygons_[edge.neighbour].walkable) {
      edge.across = Across::shut;
    } else {
      edge.across = polygons_[edge.neighbour].exit == edge.twin ? Across::dead_end : Across::open;
    }
  }
  // Twice round, so that the last edges learn of the first.
  const std::size_t longest = std::min<std::size_t>(edges.size(), 0xffff);
  std::size_t gap = longest;
  for (int round = 0; round < 2; ++round) {
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
      edge->to_next_open = static_cast<std::uint16_t>(gap);
      gap = edge->across == Across::open ? 1 : std::min(gap + 1, longest);
    }
  }
}

void Mesh::open_dead_end(PolygonId polygon) {
  while (polygons_[polygon].exit != no_id) {
    const MeshEdge& exit = edges_[std::exchange(polygons_[polygon].exit, no_id)];
    classify_edges(exit.neighbour);
    for (const CornerId corner : {exit.corner, edges_[exit.twin].corner}) {
      if (corner != no_id) {
        find_outer_walls(corners_[corner]);
      }
    }
    polygon = exit.neighbour;
  }
}

void Mesh::find_corner(PolygonId polygon, EdgeId edge) {
  const EdgeId first = edge;
  while (edges_[edge].across != Across::shut) {
    polygon = edges_[edge].neighbour;
    edge = polygons_[polygon].after(edges_[edge].twin);
    if (edge == first) {
      return;
    }
  }
  if (edges_[edge].corner != no_id) {
    return;
  }
  MeshCorner corner{.at = edges_[edge].from, .leaving = edge, .leaving_polygon = polygon};
  const Point ahead = edges_[polygons_[polygon].after(edge)].from - corner.at;
  corner.arriving = polygons_[polygon].before(edge);
  while (edges_[corner.arriving].across != Across::shut) {
    polygon = edges_[corner.arriving].neighbour;
    corner.arriving = polygons_[polygon].before(edges_[corner.arriving].twin);
  }
  corner.arriving_polygon = polygon;
  const Point behind = edges_[corner.arriving].from - corner.at;
  if (juts_out(ahead, behind, tolerance_)) {
    corner.ahead = unit(ahead);
    corner.behind = unit(behind);
    find_outer_walls(corner);
    const CornerId number = allocate(corners_, unused_corners_);
    corners_[number] = corner;
    write_corner(corner, number);
  }
}

void Mesh::find_outer_walls(MeshCorner& corner) const {
  corner.outer_ahead = corner.ahead;
  const MeshPolygon* polygon = &polygons_[corner.leaving_polygon];
  for (EdgeId edge = polygon->before(corner.leaving);
       edge == polygon->exit && edge != corner.arriving;
       edge = polygon->before(edges_[edge].twin)) {
    corner.outer_ahead = unit(edges_[edge].from - corner.at);
    polygon = &polygons_[edges_[edge].neighbour];
  }
  corner.outer_behind = corner.behind;
  polygon = &polygons_[corner.arriving_polygon];
  for (EdgeId edge = polygon->after(corner.arriving);
       edge == polygon->exit && edge != corner.leaving; edge = polygon->after(edges_[edge].twin)) {
    corner.outer_behind = unit(edges_[edges_[edge].twin].from - corner.at);
    polygon = &polygons_[edges_[edge].neighbour];
  }
}

void Mesh::write_corner(const MeshCorner& corner, CornerId number) {
  PolygonId polygon = corner.leaving_polygon;
  for (EdgeId edge = corner.leaving;;) {
    edges_[edge].corner = number;
    const EdgeId arriving = polygons_[polygon].before(edge);
    if (arriving == corner.arriving) {
      return;
    }
    polygon = edges_[arriving].neighbour;
    edge = edges_[arriving].twin;
  }
}

void Mesh::forget_corner(EdgeId edge) {
  if (const CornerId number = edges_[edge].corner; number != no_id) {
    write_corner(std::exchange(corners_[number], {}), no_id);
    unused_corners_.push_back(number);
  }
}

double Mesh::height_at(MeshPoint point) const {
  const bool has_floor = !floors_.empty() && surfaces_[point.polygon].floor != no_id;
  return has_floor ? height_on(floors_[surfaces_[point.polygon].floor], point.at) : 0;
}

double height_on(std::span<const Floor::value_type> floor, Point at) {
  double height = 0;
  double best_depth = -endless;
  for (const auto& [a, b, c] : floor) {
    const double whole = cross(b.at - a.at, c.at - a.at);
    if (whole == 0) {
      continue;
    }
    const double share_b = cross(at - a.at, c.at - a.at) / whole;
    const double share_c = cross(b.at - a.at, at - a.at) / whole;
    // Rounding can leave a point just outside every triangle, so take the one it is deepest in.
    if (const double depth = std::min({share_b, share_c, 1 - share_b - share_c});
        depth > best_depth) {
      best_depth = depth;
      height = a.height + share_b * (b.height - a.height) + share_c * (c.height - a.height);
    }
    if (best_depth >= 0) {
      break;
    }
  }
  return height;
}

Point Mesh::nearest_in(PolygonId polygon, Point point) const {
  const std::span<const MeshEdge> edges = edges_of(polygon);
  bool is_inside = true;
  Point from = edges.back().from;
  for (const MeshEdge& edge : edges) {
    is_inside &= cross(edge.from - from, point - from) > 0;
    from = edge.from;
  }
  if (is_inside) {
    return point;
  }
  Point nearest = from;
  for (const MeshEdge& edge : edges) {
    const Point candidate = nearest_on_segment(point, from, edge.from);
    if (squared_distance(point, candidate) < squared_distance(point, nearest)) {
      nearest = candidate;
    }
    from = edge.from;
  }
  return squared_distance(point, nearest) <= tolerance_ * tolerance_ ? point : nearest;
}

AreaId Mesh::area_named(std::string_view name) {
  const auto area =
      static_cast<AreaId>(std::ranges::find(areas_, name, &Area::name) - areas_.begin());
  if (area == areas_.size()) {
    areas_.push_back({std::string(name)});
  }
  return area;
}

void Mesh::attach(LinkEnd end) {
  const Spot spot = end % 2 == 0 ? links_[end / 2].from : links_[end / 2].to;
  MeshPoint point = *nearest_point(*this, spot, endless, [](PolygonId) { return true; });
  if (!polygons_[point.polygon].walkable) {
    // An end on the very edge of an obstacle can still be used.
    const auto is_walkable = [this](PolygonId polygon) { return polygons_[polygon].walkable; };
    point = nearest_point(*this, {point.at, height_at(point)}, 2 * tolerance_, is_walkable)
                .value_or(point);
  }
  link_ends_[end] = point;
  ends_by_polygon_[point.polygon].push_back(end);
  polygons_[point.polygon].has_links = true;
  open_dead_end(point.polygon);
}

void Mesh::set_links(std::vector<OffMeshLink> links) {
  for (const auto& [polygon, ends] : ends_by_polygon_) {
    polygons_[polygon].has_links = false;
  }
  ends_by_polygon_.clear();
  links_ = std::move(links);
  link_ends_.resize(2 * links_.size());
  DisjointSets linked(linked_part_);
  const auto part_at = [this](LinkEnd end) { return polygons_[link_ends_[end].polygon].part; };
  for (LinkEnd end = 0; end < link_ends_.size(); end += 2) {
    attach(end);
    attach(end + 1);
    linked.unite(part_at(end), part_at(end + 1));
  }
  linked.flatten();
  ++revision_;
}

std::size_t Mesh::bytes() const {
  std::size_t total = tree_.bytes() + edges_.capacity() * sizeof(MeshEdge) +
                      polygons_.capacity() * (sizeof(MeshPolygon) + sizeof(Surface)) +
                      corners_.capacity() * sizeof(MeshCorner);
  for (const Floor& floor : floors_) {
    total += floor.capacity() * sizeof(Floor::value_type);
  }
  return total;
}

}  // namespace cairnway
