#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/core/status.hpp"
#include "cairnway/search/heap.hpp"
#include "mesh/search/funnel.hpp"
#include "mesh/search/route.hpp"

namespace cairnway {

/// What a search over polygons must honour.
struct CorridorRules {
  AreaCosts costs;
  /// Gaps between walls that are narrower than this are shut.
  double width = 0;
  /// List where the route passes from polygon to polygon, and not only its turns.
  bool crossings = false;
  /// Go on with the last search, which was the same and ran out of budget.
  bool resumes = false;
};

/// A* over polygons, each entered at one point, and then the funnel. It takes area costs, links and
/// floors in its stride, but the corridor that it picks may not hold the shortest route.
class CorridorSearch {
 public:
  Status find(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal,
              const CorridorRules& rules, std::uint64_t budget, std::uint64_t& expanded,
              MeshRoute& route);

 private:
  class Space;

  /// The nodes are the polygons, then the link ends as places to arrive at, then the goal.
  struct Node {
    Point at;
    float cost = 0;
    float estimate = 0;
    std::uint32_t parent = no_id;
    /// The edge of the parent's polygon that leads here.
    EdgeId portal = no_id;
    /// `query_` once it is reached, and one more once it is expanded.
    std::uint32_t stamp = 0;
  };

  std::vector<Node> nodes_;
  std::uint32_t query_ = 0;
  /// An estimate's bits above a node's number.
  Heap<std::uint64_t> queue_;
  UsefulPolygons useful_;
  std::vector<std::uint32_t> chain_;
  std::vector<EdgeId> portals_;
  Funnel funnel_;
};

}  // namespace cairnway
