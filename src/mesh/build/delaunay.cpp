#include "mesh/build/delaunay.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace cairnway {
namespace {

/// Whether `d` is inside the circle through a, b and c by more than rounding could explain.
/// Flipping only then always ends, and never folds a triangle over.
bool surely_in_circle(Point a, Point b, Point c, Point d) {
  const std::array<Point, 3> offsets = {a - d, b - d, c - d};
  double determinant = 0;
  double magnitude = 0;
  for (std::size_t index = 0; index < 3; ++index) {
    const Point u = offsets[(index + 1) % 3];
    const Point v = offsets[(index + 2) % 3];
    const double lift = dot(offsets[index], offsets[index]);
    determinant += lift * cross(u, v);
    magnitude += lift * (std::abs(u.x * v.y) + std::abs(u.y * v.x));
  }
  return determinant > 0x1p-48 * magnitude;
}

/// Where the line ab meets the segment cd. Coordinates that either holds constant stay exact.
Point crossing_point(Point a, Point b, Point c, Point d) {
  const double from_c = std::abs(cross(b - a, c - a));
  const double from_d = std::abs(cross(b - a, d - a));
  Point point = c + (d - c) * (from_c + from_d > 0 ? from_c / (from_c + from_d) : 0.5);
  if (a.x == b.x && c.y == d.y) {
    point.x = a.x;
  } else if (a.y == b.y && c.x == d.x) {
    point.y = a.y;
  }
  return point;
}

}  // namespace

Delaunay::Delaunay(const Box& bounds, double tolerance, std::size_t expected_points)
    : tolerance_(tolerance) {
  const Box rim = bounds.grown(std::max({bounds.size().x, bounds.size().y, 1024 * tolerance}));
  points_.reserve(expected_points + 16);
  edge_from_.reserve(points_.capacity());
  edges_.reserve(6 * points_.capacity());
  tags_of_.reserve(3 * points_.capacity());
  points_.assign({rim.low, {rim.high.x, rim.low.y}, rim.high, {rim.low.x, rim.high.y}});
  edge_from_.resize(4);
  for (Vertex corner = 0; corner < 4; ++corner) {
    add_edge(corner, (corner + 1) % 4);
  }
  const Edge diagonal = add_edge(2, 0);
  make_triangle(0, 2, diagonal);
  make_triangle(4, 6, diagonal ^ 1);
}

Delaunay::Edge Delaunay::add_edge(Vertex from, Vertex to) {
  edges_.push_back({from, no_id});
  edges_.push_back({to, no_id});
  tags_of_.push_back(no_id);
  return edge_count() - 2;
}

void Delaunay::make_triangle(Edge first, Edge second, Edge third) {
  edges_[first].next = second;
  edges_[second].next = third;
  edges_[third].next = first;
  for (const Edge edge : {first, second, third}) {
    edge_from_[origin(edge)] = edge;
  }
}

// The stochastic walk of Devillers, Pion and Teillaud (2002), which ends on any triangulation.
Delaunay::Edge Delaunay::locate(Point point) {
  const auto is_beyond = [&](Edge edge) {
    return orientation(start(edge), start(edge ^ 1), point) < 0;
  };
  Edge entry = is_beyond(last_found_) ? last_found_ ^ 1 : last_found_;
  while (true) {
    Edge first = next(entry);
    Edge second = next(first);
    if ((random_.next() & 1) != 0) {
      std::swap(first, second);
    }
    if (is_beyond(first)) {
      entry = first ^ 1;
    } else if (is_beyond(second)) {
      entry = second ^ 1;
    } else {
      return last_found_ = entry;
    }
  }
}

void Delaunay::flip(Edge edge) {
  const Edge twin = edge ^ 1;
  const Edge after = next(edge);
  const Edge before = next(after);
  const Edge twin_after = next(twin);
  const Edge twin_before = next(twin_after);
  edges_[edge].origin = origin(twin_before);
  edges_[twin].origin = origin(before);
  make_triangle(edge, before, twin_after);
  make_triangle(twin, twin_before, after);
}

// Lawson's flips (1977).
void Delaunay::restore_delaunay() {
  while (!suspects_.empty()) {
    const Edge edge = suspects_.back();
    suspects_.pop_back();
    const Edge twin = edge ^ 1;
    if (!is_rim(edge) && !is_fixed(edge) &&
        surely_in_circle(start(edge), start(twin), points_[apex(edge)], points_[apex(twin)])) {
      flip(edge);
      suspects_.insert(suspects_.end(), {next(edge), previous(edge), next(twin), previous(twin)});
    }
  }
}

Delaunay::Vertex Delaunay::add_point(Point point, double merge_within) {
  const Edge found = locate(point);
  const std::array<Edge, 3> sides = {found, next(found), previous(found)};
  const Edge nearest =
      std::ranges::min(sides, {}, [&](Edge side) { return squared_distance(start(side), point); });
  if (squared_distance(start(nearest), point) <= merge_within * merge_within) {
    return origin(nearest);
  }
  const auto vertex = static_cast<Vertex>(points_.size());
  points_.push_back(point);
  edge_from_.push_back(no_id);
  std::array<Edge, 3> spokes{};
  for (std::size_t index = 0; index < 3; ++index) {
    spokes[index] = add_edge(vertex, origin(sides[index]));
  }
  for (std::size_t index = 0; index < 3; ++index) {
    make_triangle(spokes[index], sides[index], spokes[(index + 1) % 3] ^ 1);
  }
  for (std::size_t index = 0; index < 3; ++index) {
    const Edge side = sides[index];
    if (orientation(start(side), start(side ^ 1), point) == 0) {
      // The point is on this side, whose place the two spokes beside it take.
      const std::uint32_t tags = std::exchange(tags_of_[side / 2], no_id);
      fix(spokes[index], tags);
      fix(spokes[(index + 1) % 3], tags);
      suspects_.insert(suspects_.end(), {next(side ^ 1), previous(side ^ 1)});
      flip(side);
    }
    suspects_.push_back(side);
  }
  restore_delaunay();
  last_found_ = edge_from_[vertex];
  return vertex;
}

