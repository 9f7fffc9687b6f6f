#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/core/random.hpp"
#include "cairnway/mesh/geometry.hpp"

namespace cairnway {

/// A constrained Delaunay triangulation of a rectangle. Its shape is decided by exact orientation
/// tests alone, so it is valid whatever the input.
///
/// Half-edges `e` and `e ^ 1` are twins, and keep their numbers when they are flipped. Each
/// constraint carries a tag, which all of its pieces inherit when others cut it.
class Delaunay {
 public:
  using Vertex = std::uint32_t;
  using Edge = std::uint32_t;

  /// The triangulation of a rectangle well outside `bounds`.
  Delaunay(const Box& bounds, double tolerance, std::size_t expected_points);

  /// Adds `point`, or returns a vertex that is no farther from it than `merge_within`.
  Vertex add_point(Point point, double merge_within);
  /// Joins two vertices by fixed edges, through the vertices that are within the tolerance of the
  /// way and through new ones where it crosses other constraints. False if that does not settle.
  bool add_constraint(Vertex from, Vertex to, std::uint32_t tag);

  std::size_t point_count() const { return points_.size(); }
  Edge edge_count() const { return static_cast<Edge>(edges_.size()); }
  /// A half-edge of a triangle on the rim.
  static Edge rim_edge() { return 0; }
  /// Whether this edge is one of the rectangle's four sides.
  static bool is_rim(Edge edge) { return edge < 8; }
  Edge next(Edge edge) const { return edges_[edge].next; }
  Point start(Edge edge) const { return points_[origin(edge)]; }
  bool is_fixed(Edge edge) const { return tags_of_[edge / 2] != no_id; }

  /// Calls `visit(tag)` for each constraint that runs along `edge`.
  template <class Visitor>
  void for_each_tag(Edge edge, Visitor&& visit) const {
    for (std::uint32_t cell = tags_of_[edge / 2]; cell != no_id; cell = tag_cells_[cell].next) {
      visit(tag_cells_[cell].tag);
    }
  }

 private:
  struct HalfEdge {
    Vertex origin;
    Edge next;
  };
  /// Lists of tags are never changed, so the pieces of a constraint can share one.
  struct TagCell {
    std::uint32_t tag;
    std::uint32_t next;
  };
  struct Constraint {
    Vertex from;
    Vertex to;
    std::uint32_t tags;
  };

  Vertex origin(Edge edge) const { return edges_[edge].origin; }
  Vertex target(Edge edge) const { return origin(edge ^ 1); }
  Edge previous(Edge edge) const { return next(next(edge)); }
  Vertex apex(Edge edge) const { return origin(previous(edge)); }
  /// The next half-edge anticlockwise that has the same origin.
  Edge turned(Edge edge) const { return previous(edge) ^ 1; }

  Edge add_edge(Vertex from, Vertex to);
  void make_triangle(Edge first, Edge second, Edge third);
  Edge locate(Point point);
  void flip(Edge edge);
  void restore_delaunay();

  void insert(Constraint constraint);
  bool lies_along(const Constraint& constraint, Vertex vertex) const;
  void pass_through(const Constraint& constraint, Vertex vertex);
  void cross_constraint(const Constraint& constraint, Edge crossed);
  void flip_crossed_edges(const Constraint& constraint);
  void fix(Edge edge, std::uint32_t tags);

  double tolerance_;
  std::vector<Point> points_;
  std::vector<Edge> edge_from_;
  std::vector<HalfEdge> edges_;
  std::vector<std::uint32_t> tags_of_;
  std::vector<TagCell> tag_cells_;
  Edge last_found_ = 0;
  Random random_{1};

  std::vector<Edge> suspects_;
  std::vector<Edge> crossed_;
  std::vector<Constraint> waiting_;
};

}  // namespace cairnway
