#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/mesh/box_tree.hpp"
#include "cairnway/mesh/mesh_data.hpp"

namespace cairnway {

/// A position in `Mesh::polygons`. An edit may give the number to another polygon.
using PolygonId = std::uint32_t;
using EdgeId = std::uint32_t;
/// A position in `Mesh::corners`.
using CornerId = std::uint32_t;

/// What lies across an edge.
enum class Across : std::uint8_t {
  open,      ///< A walkable polygon.
  dead_end,  ///< Polygons that can be left only by coming back through this edge.
  shut,      ///< Nothing, or a polygon under an obstacle.
};

/// One side of a polygon, from `from` to the start of the next. The polygon is on its left.
struct MeshEdge {
  Point from;           ///< In the plane.
  EdgeId twin = no_id;  ///< The same side as `neighbour` has it, or `no_id` at the mesh's border.
  PolygonId neighbour = no_id;  ///< The polygon across it, walkable or not, or `no_id`.
  /// The corner at `from`, if there is one.
  CornerId corner = no_id;
  Across across = Across::shut;  ///< Whether a route can cross it.
  /// How many edges on the next one is that is `open`, or fewer. Most edges are not.
  std::uint16_t to_next_open = 1;
};

/// A convex polygon: `count` edges from `first` on, anticlockwise.
struct MeshPolygon {
  EdgeId first = 0;  ///< A position in `Mesh::edges`.
  /// 0 for a number that an edit has left unused.
  std::uint32_t count = 0;
  /// In a dead end, the edge that leads out.
  EdgeId exit = no_id;
  /// Polygons in different parts are apart even without obstacles. Links are not counted.
  std::uint32_t part = 0;
  AreaId area = 0;  ///< What its ground costs.
  /// Whether it is in use and no obstacle stands on it.
  bool walkable = false;
  bool has_links = false;  ///< Whether a link ends in it.

  /// One past its last edge.
  EdgeId end() const { return first + count; }
  ///@{
  /// Another of its edges, going round anticlockwise. `steps` is at most `count`.
  EdgeId after(EdgeId edge) const { return edge + 1 == end() ? first : edge + 1; }
  EdgeId ahead_of(EdgeId edge, std::uint32_t steps) const {
    return edge + steps - (edge + steps >= end() ? count : 0);
  }
  EdgeId before(EdgeId edge) const { return (edge == first ? end() : edge) - 1; }
  ///@}
};

/// A vertex where walls jut into the mesh, so that a shortest path can turn round it. The walkable
/// side runs anticlockwise from `ahead` to `behind`.
struct MeshCorner {
  Point at;      ///< In the plane.
  Point ahead;   ///< The unit vector along the wall that leaves it.
  Point behind;  ///< The unit vector back along the wall that arrives.
  ///@{
  /// The same if the mouths of the dead ends beside it are taken for walls.
  Point outer_ahead;
  Point outer_behind;
  ///@}
  ///@{
  /// The edges of those walls, and their polygons. `leaving` is `no_id` for an unused number.
  EdgeId leaving = no_id;
  EdgeId arriving = no_id;
  PolygonId leaving_polygon = no_id;
  PolygonId arriving_polygon = no_id;
  ///@}
};

/// A point and a polygon that holds it, which also says what floor it is on.
struct MeshPoint {
  Point at;  ///< In the plane. `MeshFrame` converts it to the mesh's own coordinates.
  PolygonId polygon = no_id;  ///< It is valid until the next edit.
};

/// One end of a link. End `2 * i` is the `from` of link `i`, and `2 * i + 1` is its `to`.
using LinkEnd = std::uint32_t;

/// What stands in the way: the union of `rings`. On a 3D level it blocks only floors whose height
/// is from `bottom` to `top`.
struct ObstacleShape {
  std::vector<Ring> rings;   ///< In the plane.
  double bottom = -endless;  ///< The lowest floor that it blocks.
  double top = endless;      ///< The highest floor that it blocks.
};

/// A navigation mesh: convex polygons in the plane, which on a 3D level may lie above one another.
/// It is read-only while it is searched. An edit renumbers only the polygons that it touches.
class Mesh {
 public:
  /// Checks `data`, which may come from an untrusted file, and makes it searchable.
  static Result<Mesh> assemble(MeshData data);
  /// What `assemble` would make this mesh from.
  MeshData data() const;

