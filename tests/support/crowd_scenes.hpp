#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "cairnway/core/point.hpp"

namespace cairnway::testing {

/// One agent of a scene.
struct Traveller {
  Point start;
  Point goal;
  double radius = 0.4;
  double speed = 2;
};

/// Agents on rows of plain text.
struct CrowdScene {
  std::vector<std::string> rows;
  std::vector<Traveller> agents;
  /// The width of the narrowest gap that they all pass.
  double gap = std::numeric_limits<double>::infinity();
};

/// Agents on a circle, each bound for the opposite point.
CrowdScene circle_swap(std::size_t count);
/// Four square groups that cross each other, each agent keeping its place in its group.
CrowdScene crossing_groups(std::size_t count);
/// Two groups that swap rooms through a door `width` cells wide in a wall `depth` cells thick.
CrowdScene doorway(std::size_t count, int width, int depth = 1);
/// One group that goes through a gate to a single goal.
CrowdScene gathering(std::size_t count, int gate_width);
/// Agents spread over an open square, each bound for another's place.
CrowdScene milling(std::size_t count);
/// Agents of mixed sizes and speeds with their own goals, among scattered blocks.
CrowdScene scattered(std::size_t count, std::uint64_t seed);

/// Judges a crowd by its positions alone.
class CrowdReferee {
 public:
  /// Looks at where the agents are now, among the walls of `scene.rows`.
  void watch(const CrowdScene& scene, const std::vector<Point>& positions);

  /// The deepest overlap so far, as a share of the smaller agent's diameter.
  double deepest_overlap() const { return deepest_overlap_; }
  /// The farthest that any agent has been into a wall or off the map, in radii.
  double deepest_in_wall() const { return deepest_in_wall_; }

  /// How many agents are within a radius of their goal or, where n share one, in a circle round it
  /// that has three times their area.
  static std::size_t count_arrived(const CrowdScene& scene, const std::vector<Point>& positions);

 private:
  double deepest_overlap_ = 0;
  double deepest_in_wall_ = 0;
};

}  // namespace cairnway::testing
