#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "motion/crowd/body.hpp"
#include "motion/crowd/ground.hpp"

namespace cairnway::crowds {

/// What an agent has been told to do.
enum class Order : std::uint8_t { stand, go_to_goal, follow_path, keep_velocity, be_obstacle };

/// How an agent finds its way to its target.
enum class Guide : std::uint8_t { none, route, flow };

/// Why an agent has to be given a free place before it moves. One that is `crammed` has found none
/// in a heap of others, and waits unseen.
enum class Entry : std::uint8_t { placed, added, carried, crammed };

/// How badly an agent needs a new plan.
enum class Need : std::uint8_t { none, routine, urgent };

/// A turn of a route.
struct Waypoint {
  Spot spot;
  /// 1 if a link leads from here to the next. It is a number so that routes are saved as arrays.
  double starts_link = 0;
};

/// The agents of one kind that have the same goal.
struct Gathering {
  std::uint32_t members = 0;
  std::uint32_t at_rest = 0;
  /// The mean of their squared radii.
  double squared_radius = 0;
  std::unique_ptr<Flow> flow;
};

/// The `best_distance` of an agent that has yet to set out.
inline constexpr float never_near = 1e15F;

/// All that is kept of one agent or moving obstacle.
struct Walker {
  MeshPoint place;
  /// Where it is heading now, and where its way ends.
  Spot aim;
  Point target;
  const Ground* ground = nullptr;
  /// Null unless it has a goal or a path.
  Gathering* gathering = nullptr;

  double radius = 0;
  /// Of the floor under it, on a 3D level.
  float height = 0;
  float speed = 0;
  float acceleration = 0;
  float priority = 0;
  float rank = 0;
  Vector velocity;
  Vector intent;
  Vector heading;
  float impatience = 0;
  float shove = 0;
  /// The diameters that it could have walked while it has stayed by its `anchor`.
  float stalled = 0;
  /// For how many more diameters it follows its `detour`: to give way, and to leave a dead end.
  float yielding = 0;
  float walk_out = 0;
  /// 0 unless it is a leader, whom the `Marshal` clears a way for. The lowest goes first.
  std::uint32_t seniority = 0;
  /// The gap to the farthest neighbour that it tracked, which bounds the next search.
  float farthest_gap = 0;
  /// No wall is nearer to its edge than this.
  float clearance = 0;
  /// The nearest that it has been to its target, and the diameters it could have walked since.
  float best_distance = 0;
  float waited = 0;

  std::uint32_t id = 0;
  Rest rest = Rest::none;
  Order order = Order::stand;
  Guide guide = Guide::none;
  Entry entry = Entry::added;
  Need need = Need::none;
  bool slows_down = true;
  bool accepts_closest = false;
  bool is_on_last_leg = false;
  /// It was at rest and has been pushed away.
  bool is_returning = false;
  /// It is walking round a group at rest, to where there is room nearer to its target.
  bool is_skirting = false;
  bool touches_wall = false;
  bool is_gliding = false;
  bool is_lost = false;
  bool is_at_link = false;
  /// Its target is only as near to its goal as it can get.
  bool falls_short = false;

  std::uint32_t next_waypoint = 0;
  std::vector<Waypoint> route;
  Point anchor;
  /// A velocity that it takes for a while in place of its own, as a share of its speed.
  Vector detour;
  /// The velocity that it has been told to keep.
  Point ordered_velocity;
  /// Agents that start on one spot take their places at once, but are seen to glide there: this is
  /// from the place to where it is seen.
  Point glide;
  double glide_speed = 0;

  /// Whether it moves without regard to others.
  bool is_fixed() const { return order == Order::be_obstacle || is_gliding; }
  bool has_target() const { return order == Order::go_to_goal || order == Order::follow_path; }
};

}  // namespace cairnway::crowds
