#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// The multiplier of each area for one kind of agent; an infinite one is a wall. Empty means that
/// every area is open and costs 1.
using AreaCosts = std::span<const double>;

/// The multiplier of `area`.
inline double cost_of(AreaCosts costs, AreaId area) {
  return costs.empty() ? 1 : costs[area];
}
/// Whether an agent can be in `polygon`.
inline bool is_open(const MeshPolygon& polygon, AreaCosts costs) {
  return polygon.walkable && cost_of(costs, polygon.area) != endless;
}
/// Whether an agent can step across `edge`.
inline bool is_open(const Mesh& mesh, const MeshEdge& edge, AreaCosts costs) {
  return edge.across != Across::shut &&
         (costs.empty() || costs[mesh.polygons()[edge.neighbour].area] != endless);
}

/// A set of numbers that is emptied in constant time.
class Marks {
 public:
  /// Empties it, and makes room for numbers below `size`.
  void reset(std::size_t size) {
    if (++stamp_ == 0) {
      stamps_.clear();
      stamp_ = 1;
    }
    if (stamps_.size() < size) {
      stamps_.resize(size + size / 4);
    }
  }
  /// Whether it has been added since `reset`, which must have made room for it.
  bool has(std::uint32_t number) const { return stamps_[number] == stamp_; }
  /// False if it was there already.
  bool add(std::uint32_t number) {
    const bool is_new = !has(number);
    stamps_[number] = stamp_;
    return is_new;
  }

 private:
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 0;
};

/// A piece of wall. The walkable side is on the left, looking from `from` to `to`.
struct WallSegment {
  Point from;  ///< In the plane.
  Point to;    ///< In the plane.
};

/// How far a straight walk got.
struct RayEnd {
  /// The target, or the point where a wall stopped it.
  MeshPoint point;
  double fraction = 0;  ///< The share of the way that was covered, from 0 to 1.
  double cost = 0;      ///< Of that share, by the areas that it crossed.
  /// The wall that stopped it, if one did.
  std::optional<WallSegment> wall;
};

/// The nearest point within `reach` of `spot` on a polygon that `accept` agrees to. On a 3D level
/// the difference in height counts too.
std::optional<MeshPoint> nearest_point(const Mesh& mesh, Spot spot, double reach,
                                       FunctionRef<bool(PolygonId)> accept);

/// Lists every open polygon of a flat mesh that holds `point`: several, on an edge or a vertex.
void locate(const Mesh& mesh, Point point, AreaCosts costs, std::vector<PolygonId>& holders);

/// Queries that look only at the polygons around a point. It keeps its scratch memory between calls
/// and serves one thread at a time, on any mesh.
class MeshProbe {
 public:
  /// The open polygons that can be reached from `from` without going farther than `range` from the
  /// segment between it and `to`. Like all of its lists, this lasts until the next call.
  std::span<const PolygonId> polygons_near(const Mesh& mesh, MeshPoint from, Point to, double range,
                                           AreaCosts costs = {});
  /// The walls of those polygons that are within `range` of the segment.
  std::span<const WallSegment> walls_near(const Mesh& mesh, MeshPoint from, Point to, double range,
                                          AreaCosts costs = {});
  /// The same around a single point.
  std::span<const WallSegment> walls_near(const Mesh& mesh, MeshPoint point, double range,
                                          AreaCosts costs = {}) {
    return walls_near(mesh, point, point.at, range, costs);
  }
  /// Whether a disc can move straight from `from` to `to`. It may touch walls.
  bool is_clear(const Mesh& mesh, MeshPoint from, Point to, double radius, AreaCosts costs = {});

  /// Walks straight towards `to`, which may graze walls, and stops at the first that is in the way.
  RayEnd cast_ray(const Mesh& mesh, MeshPoint from, Point to, AreaCosts costs = {});
  /// The same for a disc, which stops where it touches a wall.
  RayEnd cast_disc(const Mesh& mesh, MeshPoint from, Point to, double radius, AreaCosts costs = {});
  /// Moves towards `to`, sliding along the walls that are in the way. It never leaves the mesh.
  MeshPoint slide(const Mesh& mesh, MeshPoint from, Point to, double radius = 0,
                  AreaCosts costs = {});
  /// Pushes a disc out of the walls that it overlaps. Nothing if it finds no room nearby.
  std::optional<MeshPoint> push_clear(const Mesh& mesh, MeshPoint point, double radius,
                                      AreaCosts costs = {});

 private:
  /// Fills both lists. With `stop_at_wall`, it ends at the first wall.
  void flood(const Mesh& mesh, MeshPoint from, Point to, double range, AreaCosts costs,
             bool stop_at_wall);

  Marks seen_;
  std::vector<PolygonId> polygons_;
  std::vector<WallSegment> walls_;
};

/// By how much a disc of `radius` may overlap a wall and still count as touching it.
inline double touch_slack(const Mesh& mesh, double radius) {
  return 4 * mesh.tolerance() + radius * 1e-9;
}

}  // namespace cairnway
