#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "cairnway/engine/crowd.hpp"
#include "motion/crowd/walker.hpp"

namespace cairnway::crowds {

/// The answer to one search for a route.
struct Plan {
  /// From the start, and empty if the agent cannot move at all.
  std::vector<Waypoint> route;
  bool reaches_goal = false;
  std::uint64_t expanded = 0;
};

/// Ground on which routes can be planned.
class Country : public Ground {
 public:
  /// Takes in the map's edits.
  virtual Result<> catch_up() = 0;
  /// Where an agent that is told to be at `position` stands, if that is not in a wall. `role` is
  /// its name in messages, and `blocked` the status if it is.
  virtual Result<MeshPoint> locate(Position position, std::string_view role,
                                   Status blocked) const = 0;
  /// The route to `goal`, or to as near to it as there is one.
  virtual void plan(MeshPoint start, Spot goal, double radius, Plan& plan) = 0;
  /// The nodes that a flow field expands; 0 if it cannot have any.
  virtual std::uint64_t flow_cost() const { return 0; }
  /// Null if the goal is blocked. It lasts until the map is edited.
  virtual std::unique_ptr<Flow> make_flow(Point /*goal*/) const { return nullptr; }
};

/// What agents must have in common to share a `Country`.
struct Kind {
  std::vector<TerrainCost> terrain;
  /// On a grid, the side of the square of cells that holds the agent.
  std::int32_t size = 1;

  friend bool operator==(const Kind&, const Kind&) = default;
};

/// The map that a crowd is on.
class Venue {
 public:
  virtual ~Venue() = default;

  virtual std::uint64_t revision() const = 0;
  /// Tells apart maps that differ, whatever their revisions.
  virtual std::uint64_t fingerprint() const = 0;
  virtual Box bounds() const = 0;
  virtual const MeshFrame& frame() const = 0;
  /// All zeros unless it is a 3D level.
  virtual BakedAgent baked_agent() const { return {}; }
  /// Whether a saved place could be one of this map's.
  virtual bool holds(MeshPoint place) const = 0;
  /// The `Kind::size` of an agent.
  virtual std::int32_t size_of(double /*radius*/) const { return 1; }
  virtual std::unique_ptr<Country> country_for(const Kind& kind) const = 0;
};

Result<std::unique_ptr<Venue>> venue_of(const GridMap& map);
Result<std::unique_ptr<Venue>> venue_of(const MeshMap& map);

/// Refuses a position that is not finite, or that has a `z` which the map has no use for.
Result<> check_finite(const MeshFrame& frame, Position position, std::string_view role);

/// Mixes numbers into a fingerprint.
class Fingerprint {
 public:
  void add(double number);
  void add(Point point) {
    add(point.x);
    add(point.y);
  }
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace cairnway::crowds
