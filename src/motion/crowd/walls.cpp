#include "motion/crowd/walls.hpp"

#include <algorithm>
#include <cmath>

namespace cairnway::crowds {
namespace {

/// Differences of less than this share of a radius or a stride are rounding.
constexpr double rounding = 1e-8;

Fence::Line line_before(const WallSegment& wall, Point centre, double radius) {
  const Point offset = nearest_on_segment(centre, wall.from, wall.to) - centre;
  const double away = length(offset);
  const Point towards =
      away > radius * 1e-3 ? offset * (1 / away) : left_of(unit(wall.from - wall.to));
  return {towards, away - radius};
}

/// The nearest of the walls that `counts`, if one is within `range`.
template <class Counts>
const WallSegment* nearest_wall(std::span<const WallSegment> walls, Point centre, double range,
                                Counts counts) {
  const WallSegment* nearest = nullptr;
  double least = range * range;
  for (const WallSegment& wall : walls) {
    if (counts(wall)) {
      if (const double squared = squared_distance_to_segment(centre, wall.from, wall.to);
          squared < least) {
        least = squared;
        nearest = &wall;
      }
    }
  }
  return nearest;
}

}  // namespace

bool Fence::hides(const WallSegment& wall, Point centre, double radius) const {
  return std::ranges::any_of(lines(), [&](const Line& line) {
    const double depth =
        std::min(dot(wall.from - centre, line.towards), dot(wall.to - centre, line.towards));
    return depth >= line.gap + radius * (1 - 100 * rounding);
  });
}

double Fence::build(std::span<const WallSegment> walls, Point centre, double radius,
                    double stride) {
  clear(stride);
  // Leaving out what a nearer line hides also keeps an agent from catching on the joints of a wall.
  const auto is_open = [&](const WallSegment& wall) { return !hides(wall, centre, radius); };
  double range = endless;
  double nearest_gap = endless;
  while (const WallSegment* wall = nearest_wall(walls, centre, range, is_open)) {
    const Line line = line_before(*wall, centre, radius);
    nearest_gap = std::min(nearest_gap, line.gap);
    if (line.gap >= stride || count_ == most_walls) {
      stride_ = std::clamp(line.gap, 0.0, stride);
      break;
    }
    lines_[count_++] = line;
    range = radius + stride;
  }
  // It keeps a hair's breadth from walls, and gives up a little more in a gap that it just fits.
  const bool is_wedged = count_ > 1 && dot(lines_[0].towards, lines_[1].towards) < -0.9 &&
                         lines_[0].gap + lines_[1].gap < 1e-3 * radius;
  for (Line& line : std::span(lines_).first(count_)) {
    line.gap += radius * rounding * (is_wedged ? 90 : -10);
  }
  return nearest_gap;
}

Point Fence::confine(Point move) const {
  for (const Line& line : lines()) {
    const double room = std::max(line.gap, -1e-3 * stride_);
    move = move - line.towards * std::max(dot(line.towards, move) - room, 0.0);
  }
  for (const Line& line : lines()) {
    const double room = std::max(line.gap, 0.0);
    if (const double approach = dot(line.towards, move); approach > room + rounding * stride_) {
      move = move * (room / approach);
    }
  }
  return move;
}

std::optional<MeshPoint> pushed_clear(const Ground& ground, MeshPoint point, double radius,
                                      GroundScratch& scratch) {
  constexpr int most_pushes = 32;
  for (int push = 0; push < most_pushes; ++push) {
    const WallSegment* wall =
        nearest_wall(ground.walls_near(point, radius, scratch), point.at, radius * (1 - rounding),
                     [](const WallSegment&) { return true; });
    if (wall == nullptr) {
      return point;
    }
    const Fence::Line line = line_before(*wall, point.at, radius);
    const auto pushed = ground.walk(point, point.at + line.towards * line.gap, scratch);
    if (!pushed) {
      break;
    }
    point = *pushed;
  }
  return std::nullopt;
}

}  // namespace cairnway::crowds
