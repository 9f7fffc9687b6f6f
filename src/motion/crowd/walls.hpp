#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "motion/crowd/avoidance.hpp"
#include "motion/crowd/ground.hpp"

namespace cairnway::crowds {

/// The straight lines that fence an agent off from the walls that it could reach in one step. Every
/// wall lies behind one of them, so no move that respects them touches a wall.
class Fence {
 public:
  /// A line that is `gap` from the agent's edge, in the direction of a unit vector.
  struct Line {
    Point towards;
    double gap = 0;
  };

  /// No wall is within `stride`.
  void clear(double stride) {
    count_ = 0;
    stride_ = stride;
  }
  /// Returns the gap to the nearest of `walls`.
  double build(std::span<const WallSegment> walls, Point centre, double radius, double stride);

  std::span<const Line> lines() const { return {lines_.data(), count_}; }
  /// The longest safe move, which is shorter than was asked for if the lines ran out.
  double stride() const { return stride_; }
  /// `move`, with whatever rounding took it across a line taken out.
  Point confine(Point move) const;

 private:
  bool hides(const WallSegment& wall, Point centre, double radius) const;

  std::array<Line, most_walls> lines_;
  std::size_t count_ = 0;
  double stride_ = 0;
};

/// A place near `point` where a disc touches no wall, if a few pushes find one.
std::optional<MeshPoint> pushed_clear(const Ground& ground, MeshPoint point, double radius,
                                      GroundScratch& scratch);

}  // namespace cairnway::crowds
