#include "support/reference_plane.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace cairnway::testing {
namespace {

constexpr double hair = 1e-8;
constexpr double none = std::numeric_limits<double>::infinity();

Point direction(int step, int steps) {
  const double angle = 2 * std::numbers::pi * step / steps;
  return {std::cos(angle), std::sin(angle)};
}

/// By gift wrapping.
Block hull_of(const std::vector<Point>& points) {
  Block hull = {
      std::ranges::min(points, {}, [](Point point) { return std::pair(point.x, point.y); })};
  while (hull.size() <= points.size()) {
    Point next = hull.back();
    for (const Point point : points) {
      const double side = cross(next - hull.back(), point - hull.back());
      if (side < -1e-13 ||
          (side <= 1e-13 && distance(hull.back(), point) > distance(hull.back(), next))) {
        next = point;
      }
    }
    if (next == hull.front()) {
      break;
    }
    hull.push_back(next);
  }
  return hull;
}

Block swollen(Block block, double amount) {
  Point middle;
  for (const Point corner : block) {
    middle = middle + corner * (1.0 / static_cast<double>(block.size()));
  }
  for (Point& corner : block) {
    corner = corner + (corner - middle) * amount;
  }
  return block;
}

bool enters(const Block& block, Point from, Point to) {
  double first = 0;
  double last = 1;
  for (std::size_t index = 0; index < block.size() && first < last; ++index) {
    const Point side = block[(index + 1) % block.size()] - block[index];
    const double depth_from = cross(side, from - block[index]);
    const double depth_to = cross(side, to - block[index]);
    if (depth_from <= 0 && depth_to <= 0) {
      return false;
    }
    if (depth_from < 0) {
      first = std::max(first, depth_from / (depth_from - depth_to));
    } else if (depth_to < 0) {
      last = std::min(last, depth_from / (depth_from - depth_to));
    }
  }
  return first < last;
}

double gap_to_segment(Point point, Point from, Point to) {
  const double along = from == to ? 0 : dot(point - from, to - from) / dot(to - from, to - from);
  return distance(point, from + (to - from) * std::clamp(along, 0.0, 1.0));
}

}  // namespace

double Yard::clearance(Point from, Point to) const {
  double least =
      std::min({from.x, from.y, to.x, to.y, side - std::max({from.x, from.y, to.x, to.y})});
  for (const Block& block : blocks) {
    if (enters(swollen(block, -hair), from, to)) {
      return -1;
    }
    for (std::size_t index = 0; index < block.size(); ++index) {
      const Point next = block[(index + 1) % block.size()];
      least = std::min({least, gap_to_segment(block[index], from, to),
                        gap_to_segment(from, block[index], next),
                        gap_to_segment(to, block[index], next)});
    }
  }
  return least;
}

Block random_block(Random& random, double side, bool whole) {
  const auto number = [&](double limit) {
    return whole ? std::floor(random.fraction() * limit) : random.fraction() * limit;
  };
  while (true) {
    const Point corner{number(side) - 1, number(side) - 1};
    if (random.below(2) == 0) {
      const Point size{1 + number(4), 1 + number(4)};
      return {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}};
    }
    std::vector<Point> points(4);
    for (Point& point : points) {
      point = corner + Point{number(6), number(6)};
    }
    if (Block block = hull_of(points); block.size() >= 3) {
      return block;
    }
  }
}

ReferencePlane::ReferencePlane(const Yard& yard, double margin, double border_margin)
    : low_(border_margin), high_(yard.side - border_margin) {
  std::vector<Point> candidates;
  for (Block block : yard.blocks) {
    if (margin > 0) {
      std::vector<Point> points;
      points.reserve(24 * block.size());
      for (std::size_t index = 0; index < 24 * block.size(); ++index) {
        points.push_back(block[index / 24] + direction(static_cast<int>(index), 24) * margin);
      }
      block = hull_of(points);
    }
    blocks_.push_back(swollen(block, hair));
    const Block outer = swollen(block, 2 * hair);
    candidates.insert(candidates.end(), outer.begin(), outer.end());
  }
  std::ranges::copy_if(candidates, std::back_inserter(corners_),
                       [&](Point point) { return is_free(point); });
  sees_.assign(corners_.size(), std::vector<bool>(corners_.size()));
  for (std::size_t first = 0; first < corners_.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      sees_[first][second] = sees_[second][first] = is_clear(corners_[first], corners_[second]);
    }
  }
}

bool ReferencePlane::is_free(Point point) const {
  return std::min(point.x, point.y) > low_ && std::max(point.x, point.y) < high_ &&
         is_clear(point, point);
}

bool ReferencePlane::is_clear(Point from, Point to) const {
  return std::ranges::none_of(blocks_, [&](const Block& block) { return enters(block, from, to); });
}

std::vector<Point> ReferencePlane::footholds(Point point) const {
  if (is_free(point)) {
    return {point};
  }
  // One point of each free wedge around it.
  constexpr int steps = 720;
  std::vector<Point> found;
  for (int step = 0; step < steps; ++step) {
    const Point near = point + direction(step, steps) * 1e-4;
    if (is_free(near) && (found.empty() || !is_clear(found.back(), near))) {
      found.push_back(near);
    }
  }
  return found;
}

std::optional<double> ReferencePlane::shortest(Point start, Point goal) const {
  const std::vector<Point> goals = footholds(goal);
  double best = none;
  std::vector<double> lengths(corners_.size(), none);
  const auto try_goals = [&](Point from, double so_far) {
    for (const Point to : goals) {
      if (so_far + distance(from, to) < best && is_clear(from, to)) {
        best = so_far + distance(from, to);
      }
    }
  };
  for (const Point from : footholds(start)) {
    try_goals(from, 0);
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
      if (is_clear(from, corners_[corner])) {
        lengths[corner] = std::min(lengths[corner], distance(from, corners_[corner]));
      }
    }
  }
  std::vector<double> open = lengths;
  while (!open.empty() && std::ranges::min(open) < best) {
    const auto corner = static_cast<std::size_t>(std::ranges::min_element(open) - open.begin());
    open[corner] = none;
    try_goals(corners_[corner], lengths[corner]);
    for (std::size_t next = 0; next < corners_.size(); ++next) {
      const double through = lengths[corner] + distance(corners_[corner], corners_[next]);
      if (sees_[corner][next] && through < lengths[next]) {
        open[next] = lengths[next] = through;
      }
    }
  }
  return best < none ? std::optional(best) : std::nullopt;
}

}  // namespace cairnway::testing
