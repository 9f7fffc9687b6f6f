#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "cairnway/core/status.hpp"
#include "cairnway/search/heap.hpp"
#include "mesh/search/route.hpp"
#include "mesh/search/sight.hpp"

namespace cairnway {

/// An entry of a queue that is ordered by an estimate alone.
struct Estimated {
  /// The estimate must not be negative: then its bits order it, with no branch on a comparison.
  Estimated(double estimate, std::uint32_t number)
      : key(std::bit_cast<std::uint64_t>(estimate)), node(number) {}

  std::uint64_t key;
  std::uint32_t node;

  friend bool operator<(const Estimated& a, const Estimated& b) { return a.key < b.key; }
};

/// The exact shortest path of a point on a flat mesh, with nothing prepared.
///
/// It is A* over corners whose edges are found as they are needed, by looking into the shadow
/// behind each corner. Sight that reaches far is put off as an interval with its own estimate, as
/// in Polyanya (Cui, Harabor and Grastien, 2017). Unlike there, a corner is expanded only once.
class AnyAngleSearch {
 public:
  Status find(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal, std::uint64_t budget,
              std::uint64_t& expanded, MeshRoute& route);

 private:
  class Space;

  struct Reached {
    double length = 0;
    /// The corner before it, or `no_id` for the start.
    CornerId parent = no_id;
    /// `query_` while it waits in the queue, and one more if it is expanded or is no place to turn.
    std::uint32_t stamp = 0;
  };
  struct Interval {
    Cone cone;
    CornerId eye;
  };

  std::vector<Reached> reached_;
  std::uint32_t query_ = 0;
  std::vector<Interval> intervals_;
  SightLists lists_;
  Heap<Estimated> queue_;
  UsefulPolygons useful_;
};

}  // namespace cairnway
