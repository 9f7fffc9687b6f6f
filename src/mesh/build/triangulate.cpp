#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "mesh/build/delaunay.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

/// The low 28 bits of `value`, with a zero after each.
std::uint64_t spread_bits(std::uint64_t value) {
  value = (value | value << 16) & 0x0000ffff0000ffff;
  value = (value | value << 8) & 0x00ff00ff00ff00ff;
  value = (value | value << 4) & 0x0f0f0f0f0f0f0f0f;
  value = (value | value << 2) & 0x3333333333333333;
  return (value | value << 1) & 0x5555555555555555;
}

/// Points go in by random rounds, and within a round along a Z curve, so that each is found near
/// the last and flips few edges (Amenta, Choi and Rote, 2003).
std::uint64_t insertion_key(Point point, const Box& bounds) {
  const double side = std::max(bounds.size().x, bounds.size().y);
  const auto step = [side](double offset) {
    return spread_bits(static_cast<std::uint64_t>(offset / side * (0x1p28 - 1)));
  };
  const std::uint64_t curve = step(point.x - bounds.low.x) | step(point.y - bounds.low.y) << 1;
  const std::uint64_t round = 32 - std::countr_zero(Random(curve).next()) / 3;
  return round << 56 | curve;
}

/// Adds the ends of the segments, and returns their vertices: two for each segment.
std::vector<Delaunay::Vertex> add_points(Delaunay& delaunay, std::span<const Segment> segments,
                                         std::size_t fixed, const Box& bounds, double tolerance) {
  const auto point_of = [&](std::size_t end) {
    return end % 2 == 0 ? segments[end / 2].from : segments[end / 2].to;
  };
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order(2 * segments.size());
  for (std::uint32_t end = 0; end < order.size(); ++end) {
    const std::uint64_t may_move = end / 2 < fixed ? 0 : std::uint64_t{1} << 63;
    order[end] = {may_move | insertion_key(point_of(end), bounds), end};
  }
  std::ranges::sort(order);
  std::vector<Delaunay::Vertex> vertices(order.size());
  std::uint32_t last = no_id;
  for (const auto& [key, end] : order) {
    const bool is_repeat = last != no_id && point_of(last) == point_of(end);
    const double merge_within = end / 2 < fixed ? 0 : tolerance;
    vertices[end] = is_repeat ? vertices[last] : delaunay.add_point(point_of(end), merge_within);
    last = end;
  }
  return vertices;
}

/// Whether the segments cross at more than `most` points. False if it would take long to tell.
bool surely_cross_more(std::span<const Segment> segments, const Box& bounds, std::size_t most) {
  std::vector<Box> boxes;
  for (const Segment& segment : segments) {
    boxes.push_back(box_of(std::array{segment.from, segment.to}));
  }
  const auto side_of = [](const Segment& line, Point point) {
    return cross(line.to - line.from, point - line.from);
  };
  const BoxTree tree(boxes);
  // Outlines that share their sides cross at one point many times, so the points are told apart.
  std::vector<std::uint64_t> points;
  std::size_t looks = 0;
  for (std::uint32_t one = 0;
       one < segments.size() && points.size() < 2 * most && looks < 16 * most; ++one) {
    const Segment& line = segments[one];
    tree.overlapping(boxes[one], [&](std::uint32_t number) {
      const Segment& other = segments[number];
      const double before = side_of(other, line.from);
      const double after = side_of(other, line.to);
      if (number > one && before * after < 0 &&
          side_of(line, other.from) * side_of(line, other.to) < 0) {
        const Point point = line.from + (line.to - line.from) * (before / (before - after));
        points.push_back(insertion_key(point, bounds));
      }
      ++looks;
      return true;
    });
  }
  std::ranges::sort(points);
  return static_cast<std::size_t>(std::unique(points.begin(), points.end()) - points.begin()) >
         most;
}

void toggle(std::vector<std::uint32_t>& regions, std::uint32_t region) {
  const auto place = std::ranges::lower_bound(regions, region);
  if (place != regions.end() && *place == region) {
    regions.erase(place);
  } else {
    regions.insert(place, region);
  }
}

/// Floods the triangles from the rim inwards, and keeps those that are given a surface.
class Harvest {
 public:
  Harvest(const Delaunay& delaunay, std::span<const Segment> segments)
      : delaunay_(delaunay), segments_(segments), side_of_(delaunay.edge_count(), unseen) {}

