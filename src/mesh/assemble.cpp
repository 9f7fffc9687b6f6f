#include <algorithm>
#include <cmath>
#include <map>

#include "cairnway/mesh/mesh.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

Result<> check_spot(Spot spot) {
  CAIRNWAY_TRY(check_point(spot.at));
  return check_point({spot.height, 0});
}

/// Checks everything but the polygons.
Result<> check_tables(const MeshData& data) {
  for (const Area& area : data.areas) {
    if (!(area.cost > 0 && area.cost <= max_coordinate)) {
      return Error{"the cost of " + quote(area.name) + " must be above 0 and at most " +
                   number_text(max_coordinate)};
    }
  }
  if (!data.floors.empty() && !data.frame.is_level()) {
    return Error{"a flat mesh has floors"};
  }
  if (data.frame.is_level() && !(data.agent.voxel_size > 0)) {
    return Error{"a 3D level has no voxel size"};
  }
  for (const Floor& floor : data.floors) {
    for (const auto& triangle : floor) {
      for (const Spot spot : triangle) {
        CAIRNWAY_TRY(check_spot(spot));
      }
    }
  }
  if (!std::ranges::is_sorted(data.obstacles) ||
      (!data.obstacles.empty() && data.obstacles.back() >= data.next_obstacle)) {
    return Error{"the mesh's obstacles are misnumbered"};
  }
  const auto is_known = [&](ObstacleId id) {
    return std::ranges::binary_search(data.obstacles, id);
  };
  for (const Surface& surface : data.surfaces) {
    const bool has_floor = surface.floor < data.floors.size();
    if (surface.area >= data.areas.size() || has_floor != (surface.floor != no_id) ||
        !std::ranges::all_of(surface.obstacles, is_known)) {
      return Error{"a surface of the mesh names an area, floor or obstacle that it lacks"};
    }
  }
  for (const OffMeshLink& link : data.links) {
    CAIRNWAY_TRY(check_spot(link.from));
    CAIRNWAY_TRY(check_spot(link.to));
    if (link.area >= data.areas.size() || !(link.cost >= 0 && link.cost < endless) ||
        data.draft.faces.empty()) {
      return Error{"the link at " + data.frame.describe(link.from.at) + " is not valid"};
    }
  }
  return {};
}

/// The face of each side, if the faces share the sides out among them.
Result<std::vector<std::uint32_t>> faces_of_sides(const MeshData& data) {
  const MeshDraft& draft = data.draft;
  std::vector<std::uint32_t> face_of;
  for (std::uint32_t index = 0; index < draft.faces.size(); ++index) {
    const MeshDraft::Face& face = draft.faces[index];
    if (face.first != face_of.size() || face.count < 3 ||
        face.count > draft.sides.size() - face.first || face.surface >= data.surfaces.size()) {
      return Error{"polygon " + std::to_string(index) + " of the mesh is not valid"};
    }
    face_of.resize(face_of.size() + face.count, index);
  }
  if (face_of.size() != draft.sides.size()) {
    return Error{"the mesh has sides that belong to no polygon"};
  }
  return face_of;
}

Result<> check_faces(const MeshData& data, std::span<const std::uint32_t> face_of,
                     double tolerance) {
  const auto& sides = data.draft.sides;
  for (const MeshDraft::Face& face : data.draft.faces) {
    // An edit may bend a side by the tolerance, and a later one may bend it again.
    if (!is_convex(std::span(sides).subspan(face.first, face.count), 16 * tolerance)) {
      return Error{"the polygon at " + data.frame.describe(sides[face.first].from) +
                   " is not convex and anticlockwise"};
    }
    for (std::uint32_t side = face.first; side < face.first + face.count; ++side) {
      const std::uint32_t twin = sides[side].twin;
      if (twin != no_id &&
          (twin >= sides.size() || sides[twin].twin != side || face_of[twin] == face_of[side] ||
           sides[twin].from != sides[face.after(side)].from)) {
        return Error{"the polygons at " + data.frame.describe(sides[side].from) +
                     " do not agree on the side that they share"};
      }
    }
  }
  return {};
}

/// Room for edits, so that the first of them does not copy a large array.
template <class Item>
void reserve_with_room(std::vector<Item>& items, std::size_t count) {
  items.reserve(count + count / 4 + 64);
}

}  // namespace

Result<Mesh> Mesh::assemble(MeshData data) {
  CAIRNWAY_TRY(check_tables(data));
  const auto face_of = faces_of_sides(data);
  CAIRNWAY_TRY(face_of);
  Box bounds;
  for (const MeshDraft::Side& side : data.draft.sides) {
    CAIRNWAY_TRY(check_point(side.from));
    bounds.include(side.from);
  }
  Mesh mesh;
  mesh.tolerance_ = tolerance_for(bounds);
  CAIRNWAY_TRY(check_faces(data, *face_of, mesh.tolerance_));

  mesh.areas_ = std::move(data.areas);
  mesh.floors_ = std::move(data.floors);
  mesh.frame_ = std::move(data.frame);
  mesh.agent_ = data.agent;
  mesh.next_obstacle_ = data.next_obstacle;
  for (const ObstacleId obstacle : data.obstacles) {
    mesh.obstacles_[obstacle] = {};
  }
  mesh.add_faces(data, *face_of);
  mesh.label_parts();
  mesh.find_dead_ends();
  for (PolygonId polygon = 0; polygon < mesh.polygons_.size(); ++polygon) {
    mesh.classify_edges(polygon);
  }
  for (PolygonId polygon = 0; polygon < mesh.polygons_.size(); ++polygon) {
    const MeshPolygon& record = mesh.polygons_[polygon];
    for (EdgeId edge = record.first; edge < record.end() && record.walkable; ++edge) {
      if (mesh.edges_[edge].across == Across::shut) {
        mesh.find_corner(polygon, edge);
      }
    }
  }
  reserve_with_room(mesh.corners_, mesh.corners_.size());
  mesh.set_links(std::move(data.links));
  mesh.revision_ = 0;
  return mesh;
}