void Delaunay::fix(Edge edge, std::uint32_t tags) {
  std::uint32_t& list = tags_of_[edge / 2];
  if (list == no_id) {
    list = tags;
    return;
  }
  for (std::uint32_t cell = tags; cell != no_id; cell = tag_cells_[cell].next) {
    tag_cells_.push_back({tag_cells_[cell].tag, list});
    list = static_cast<std::uint32_t>(tag_cells_.size() - 1);
  }
}

bool Delaunay::add_constraint(Vertex from, Vertex to, std::uint32_t tag) {
  waiting_.push_back({from, to, static_cast<std::uint32_t>(tag_cells_.size())});
  tag_cells_.push_back({tag, no_id});
  // A rounded crossing bends both constraints, which can make further crossings.
  for (std::size_t patience = 16 * edges_.size(); !waiting_.empty(); --patience) {
    if (patience == 0) {
      return false;
    }
    const Constraint constraint = waiting_.back();
    waiting_.pop_back();
    if (constraint.from != constraint.to) {
      insert(constraint);
    }
  }
  return true;
}

bool Delaunay::lies_along(const Constraint& constraint, Vertex vertex) const {
  const Point from = points_[constraint.from];
  const Point to = points_[constraint.to];
  const Point point = points_[vertex];
  const double span = squared_distance(from, to);
  const double offset = cross(to - from, point - from);
  return offset * offset <= tolerance_ * tolerance_ * span && dot(from - point, to - point) < 0;
}

void Delaunay::pass_through(const Constraint& constraint, Vertex vertex) {
  waiting_.push_back({vertex, constraint.to, constraint.tags});
  waiting_.push_back({constraint.from, vertex, constraint.tags});
}

void Delaunay::insert(Constraint constraint) {
  const Point from = points_[constraint.from];
  const Point to = points_[constraint.to];
  Edge direct = no_id;
  Edge facing = no_id;
  Vertex on_the_way = no_id;
  const Edge first = edge_from_[constraint.from];
  Edge spoke = first;
  do {
    if (target(spoke) == constraint.to) {
      direct = spoke;
    } else if (lies_along(constraint, target(spoke))) {
      on_the_way = target(spoke);
    } else if (orientation(from, to, start(spoke ^ 1)) < 0 &&
               orientation(from, to, points_[apex(spoke)]) > 0) {
      facing = next(spoke);
    }
    spoke = turned(spoke);
  } while (spoke != first);

  if (direct != no_id && (on_the_way == no_id || is_fixed(direct))) {
    fix(direct, constraint.tags);
    return;
  }
  crossed_.clear();
  // Each crossed half-edge runs from the right of the constraint to its left.
  for (Edge edge = facing; on_the_way == no_id;) {
    if (is_fixed(edge)) {
      cross_constraint(constraint, edge);
      return;
    }
    crossed_.push_back(edge);
    const Vertex beyond = apex(edge ^ 1);
    if (beyond == constraint.to) {
      flip_crossed_edges(constraint);
      return;
    }
    if (lies_along(constraint, beyond)) {
      on_the_way = beyond;
    }
    edge = orientation(from, to, points_[beyond]) > 0 ? next(edge ^ 1) : previous(edge ^ 1);
  }
  pass_through(constraint, on_the_way);
}

void Delaunay::cross_constraint(const Constraint& constraint, Edge crossed) {
  const Constraint other{origin(crossed), target(crossed),
                         std::exchange(tags_of_[crossed / 2], no_id)};
  last_found_ = crossed;
  const Point point = crossing_point(points_[constraint.from], points_[constraint.to],
                                     points_[other.from], points_[other.to]);
  const Vertex vertex = add_point(point, tolerance_);
  pass_through(constraint, vertex);
  pass_through(other, vertex);
}

// Sloan, "A fast algorithm for generating constrained Delaunay triangulations" (1993).
void Delaunay::flip_crossed_edges(const Constraint& constraint) {
  const auto separates = [this](Vertex a, Vertex b, Vertex c, Vertex d) {
    const int side_of_c = orientation(points_[a], points_[b], points_[c]);
    return side_of_c * orientation(points_[a], points_[b], points_[d]) < 0;
  };
  while (!crossed_.empty()) {
    std::erase_if(crossed_, [&](Edge edge) {
      if (!separates(apex(edge), apex(edge ^ 1), origin(edge), target(edge))) {
        return false;
      }
      flip(edge);
      if (separates(constraint.from, constraint.to, origin(edge), target(edge))) {
        return false;
      }
      if (std::minmax({origin(edge), target(edge)}) ==
          std::minmax({constraint.from, constraint.to})) {
        fix(edge, constraint.tags);
      }
      suspects_.push_back(edge);
      return true;
    });
  }
  restore_delaunay();
}

}  // namespace cairnway
