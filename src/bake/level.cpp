#include <algorithm>
#include <cmath>
#include <map>

#include "cairnway/bake/bake.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

/// The face as it is seen along the axis that shows most of it, from the side where it runs
/// anticlockwise.
Ring flatten(std::span<const Position> points, std::span<const std::uint32_t> corners) {
  Ring best;
  double most_area = -1;
  for (const auto& [across, up] :
       {std::pair(&Position::x, &Position::y), std::pair(&Position::y, &Position::z),
        std::pair(&Position::z, &Position::x)}) {
    Ring ring;
    double area = 0;
    for (const std::uint32_t corner : corners) {
      const Point point{points[corner].*across - points[corners[0]].*across,
                        points[corner].*up - points[corners[0]].*up};
      area += ring.empty() ? 0 : cross(ring.back(), point);
      ring.push_back(point);
    }
    if (std::abs(area) > most_area) {
      most_area = std::abs(area);
      best = std::move(ring);
      for (Point& point : best) {
        point.x = area < 0 ? -point.x : point.x;
      }
    }
  }
  return best;
}

bool fans_from_first(const Ring& ring) {
  for (std::size_t index = 2; index < ring.size(); ++index) {
    if (cross(ring[index - 1], ring[index]) < 0) {
      return false;
    }
  }
  return true;
}

/// Triples of positions in `ring`. Empty if it crosses itself.
std::vector<std::uint32_t> cut_into_triangles(const Ring& ring) {
  std::vector<Segment> segments;
  add_ring(ring, 0, segments);
  const Triangles triangles = triangulate(
      segments, segments.size(), 0,
      [](std::span<const std::uint32_t> regions) { return regions.empty() ? no_id : 0; });
  std::map<std::pair<double, double>, std::uint32_t> numbers;
  for (std::uint32_t index = 0; index < ring.size(); ++index) {
    numbers.emplace(std::pair(ring[index].x, ring[index].y), index);
  }
  std::vector<std::uint32_t> corners;
  for (const MeshDraft::Side& side : triangles.draft.sides) {
    const auto number = numbers.find({side.from.x, side.from.y});
    if (number == numbers.end()) {
      return {};
    }
    corners.push_back(number->second);
  }
  return corners;
}

}  // namespace

void Level::add_face(std::span<const std::uint32_t> corners, std::uint32_t material) {
  std::vector<std::uint32_t> cut;
  if (corners.size() > 3) {
    const Ring ring = flatten(points, corners);
    const auto is_finite = [](Point point) { return static_cast<bool>(check_point(point)); };
    if (!fans_from_first(ring) && std::ranges::all_of(ring, is_finite)) {
      cut = cut_into_triangles(ring);
    }
  }
  for (std::size_t index = 0; index < cut.size(); index += 3) {
    triangles.push_back(
        {{corners[cut[index]], corners[cut[index + 1]], corners[cut[index + 2]]}, material});
  }
  for (std::size_t index = 2; index < corners.size() && cut.empty(); ++index) {
    triangles.push_back({{corners[0], corners[index - 1], corners[index]}, material});
  }
}

}  // namespace cairnway
