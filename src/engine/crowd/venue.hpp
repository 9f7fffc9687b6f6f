#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "cairnway/engine/crowd.hpp"
#include "motion/crowd/walker.hpp"

namespace cairnway::crowds {

/// A search for one agent's route, which may take several steps.
struct Errand {
  AgentId agent = 0;
  MeshPoint start;
  Spot goal;
  double radius = 0;
  /// The nodes that it has expanded so far.
  std::uint64_t expanded = 0;
};

/// A flow field in the making. It lasts until the map is edited, and so does the field.
class Flood {
 public:
  virtual ~Flood() = default;

  /// Expands at most `budget` nodes. Null until the field is whole.
  virtual std::unique_ptr<Flow> advance(std::uint64_t budget) = 0;
  virtual std::uint64_t expanded() const = 0;
};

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
  /// Sets up the search for the route to the errand's goal, or to as near to it as there is one.
  virtual void begin_plan(const Errand& errand) = 0;
  /// Goes on with it, and says whether it is done. `plan` is empty, and gets the work of this call.
  virtual bool advance_plan(const Errand& errand, std::uint64_t budget, const Job& job,
                            Plan& plan) = 0;
  /// The cells of a flow field; 0 if it cannot have any, and `begin_flood` is null.
  virtual std::uint64_t flow_cells() const { return 0; }
  virtual std::unique_ptr<Flood> begin_flood(Point /*goal*/) const { return nullptr; }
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
  virtual Spot to_plane(Position position) const { return frame().to_plane(position); }
  virtual Position from_plane(Spot spot) const { return frame().from_plane(spot); }
  virtual double default_radius() const { return 0.4; }
  /// Refuses an agent that is too wide for the routes of this map.
  virtual Result<> check_width(double radius) const = 0;
  /// Whether `closest` serves a goal that was refused with this status, as it does for a path.
  virtual bool can_approach(Status refusal) const { return refusal == Status::goal_blocked; }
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
