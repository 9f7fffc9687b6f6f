#include "cairnway/mesh/local.hpp"

#include <algorithm>
#include <cmath>

namespace cairnway {
namespace {

/// Where a line leaves a polygon, as a fraction of the way, and through which edge.
struct Exit {
  double fraction = 1;
  EdgeId edge = no_id;
};

Exit exit_from(const Mesh& mesh, PolygonId polygon, Point from, Point to) {
  const MeshPolygon& record = mesh.polygons()[polygon];
  Exit exit;
  for (EdgeId edge = record.first; edge < record.end(); ++edge) {
    const Point corner = mesh.edges()[edge].from;
    const Point side = mesh.edges()[record.after(edge)].from - corner;
    const double depth_of_end = cross(side, to - corner);
    // A line that ends within the tolerance of a side only grazes it.
    if (depth_of_end >= 0 || depth_of_end >= -mesh.tolerance() * length(side)) {
      continue;
    }
    const double depth_of_start = std::max(cross(side, from - corner), 0.0);
    const double fraction = depth_of_start / (depth_of_start - depth_of_end);
    if (exit.edge == no_id || fraction < exit.fraction) {
      exit = {fraction, edge};
    }
  }
  return exit;
}

/// The fraction of `move` after which a disc at `centre` touches `wall`; 1 or more if it does not.
double time_of_contact(Point centre, Point move, double radius, const WallSegment& wall) {
  double soonest = endless;
  for (const Point end : {wall.from, wall.to}) {
    const double approach = dot(end - centre, move);
    const double excess = squared_distance(centre, end) - radius * radius;
    const double discriminant = approach * approach - dot(move, move) * excess;
    if (approach > 0 && discriminant > 0) {
      soonest = std::min(soonest, excess / (approach + std::sqrt(discriminant)));
    }
  }
  const Point side = wall.to - wall.from;
  const Point normal = left_of(unit(side));
  const double gap = dot(centre - wall.from, normal);
  if (const double closing = -dot(move, normal); closing > 0 && gap >= 0) {
    const double time = std::max((gap - radius) / closing, 0.0);
    const double along = dot(centre + move * time - wall.from, side);
    soonest = along >= 0 && along <= dot(side, side) ? std::min(soonest, time) : soonest;
  }
  return std::max(soonest, 0.0);
}

}  // namespace

void MeshProbe::flood(const Mesh& mesh, MeshPoint from, Point to, double range, AreaCosts costs,
                      bool stop_at_wall) {
  seen_.reset(mesh.polygons().size());
  seen_.add(from.polygon);
  polygons_.assign(1, from.polygon);
  walls_.clear();
  const Box reach = box_of(std::array{from.at, to}).grown(range);
  const Point along = to - from.at;
  const double width = (range + mesh.tolerance()) * 1.001 * length(along);
  const auto is_near = [&](Point a, Point b) {
    if (from.at == to) {
      return squared_distance_to_segment(to, a, b) <= range * range;
    }
    // Most edges lie wholly to one side of the track.
    const double first = cross(along, a - from.at);
    const double second = cross(along, b - from.at);
    return std::max(std::min(first, second), -std::max(first, second)) <= width &&
           reach.overlaps(box_of(std::array{a, b})) &&
           squared_distance_between_segments(a, b, from.at, to) <= range * range;
  };
  for (std::size_t next = 0; next < polygons_.size(); ++next) {
    const MeshPolygon& polygon = mesh.polygons()[polygons_[next]];
    for (EdgeId index = polygon.first; index < polygon.end(); ++index) {
      const MeshEdge& edge = mesh.edges()[index];
      const Point end = mesh.edges()[polygon.after(index)].from;
      const bool is_wall = !is_open(mesh, edge, costs);
      if ((!is_wall && seen_.has(edge.neighbour)) || !is_near(edge.from, end)) {
        continue;
      }
      if (is_wall) {
        walls_.push_back({edge.from, end});
        if (stop_at_wall) {
          return;
        }
      } else {
        seen_.add(edge.neighbour);
        polygons_.push_back(edge.neighbour);
      }
    }
  }
}

std::span<const PolygonId> MeshProbe::polygons_near(const Mesh& mesh, MeshPoint from, Point to,
                                                    double range, AreaCosts costs) {
  flood(mesh, from, to, range, costs, false);
  return polygons_;
}

std::span<const WallSegment> MeshProbe::walls_near(const Mesh& mesh, MeshPoint from, Point to,
                                                   double range, AreaCosts costs) {
  flood(mesh, from, to, range, costs, false);
  return walls_;
}

bool MeshProbe::is_clear(const Mesh& mesh, MeshPoint from, Point to, double radius,
                         AreaCosts costs) {
  const double range = radius - touch_slack(mesh, radius);
  if (range <= 0) {
    return !cast_ray(mesh, from, to, costs).wall;
  }
  flood(mesh, from, to, range, costs, true);
  return walls_.empty();
}

RayEnd MeshProbe::cast_ray(const Mesh& mesh, MeshPoint from, Point to, AreaCosts costs) {
  const double span = distance(from.at, to);
  const auto multiplier = [&](PolygonId polygon) {
    return cost_of(costs, mesh.polygons()[polygon].area);
  };
  RayEnd end{from};
  // Looking at every polygon around the point reached carries the ray through vertices and along
  // edges. Of those that take it farther, it prefers the cheapest.
  while (true) {
    flood(mesh, end.point, end.point.at, 2 * mesh.tolerance(), costs, false);
    PolygonId best = no_id;
    Exit best_exit;
    for (const PolygonId polygon : polygons_) {
      const Exit exit = exit_from(mesh, polygon, from.at, to);
      const bool advances =
          exit.edge == no_id || (exit.fraction - end.fraction) * span > mesh.tolerance() / 4;
      if (advances && (best == no_id || std::pair(multiplier(polygon), -exit.fraction) <
                                            std::pair(multiplier(best), -best_exit.fraction))) {
        best = polygon;
        best_exit = exit;
      }
    }
    if (best == no_id) {
      break;
    }
    end.cost += (best_exit.fraction - end.fraction) * span * multiplier(best);
    end.fraction = best_exit.fraction;
    if (best_exit.edge == no_id) {
      end.point = {to, best};
      return end;
    }
    end.point = {from.at + (to - from.at) * end.fraction, best};
  }
  const auto steepness = [&](const WallSegment& wall) {
    return cross(unit(wall.to - wall.from), to - from.at);
  };
  // Where two walls meet, the one that the ray runs into most squarely is named.
  const Point ahead = end.point.at;
  end.wall = walls_.empty() ? WallSegment{ahead, ahead + left_of(to - from.at)}
                            : std::ranges::min(walls_, {}, steepness);
  return end;
}

RayEnd MeshProbe::cast_disc(const Mesh& mesh, MeshPoint from, Point to, double radius,
                            AreaCosts costs) {
  const double range = radius - touch_slack(mesh, radius);
  if (range <= 0) {
    return cast_ray(mesh, from, to, costs);
  }
  double fraction = 1;
  std::optional<WallSegment> touched;
  for (const WallSegment& wall : walls_near(mesh, from, to, range, costs)) {
    if (const double time = time_of_contact(from.at, to - from.at, radius, wall); time < fraction) {
      fraction = time;
      touched = wall;
    }
  }
  if (!touched) {
    return cast_ray(mesh, from, to, costs);
  }
  RayEnd end = cast_ray(mesh, from, from.at + (to - from.at) * fraction, costs);
  end.fraction *= fraction;
  // Against the end of a wall, the tangent there is what the disc slides along.
  const Point contact = nearest_on_segment(end.point.at, touched->from, touched->to);
  end.wall = contact == end.point.at
                 ? touched
                 : WallSegment{contact + left_of(end.point.at - contact), contact};
  return end;
}

MeshPoint MeshProbe::slide(const Mesh& mesh, MeshPoint from, Point to, double radius,
                           AreaCosts costs) {
  constexpr int most_walls = 16;
  const Point wish = to;
  for (int turn = 0; turn < most_walls; ++turn) {
    const RayEnd end = cast_disc(mesh, from, to, radius, costs);
    from = end.point;
    if (!end.wall) {
      break;
    }
    const Point along = unit(end.wall->to - end.wall->from);
    const Point next = from.at + along * dot(wish - from.at, along);
    // In a corner, each wall sends it back into the other.
    if (turn > 0 && dot(next - from.at, to - from.at) <= 0) {
      break;
    }
    to = next;
  }
  return from;
}

std::optional<MeshPoint> MeshProbe::push_clear(const Mesh& mesh, MeshPoint point, double radius,
                                               AreaCosts costs) {
  constexpr int most_pushes = 64;
  const double range = radius - touch_slack(mesh, radius);
  for (int push = 0; push < most_pushes; ++push) {
    if (range <= 0 || walls_near(mesh, point, range, costs).empty()) {
      return point;
    }
    const WallSegment wall = std::ranges::min(walls_, {}, [&](const WallSegment& candidate) {
      return squared_distance_to_segment(point.at, candidate.from, candidate.to);
    });
    const Point contact = nearest_on_segment(point.at, wall.from, wall.to);
    const bool is_on_wall = distance(contact, point.at) <= 16 * mesh.tolerance();
    const Point away = is_on_wall ? left_of(wall.to - wall.from) : point.at - contact;
    point = cast_ray(mesh, point, contact + unit(away) * radius, costs).point;
  }
  return std::nullopt;
}

}  // namespace cairnway
