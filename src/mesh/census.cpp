#include "cairnway/mesh/census.hpp"

#include <algorithm>

namespace cairnway {
namespace {

/// Keeps what each addition rounds away, so that the order of the terms does not show (Knuth's
/// two-sum).
class ExactSum {
 public:
  void add(double term) {
    const double sum = sum_ + term;
    const double taken = sum - sum_;
    lost_ += (sum_ - (sum - taken)) + (term - taken);
    sum_ = sum;
  }
  double value() const { return sum_ + lost_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

}  // namespace

MeshCensus census_of(const Mesh& mesh) {
  MeshCensus census;
  // The area is summed under the walls, so it does not depend on how the ground is cut up.
  const double base = mesh.bounds().low.y;
  ExactSum area;
  for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
    if (!mesh.polygons()[polygon].walkable) {
      continue;
    }
    const MeshPolygon& record = mesh.polygons()[polygon];
    for (EdgeId edge = record.first; edge < record.end(); ++edge) {
      const Point from = mesh.edges()[edge].from;
      if (mesh.edges()[edge].across == Across::shut) {
        const Point to = mesh.edges()[record.after(edge)].from;
        area.add((from.x - to.x) * ((from.y - base) + (to.y - base)) / 2);
      }
      const Position position = mesh.frame().from_plane({from, mesh.height_at({from, polygon})});
      for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
        census.low.*axis = std::min(census.low.*axis, position.*axis);
        census.high.*axis = std::max(census.high.*axis, position.*axis);
      }
    }
  }
  census.area = area.value();
  return census;
}

}  // namespace cairnway