  MeshDraft gather(SurfaceChoice surface_of) && {
    std::vector<std::uint32_t> regions;
    const auto cross_outline = [&](Delaunay::Edge edge) {
      delaunay_.for_each_tag(edge,
                             [&](std::uint32_t tag) { toggle(regions, segments_[tag].region); });
    };
    // Depth first, so that one list of regions serves: each outline is crossed again on return.
    crossings_.push_back({Delaunay::rim_edge(), false});
    while (!crossings_.empty()) {
      const auto [edge, is_return] = crossings_.back();
      crossings_.pop_back();
      if (is_return) {
        cross_outline(edge);
      } else if (side_of_[edge] == unseen) {
        cross_outline(edge);
        crossings_.push_back({edge, true});
        fill(edge, surface_of(regions));
      }
    }
    join_sides();
    return std::move(draft_);
  }

 private:
  static constexpr std::uint32_t unseen = no_id - 1;

  struct Crossing {
    Delaunay::Edge edge;
    bool is_return;
  };

  void fill(Delaunay::Edge seed, std::uint32_t surface) {
    for (pending_.push_back(seed); !pending_.empty();) {
      Delaunay::Edge edge = pending_.back();
      pending_.pop_back();
      if (side_of_[edge] != unseen) {
        continue;
      }
      if (surface != no_id) {
        draft_.faces.push_back({static_cast<std::uint32_t>(draft_.sides.size()), 3, surface});
      }
      for (int side = 0; side < 3; ++side, edge = delaunay_.next(edge)) {
        side_of_[edge] = surface == no_id ? no_id : static_cast<std::uint32_t>(draft_.sides.size());
        if (surface != no_id) {
          draft_.sides.push_back({delaunay_.start(edge)});
        }
        if (delaunay_.is_fixed(edge)) {
          crossings_.push_back({edge ^ 1, false});
        } else if (!Delaunay::is_rim(edge)) {
          pending_.push_back(edge ^ 1);
        }
      }
    }
  }

  void join_sides() {
    for (Delaunay::Edge edge = 0; edge < side_of_.size(); ++edge) {
      if (side_of_[edge] >= unseen) {
        continue;
      }
      MeshDraft::Side& side = draft_.sides[side_of_[edge]];
      side.twin = side_of_[edge ^ 1] >= unseen ? no_id : side_of_[edge ^ 1];
      delaunay_.for_each_tag(edge, [&](std::uint32_t tag) {
        const Segment& segment = segments_[tag];
        if (segment.label != no_id) {
          side.twin = no_id;
          if (dot(segment.to - segment.from, delaunay_.start(edge ^ 1) - side.from) > 0) {
            side.label = segment.label;
          }
        }
      });
    }
  }

  const Delaunay& delaunay_;
  std::span<const Segment> segments_;
  std::vector<std::uint32_t> side_of_;
  std::vector<Delaunay::Edge> pending_;
  std::vector<Crossing> crossings_;
  MeshDraft draft_;
};

}  // namespace

void add_ring(std::span<const Point> ring, std::uint32_t region, std::vector<Segment>& segments) {
  for (std::size_t index = 0; index < ring.size(); ++index) {
    segments.push_back({ring[index], ring[(index + 1) % ring.size()], region});
  }
}

Triangles triangulate(std::span<const Segment> segments, std::size_t fixed, double tolerance,
                      SurfaceChoice surface_of, const Job& job, std::size_t most_crossings) {
  Box bounds;
  for (const Segment& segment : segments) {
    bounds.include(segment.from);
    bounds.include(segment.to);
  }
  if (bounds.size().x <= 0 || bounds.size().y <= 0) {
    return {};
  }
  tolerance = std::max(tolerance, tolerance_for(bounds) / 64);
  Delaunay delaunay(bounds, tolerance, segments.size());
  const auto vertices = add_points(delaunay, segments, fixed, bounds, tolerance);
  const std::size_t ends = delaunay.point_count();
  bool is_counted = false;
  for (std::uint32_t index = 0; index < segments.size(); ++index) {
    if (!delaunay.add_constraint(vertices[2 * index], vertices[2 * index + 1], index) ||
        delaunay.point_count() > ends + most_crossings || job.cancelled()) {
      return {{}, segments[index].from};
    }
    // Counting crossings is far quicker than making them, so a refusal need not wait for that.
    if (delaunay.point_count() > ends + most_crossings / 64 && !std::exchange(is_counted, true) &&
        surely_cross_more(segments, bounds, ends + most_crossings)) {
      return {{}, segments[index].from};
    }
  }
  return {Harvest(delaunay, segments).gather(surface_of)};
}

}  // namespace cairnway
