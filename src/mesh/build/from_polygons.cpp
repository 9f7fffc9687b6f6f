#include <algorithm>
#include <tuple>

#include "cairnway/mesh/build.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

/// Collects repaired polygons, and joins the sides that they share.
class PolygonJoiner {
 public:
  PolygonJoiner(std::span<const Point> points, const Job& job)
      : points_(points), job_(job), tolerance_(tolerance_for(box_of(points))) {}

  Result<> add(std::vector<PolygonVertex> polygon) {
    drop_repeats(polygon);
    if (polygon.size() < 3) {
      return {};
    }
    if (doubled_area(polygon) < 0) {
      reverse(polygon);
    }
    MeshDraft pieces;
    for (std::uint32_t index = 0; index < polygon.size(); ++index) {
      pieces.sides.push_back({.from = at(polygon[index]), .label = index});
    }
    pieces.faces.push_back({0, static_cast<std::uint32_t>(polygon.size()), 0});
    if (!is_convex(pieces.sides, tolerance_)) {
      CAIRNWAY_TRY(cut_into_triangles(polygon, pieces));
    }
    append(polygon, pieces);
    return {};
  }

  Result<MeshDraft> join() && {
    std::ranges::sort(portals_);
    for (std::size_t index = 0; index + 1 < portals_.size(); ++index) {
      const Portal& first = portals_[index];
      const Portal& second = portals_[index + 1];
      if (first.low != second.low || first.high != second.high) {
        continue;
      }
      if (first.rises == second.rises) {
        return Error{"polygons overlap along the edge from " + describe(points_[first.low]) +
                     " to " + describe(points_[first.high])};
      }
      draft_.sides[first.side].twin = second.side;
      draft_.sides[second.side].twin = first.side;
    }
    return merge_faces(draft_);
  }

 private:
  /// A side that may be shared, by the numbers of its points.
  struct Portal {
    std::uint32_t low;
    std::uint32_t high;
    bool rises;
    std::uint32_t side;

    friend auto operator<=>(const Portal&, const Portal&) = default;
  };

  static std::string describe(Point point) { return MeshFrame().describe(point); }
  Point at(PolygonVertex vertex) const { return points_[vertex.point]; }

  /// Each side keeps its wall as it changes direction.
  static void reverse(std::vector<PolygonVertex>& polygon) {
    std::ranges::reverse(polygon);
    for (std::size_t index = 0; index + 1 < polygon.size(); ++index) {
      std::swap(polygon[index].wall_follows, polygon[index + 1].wall_follows);
    }
  }

  void drop_repeats(std::vector<PolygonVertex>& polygon) const {
    std::vector<PolygonVertex> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
      if (at(polygon[index]) != at(polygon[(index + 1) % polygon.size()])) {
        kept.push_back(polygon[index]);
      }
    }
    polygon = std::move(kept);
  }

  double doubled_area(std::span<const PolygonVertex> polygon) const {
    double sum = 0;
    for (std::size_t index = 2; index < polygon.size(); ++index) {
      sum += cross(at(polygon[index - 1]) - at(polygon[0]), at(polygon[index]) - at(polygon[0]));
    }
    return sum;
  }

  Result<> cut_into_triangles(std::span<const PolygonVertex> polygon, MeshDraft& pieces) const {
    std::vector<Segment> segments;
    segments.reserve(polygon.size());
    for (std::uint32_t index = 0; index < polygon.size(); ++index) {
      segments.push_back({at(polygon[index]), at(polygon[(index + 1) % polygon.size()]), 0, index});
    }
    const auto inside = [](std::span<const std::uint32_t> regions) {
      return regions.empty() ? no_id : 0;
    };
    pieces = triangulate(segments, segments.size(), 0, inside, job_, 0).draft;
    if (job_.cancelled()) {
      return Error{"cancelled", Status::cancelled};
    }
    if (pieces.faces.size() != polygon.size() - 2) {
      return Error{"the polygon at " + describe(at(polygon[0])) + " crosses itself"};
    }
    return {};
  }

  void append(std::span<const PolygonVertex> polygon, const MeshDraft& pieces) {
    const auto offset = static_cast<std::uint32_t>(draft_.sides.size());
    for (const MeshDraft::Face& face : pieces.faces) {
      draft_.faces.push_back({face.first + offset, face.count, 0});
    }
    for (const MeshDraft::Side& side : pieces.sides) {
      if (side.label != no_id && !polygon[side.label].wall_follows) {
        const std::uint32_t from = polygon[side.label].point;
        const std::uint32_t to = polygon[(side.label + 1) % polygon.size()].point;
        portals_.push_back({std::min(from, to), std::max(from, to), from < to,
                            static_cast<std::uint32_t>(draft_.sides.size())});
      }
      draft_.sides.push_back({side.from, side.twin == no_id ? no_id : side.twin + offset});
    }
  }

  std::span<const Point> points_;
  const Job& job_;
  double tolerance_;
  MeshDraft draft_;
  std::vector<Portal> portals_;
};

/// For each point, the first that is at the same place.
std::vector<std::uint32_t> first_of_equals(std::span<const Point> points) {
  std::vector<std::tuple<double, double, std::uint32_t>> sorted;
  sorted.reserve(points.size());
  for (std::uint32_t index = 0; index < points.size(); ++index) {
    sorted.emplace_back(points[index].x, points[index].y, index);
  }
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> firsts(points.size());
  std::uint32_t first = no_id;
  for (const auto& [x, y, index] : sorted) {
    first = first != no_id && points[first] == points[index] ? first : index;
    firsts[index] = first;
  }
  return firsts;
}

}  // namespace

Result<Mesh> mesh_from_polygons(std::span<const Point> points,
                                std::span<const std::vector<PolygonVertex>> polygons,
                                const Job& job) {
  for (const Point point : points) {
    CAIRNWAY_TRY(check_point(point));
  }
  const std::vector<std::uint32_t> firsts = first_of_equals(points);
  PolygonJoiner joiner(points, job);
  for (std::vector<PolygonVertex> polygon : polygons) {
    for (PolygonVertex& vertex : polygon) {
      if (vertex.point >= points.size()) {
        return Error{"a polygon uses point " + std::to_string(vertex.point) + " of " +
                     std::to_string(points.size())};
      }
      vertex.point = firsts[vertex.point];
    }
    CAIRNWAY_TRY(joiner.add(std::move(polygon)));
  }
  auto draft = std::move(joiner).join();
  CAIRNWAY_TRY(draft);
  if (draft->faces.empty()) {
    return Error{"there is no walkable polygon"};
  }
  return Mesh::assemble({.draft = *std::move(draft)});
}

}  // namespace cairnway
