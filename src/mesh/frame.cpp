#include "cairnway/mesh/frame.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace cairnway {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
/// Shapes within twice this many degrees share a chart, and points beyond it are on none of them.
constexpr double chart_margin = 0.25;

/// By its series, because the platform's own differs from one to the next in the last digit.
double cosine_of_latitude(double degrees) {
  const double angle = std::clamp(degrees, -90.0, 90.0) * radians_per_degree;
  double sum = 1;
  for (int power = 22; power > 0; power -= 2) {
    sum = 1 - sum * angle * angle / (power * (power - 1));
  }
  return std::max(sum, 1e-9);
}

/// The metres in a degree of longitude and of latitude, on the WGS 84 ellipsoid.
Point metres_per_degree_at(double latitude) {
  constexpr double equatorial_radius = 6378137;
  constexpr double squared_eccentricity = 6.69437999014e-3;
  const double cosine = cosine_of_latitude(latitude);
  const double flattening = 1 - squared_eccentricity * (1 - cosine * cosine);
  const double normal_radius = equatorial_radius / std::sqrt(flattening);
  return Point{cosine, (1 - squared_eccentricity) / flattening} *
         (normal_radius * radians_per_degree);
}

/// Simpson's rule along a line that is straight in longitude and latitude.
double metres_between(Point a, Point b) {
  const Point span = b - a;
  const int steps = 2 + 2 * static_cast<int>(std::min(std::abs(span.y), 180.0));
  double sum = 0;
  for (int step = 0; step <= steps; ++step) {
    const Point scale = metres_per_degree_at(a.y + span.y * step / steps);
    const int weight = step == 0 || step == steps ? 1 : 2 + 2 * (step % 2);
    sum += weight * length({span.x * scale.x, span.y * scale.y});
  }
  return sum / (3 * steps);
}

/// Unites boxes until none is near another. Ties keep their order, since a saved mesh's place in
/// the plane depends on it.
std::vector<Box> group_boxes(std::vector<Box> boxes) {
  for (std::size_t before = 0; before != boxes.size();) {
    before = boxes.size();
    std::vector<std::pair<double, std::uint32_t>> from_west(boxes.size());
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
      from_west[index] = {boxes[index].low.x, index};
    }
    std::ranges::sort(from_west);
    std::vector<Box> groups;
    std::vector<std::size_t> active;
    for (const auto& [west, index] : from_west) {
      const Box& box = boxes[index];
      const Box reach = box.grown(2 * chart_margin);
      std::erase_if(active, [&](std::size_t group) { return groups[group].high.x < reach.low.x; });
      const auto near = std::ranges::find_if(
          active, [&](std::size_t group) { return groups[group].overlaps(reach); });
      if (near != active.end()) {
        groups[*near].include(box);
      } else {
        active.push_back(groups.size());
        groups.push_back(box);
      }
    }
    boxes = std::move(groups);
  }
  return boxes;
}

}  // namespace

MeshFrame::MeshFrame(MeshCoordinates coordinates, std::span<const Box> shapes)
    : coordinates_(coordinates) {
  if (coordinates != MeshCoordinates::geographic) {
    return;
  }
  for (const Box& group : group_boxes({shapes.begin(), shapes.end()})) {
    const Point scale = metres_per_degree_at(group.centre().y);
    const double half_width = (group.size().x / 2 + 2 * chart_margin) * scale.x;
    const double offset = charts_.empty() ? 0 : charts_.back().end + half_width;
    charts_.push_back({group, scale, offset, offset + half_width});
    for (const double latitude : {group.low.y, group.high.y}) {
      distortion_ = std::max(distortion_, std::abs(metres_per_degree_at(latitude).x / scale.x - 1));
    }
  }
}

std::vector<Box> MeshFrame::groups() const {
  std::vector<Box> boxes(charts_.size());
  std::ranges::transform(charts_, boxes.begin(), &Chart::degrees);
  return boxes;
}

Point MeshFrame::Chart::to_plane(Point place) const {
  const Point from_middle = degrees.grown(chart_margin).clamp(place) - degrees.centre();
  return {from_middle.x * metres_per_degree.x + offset, from_middle.y * metres_per_degree.y};
}

const MeshFrame::Chart& MeshFrame::chart_near(Point place) const {
  return *std::ranges::min_element(charts_, {}, [place](const Chart& chart) {
    return squared_distance(place, chart.degrees.clamp(place));
  });
}

Spot MeshFrame::to_plane(Position position) const {
  if (is_level()) {
    return {{position.x, position.z}, position.y};
  }
  const Point place{position.x, position.y};
  return {charts_.empty() ? place : chart_near(place).to_plane(place)};
}

Ring MeshFrame::to_plane(std::span<const Position> outline) const {
  Ring ring;
  for (const Position position : outline) {
    ring.push_back({position.x, is_level() ? position.z : position.y});
  }
  if (!charts_.empty() && !ring.empty()) {
    const Chart& chart = chart_near(box_of(ring).centre());
    for (Point& point : ring) {
      point = chart.to_plane(point);
    }
  }
  return ring;
}

Position MeshFrame::from_plane(Spot spot) const {
  if (is_level()) {
    return {spot.at.x, spot.height, spot.at.y};
  }
  if (charts_.empty()) {
    return {spot.at.x, spot.at.y};
  }
  const Chart& chart =
      *std::ranges::lower_bound(charts_.begin(), charts_.end() - 1, spot.at.x, {}, &Chart::end);
  const Point middle = chart.degrees.centre();
  return {middle.x + (spot.at.x - chart.offset) / chart.metres_per_degree.x,
          middle.y + spot.at.y / chart.metres_per_degree.y};
}

double MeshFrame::length(Position a, Position b) const {
  if (!charts_.empty()) {
    return metres_between({a.x, a.y}, {b.x, b.y});
  }
  const double depth = b.z - a.z;
  return std::sqrt(squared_distance({a.x, a.y}, {b.x, b.y}) + depth * depth);
}

std::string MeshFrame::describe(Position position) const {
  std::string text = "[";
  text.append(number_text(position.x)).append(", ").append(number_text(position.y));
  if (is_level()) {
    text.append(", ").append(number_text(position.z));
  }
  return text + "]";
}

std::string MeshFrame::describe(Point at) const {
  return describe(from_plane({at}));
}

}  // namespace cairnway
