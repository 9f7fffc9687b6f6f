#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "cairnway/core/point.hpp"

namespace cairnway {

/// The Earth's mean radius in metres.
inline constexpr double earth_radius = 6371008.8;

/// The cosine and sine of an angle in degrees, with the same bits on every platform.
Point unit_vector(double degrees);

/// Whether x could be a longitude and y a latitude.
bool is_on_globe(Point point);

/// Metres over a spherical Earth between two points, each a longitude and a latitude in degrees.
double great_circle_distance(Point a, Point b);

/// The same for geographic points, and the straight distance for others.
inline double ground_distance(Point a, Point b, bool geographic) {
  return geographic ? great_circle_distance(a, b) : distance(a, b);
}

/// Finds the nearest of many points, in the plane or on the globe, with a k-d tree (Bentley, 1975).
class NearestPoint {
 public:
  /// Points with a NaN are left out.
  NearestPoint(std::span<const Point> points, bool geographic);

  /// The position of the nearest point, the first on a tie. Nothing if there are no points.
  std::optional<std::size_t> find(Point point) const;
  /// Whether `point` is further from all points than they are from each other.
  bool is_far_outside(Point point) const;

 private:
  using Position = std::array<double, 3>;
  struct Entry {
    Position position;
    std::size_t index;
  };
  struct Best;

  Position position_of(Point point) const;
  void build(std::span<Entry> entries, std::size_t axis);
  void search(std::span<const Entry> entries, std::size_t axis, Best& best) const;
  std::size_t axis_after(std::size_t axis) const { return (axis + 1) % (geographic_ ? 3 : 2); }

  bool geographic_;
  std::vector<Entry> entries_;
  Position low_{};
  Position high_{};
};

}  // namespace cairnway
