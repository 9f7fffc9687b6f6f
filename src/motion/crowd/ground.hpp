#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cairnway/mesh/local.hpp"

namespace cairnway::crowds {

/// One thread's memory for questions about the ground.
struct GroundScratch {
  MeshProbe probe;
  std::vector<WallSegment> walls;
};

/// A grid or a mesh as one kind of agent walks on it. Any number of threads may ask it at once. On
/// a grid, a `MeshPoint` has no polygon.
class Ground {
 public:
  virtual ~Ground() = default;

  /// The distance that an agent's centre keeps from walls.
  virtual double wall_distance(double radius) const { return radius; }
  /// At least the walls within `range`. The list lasts until `scratch` is used again.
  virtual std::span<const WallSegment> walls_near(MeshPoint point, double range,
                                                  GroundScratch& scratch) const = 0;
  /// Where a straight walk ends, unless a wall is in its way.
  virtual std::optional<MeshPoint> walk(MeshPoint from, Point to, GroundScratch& scratch) const = 0;
  /// The same for a short walk that is known to be clear.
  virtual MeshPoint moved(MeshPoint from, Point to, GroundScratch& scratch) const = 0;
  /// Whether a disc can go straight from one point to the other without touching a wall.
  virtual bool is_clear(MeshPoint from, Point to, double radius, GroundScratch& scratch) const = 0;
  /// Whether an agent that heads for `to` gets there, perhaps brushing corners on its way.
  virtual bool leads_to(MeshPoint from, Spot to, GroundScratch& scratch) const = 0;
  /// Whether heading straight for `to` has room to spare, and is no dearer than going by `via`.
  virtual bool is_shortcut(MeshPoint from, Point via, Spot to, double radius,
                           GroundScratch& scratch) const = 0;
  /// The nearest point that is not in a wall, if any is within `reach`.
  virtual std::optional<MeshPoint> nearest(Spot spot, double reach) const = 0;
  /// The height of the floor, which is 0 except on a 3D level.
  virtual double height_at(MeshPoint /*point*/) const { return 0; }
};

/// The way to one goal from everywhere.
class Flow {
 public:
  /// Where to head for now.
  struct Aim {
    Point at;
    bool is_goal = false;
    /// Where the link leads that starts there, if one does.
    std::optional<Point> link_end;
  };

  virtual ~Flow() = default;
  /// Nothing if the goal cannot be reached from `point`.
  virtual std::optional<Aim> aim_from(Point point, double radius) const = 0;
};

}  // namespace cairnway::crowds
