#include "cairnway/io/geography.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace cairnway {
namespace {

/// Taylor's series, after halving the angle until few terms reach full precision.
double arc_tangent(double tangent) {
  double scale = 1;
  while (tangent > 0.1) {
    tangent /= 1 + std::sqrt(1 + tangent * tangent);
    scale *= 2;
  }
  double sum = 0;
  for (int power = 17; power > 0; power -= 2) {
    sum = 1.0 / power - tangent * tangent * sum;
  }
  return scale * tangent * sum;
}

double squared(double value) {
  return value * value;
}

double squared_distance(const std::array<double, 3>& a, const std::array<double, 3>& b) {
  return squared(a[0] - b[0]) + squared(a[1] - b[1]) + squared(a[2] - b[2]);
}

}  // namespace

Point unit_vector(double degrees) {
  degrees = std::fmod(degrees, 360);
  const double quarters = std::round(degrees / 90);
  const double angle = (degrees - 90 * quarters) * (std::numbers::pi / 180);
  double cosine = 1;
  double sine = 1;
  for (int power = 18; power > 0; power -= 2) {
    cosine = 1 - cosine * angle * angle / (power * (power - 1));
    sine = 1 - sine * angle * angle / (power * (power + 1));
  }
  Point vector{cosine, sine * angle};
  for (int turns = 0; turns < quarters + 4; ++turns) {
    vector = {-vector.y, vector.x};
  }
  return vector;
}

bool is_on_globe(Point point) {
  return point.x >= -180 && point.x <= 360 && std::abs(point.y) <= 90;
}

// The haversine formula.
double great_circle_distance(Point a, Point b) {
  const double across = unit_vector(a.y).x * unit_vector(b.y).x;
  const double haversine =
      squared(unit_vector((b.y - a.y) / 2).y) + across * squared(unit_vector((b.x - a.x) / 2).y);
  const double share = std::clamp(haversine, 0.0, 1.0);
  return 4 * earth_radius * arc_tangent(std::sqrt(share) / (1 + std::sqrt(1 - share)));
}

struct NearestPoint::Best {
  Position target;
  double squared_distance = std::numeric_limits<double>::infinity();
  std::optional<std::size_t> index;
};

NearestPoint::NearestPoint(std::span<const Point> points, bool geographic)
    : geographic_(geographic) {
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (!std::isfinite(points[index].x + points[index].y)) {
      continue;
    }
    const Position position = position_of(points[index]);
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      low_[axis] = entries_.empty() ? position[axis] : std::min(low_[axis], position[axis]);
      high_[axis] = entries_.empty() ? position[axis] : std::max(high_[axis], position[axis]);
    }
    entries_.push_back({position, index});
  }
  build(entries_, 0);
}

// On the globe, the nearest point along the surface is also the nearest through the Earth.
NearestPoint::Position NearestPoint::position_of(Point point) const {
  if (!geographic_) {
    return {point.x, point.y, 0};
  }
  const Point longitude = unit_vector(point.x);
  const Point latitude = unit_vector(point.y);
  return {longitude.x * latitude.x, longitude.y * latitude.x, latitude.y};
}

void NearestPoint::build(std::span<Entry> entries, std::size_t axis) {
  if (entries.size() < 2) {
    return;
  }
  const std::size_t middle = entries.size() / 2;
  std::nth_element(
      entries.begin(), entries.begin() + middle, entries.end(),
      [axis](const Entry& a, const Entry& b) { return a.position[axis] < b.position[axis]; });
  build(entries.first(middle), axis_after(axis));
  build(entries.subspan(middle + 1), axis_after(axis));
}

void NearestPoint::search(std::span<const Entry> entries, std::size_t axis, Best& best) const {
  if (entries.empty()) {
    return;
  }
  const std::size_t middle = entries.size() / 2;
  const Entry& entry = entries[middle];
  const double gap = squared_distance(entry.position, best.target);
  if (gap < best.squared_distance || (gap == best.squared_distance && entry.index < best.index)) {
    best.squared_distance = gap;
    best.index = entry.index;
  }
  const double offset = best.target[axis] - entry.position[axis];
  const auto below = entries.first(middle);
  const auto above = entries.subspan(middle + 1);
  search(offset < 0 ? below : above, axis_after(axis), best);
  if (squared(offset) <= best.squared_distance) {
    search(offset < 0 ? above : below, axis_after(axis), best);
  }
}

std::optional<std::size_t> NearestPoint::find(Point point) const {
  Best best{position_of(point)};
  search(entries_, 0, best);
  return best.index;
}

bool NearestPoint::is_far_outside(Point point) const {
  const Position position = position_of(point);
  Position nearest{};
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    nearest[axis] = std::clamp(position[axis], low_[axis], high_[axis]);
  }
  return !(squared_distance(position, nearest) <= squared_distance(low_, high_));
}

}  // namespace cairnway