  /// By number, including those that are not `walkable`.
  std::span<const MeshPolygon> polygons() const { return polygons_; }
  /// By number. Edits leave some that belong to no polygon, so go through `edges_of`.
  std::span<const MeshEdge> edges() const { return edges_; }
  /// By number, including those that are unused.
  std::span<const MeshCorner> corners() const { return corners_; }
  /// Anticlockwise.
  std::span<const MeshEdge> edges_of(PolygonId polygon) const {
    return edges().subspan(polygons_[polygon].first, polygons_[polygon].count);
  }
  /// The kinds of ground, and of link.
  std::span<const Area> areas() const { return areas_; }
  /// Converts between the plane, which these members work in, and the mesh's own coordinates.
  const MeshFrame& frame() const { return frame_; }
  /// All zeros, unless it is a 3D level.
  const BakedAgent& agent() const { return agent_; }
  /// Finds polygons by place, including those under obstacles.
  const BoxTree& tree() const { return tree_; }
  /// In the plane, including the ground under obstacles.
  Box bounds() const { return tree_.bounds(); }
  /// Points that are closer than this count as the same.
  double tolerance() const { return tolerance_; }
  /// The number of polygons that are in use and under no obstacle.
  std::size_t walkable_count() const { return walkable_count_; }
  /// The memory of the polygons, their tree and their floors.
  std::size_t bytes() const;

  /// The height of the floor under a point. It is 0 on a flat mesh.
  double height_at(MeshPoint point) const;
  /// The smallest box around `polygon`.
  Box box_of_polygon(PolygonId polygon) const;
  /// The point of `polygon` that is nearest to `point`.
  Point nearest_in(PolygonId polygon, Point point) const;

  /// As `set_links` was given them.
  std::span<const OffMeshLink> links() const { return links_; }
  /// Where a link's end is. Its polygon may be under an obstacle.
  MeshPoint link_end(LinkEnd end) const { return link_ends_[end]; }
  /// The link ends in a polygon.
  std::span<const LinkEnd> link_ends_in(PolygonId polygon) const {
    return polygons_[polygon].has_links ? ends_by_polygon_.find(polygon)->second
                                        : std::span<const LinkEnd>();
  }
  /// False if no route could join the two, whatever the obstacles.
  bool may_connect(PolygonId a, PolygonId b) const {
    return linked_part_[polygons_[a].part] == linked_part_[polygons_[b].part];
  }

  /// The number of changes since the mesh was made.
  std::uint64_t revision() const { return revision_; }
  /// Cuts `footprint` out of the polygons that it touches, and returns the obstacle's number. If
  /// the job is cancelled, only part of it may have been cut.
  ObstacleId add_obstacle(const ObstacleShape& footprint, const Job& job = {});
  /// Gives back the ground under an obstacle. False if there is none of that number.
  bool remove_obstacle(ObstacleId obstacle);
  /// The box of each obstacle that stands.
  const std::map<ObstacleId, Box>& obstacles() const { return obstacles_; }
  /// The number of the area called `name`, which is added with a cost of 1 if it is new.
  AreaId area_named(std::string_view name);
  /// Replaces the links. Each end goes to the polygon that is nearest to it.
  void set_links(std::vector<OffMeshLink> links);

 private:
  friend class MeshPatch;

  Mesh() = default;
  PolygonId add_polygon(std::span<const MeshDraft::Side> sides, Surface surface);
  void remove_polygon(PolygonId polygon);
  void add_faces(const MeshData& data, std::span<const std::uint32_t> face_of);
  void classify_edges(PolygonId polygon);
  /// Records the corner at the start of `edge`, if there is one and it is not yet known.
  void find_corner(PolygonId polygon, EdgeId edge);
  void find_outer_walls(MeshCorner& corner) const;
  void write_corner(const MeshCorner& corner, CornerId number);
  void forget_corner(EdgeId edge);
  void label_parts();
  void find_dead_ends();
  void open_dead_end(PolygonId polygon);
  void attach(LinkEnd end);

  std::vector<MeshPolygon> polygons_;
  std::vector<MeshEdge> edges_;
  std::vector<MeshCorner> corners_;
  /// The surface of each polygon, apart from what searches read.
  std::vector<Surface> surfaces_;
  std::vector<Area> areas_;
  std::vector<Floor> floors_;
  MeshFrame frame_;
  BakedAgent agent_;
  BoxTree tree_;
  double tolerance_ = 0;
  std::size_t walkable_count_ = 0;

  std::vector<OffMeshLink> links_;
  std::vector<MeshPoint> link_ends_;
  std::map<PolygonId, std::vector<LinkEnd>> ends_by_polygon_;
  /// For each part, the least part that links join it to.
  std::vector<std::uint32_t> linked_part_;

  std::uint64_t revision_ = 0;
  std::map<ObstacleId, Box> obstacles_;
  ObstacleId next_obstacle_ = 1;
  std::vector<PolygonId> unused_polygons_;
  std::vector<CornerId> unused_corners_;
  /// The first edges of unused runs, by their length.
  std::vector<std::vector<EdgeId>> unused_edges_;
};

}  // namespace cairnway