void Mesh::add_faces(const MeshData& data, std::span<const std::uint32_t> face_of) {
  const MeshDraft& draft = data.draft;
  reserve_with_room(edges_, draft.sides.size());
  reserve_with_room(polygons_, draft.faces.size());
  reserve_with_room(surfaces_, draft.faces.size());
  std::vector<Box> boxes;
  for (const MeshDraft::Face& face : draft.faces) {
    const Surface& surface = data.surfaces[face.surface];
    const PolygonId polygon =
        add_polygon(std::span(draft.sides).subspan(face.first, face.count), surface);
    boxes.push_back(box_of_polygon(polygon));
    for (const ObstacleId obstacle : surface.obstacles) {
      obstacles_[obstacle].include(boxes.back());
    }
  }
  tree_ = BoxTree(boxes);
  for (EdgeId edge = 0; edge < edges_.size(); ++edge) {
    if (const EdgeId twin = draft.sides[edge].twin; twin != no_id) {
      edges_[edge].twin = twin;
      edges_[edge].neighbour = face_of[twin];
    }
  }
}

void Mesh::label_parts() {
  std::vector<bool> seen(polygons_.size());
  std::vector<PolygonId> pending;
  for (PolygonId seed = 0; seed < polygons_.size(); ++seed) {
    if (seen[seed]) {
      continue;
    }
    const auto part = static_cast<std::uint32_t>(linked_part_.size());
    linked_part_.push_back(part);
    seen[seed] = true;
    for (pending.push_back(seed); !pending.empty();) {
      const PolygonId polygon = pending.back();
      pending.pop_back();
      polygons_[polygon].part = part;
      for (const MeshEdge& edge : edges_of(polygon)) {
        if (edge.neighbour != no_id && !seen[edge.neighbour]) {
          seen[edge.neighbour] = true;
          pending.push_back(edge.neighbour);
        }
      }
    }
  }
}

// Peels off the polygons that have one neighbour left, until only cycles and what joins them
// remain.
void Mesh::find_dead_ends() {
  std::vector<std::uint32_t> ways(polygons_.size());
  std::vector<PolygonId> leaves;
  for (PolygonId polygon = 0; polygon < polygons_.size(); ++polygon) {
    for (const MeshEdge& edge : edges_of(polygon)) {
      ways[polygon] += edge.twin != no_id ? 1 : 0;
    }
    if (ways[polygon] == 1) {
      leaves.push_back(polygon);
    }
  }
  for (std::size_t next = 0; next < leaves.size(); ++next) {
    MeshPolygon& leaf = polygons_[leaves[next]];
    for (EdgeId edge = leaf.first; edge < leaf.end(); ++edge) {
      const PolygonId neighbour = edges_[edge].neighbour;
      if (neighbour != no_id && polygons_[neighbour].exit == no_id) {
        leaf.exit = edge;
        if (--ways[neighbour] == 1) {
          leaves.push_back(neighbour);
        }
      }
    }
  }
}

MeshData Mesh::data() const {
  MeshData data{.surfaces = {}, .areas = areas_, .floors = floors_, .links = links_};
  data.next_obstacle = next_obstacle_;
  data.frame = frame_;
  data.agent = agent_;
  for (const auto& [obstacle, box] : obstacles_) {
    data.obstacles.push_back(obstacle);
  }
  std::map<Surface, std::uint32_t> numbers;
  std::vector<std::uint32_t> side_of(edges_.size());
  for (PolygonId polygon = 0; polygon < polygons_.size(); ++polygon) {
    const MeshPolygon& record = polygons_[polygon];
    if (record.count == 0) {
      continue;
    }
    const auto [number, is_new] =
        numbers.try_emplace(surfaces_[polygon], static_cast<std::uint32_t>(numbers.size()));
    if (is_new) {
      data.surfaces.push_back(surfaces_[polygon]);
    }
    auto& sides = data.draft.sides;
    data.draft.faces.push_back(
        {static_cast<std::uint32_t>(sides.size()), record.count, number->second});
    for (EdgeId edge = record.first; edge < record.end(); ++edge) {
      side_of[edge] = static_cast<std::uint32_t>(sides.size());
      sides.push_back({edges_[edge].from, edges_[edge].twin});
    }
  }
  for (MeshDraft::Side& side : data.draft.sides) {
    side.twin = side.twin == no_id ? no_id : side_of[side.twin];
  }
  return data;
}

}  // namespace cairnway
