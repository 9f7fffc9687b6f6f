#pragma once

#include <cstdint>
#include <vector>

#include "mesh/search/any_angle.hpp"
#include "mesh/search/arc.hpp"
#include "mesh/search/disc_dead_ends.hpp"

namespace cairnway {

/// What a search for a disc must honour.
struct DiscRules {
  double radius = 0;
  /// The multipliers of the kinds of link. Ground costs 1 throughout.
  AreaCosts costs;
  bool takes_links = true;
  /// If set, only corners that can be seen within these polygons are tried.
  const Marks* within = nullptr;
  /// Go on with the last search, which was the same and ran out of budget.
  bool resumes = false;
};

/// The exact shortest path of a disc on a flat mesh that knows nothing of its radius.
///
/// The path is made of tangents between circles round the corners, and arcs of those circles (Chew,
/// 1985). A tangent can be clear only if its corners see each other, so sight proposes them, and
/// each is tested against the walls when A* takes it from the queue.
class DiscSearch {
 public:
  /// Both ends must be at least the radius away from every wall.
  Status find(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal, const DiscRules& rules,
              std::uint64_t budget, std::uint64_t& expanded, MeshRoute& route);

 private:
  class Space;

  /// A way of arriving at a place. The places are the corners, then the link ends as entrances, the
  /// link ends as exits, the start and the goal.
  struct Arrival {
    Point heading;
    double length;
    std::uint32_t place;
    /// 1 to go on anticlockwise round a corner, -1 for clockwise, and 0 at a point.
    std::int32_t side;
    std::uint32_t parent;
    /// The arrival that was expanded at the same place before this one.
    std::uint32_t earlier;
  };
  /// What is known of a place in this query. Its obstructions are a range of `obstructions_`.
  struct Place {
    std::uint32_t latest = no_id;
    std::uint32_t first_obstruction = no_id;
    std::uint32_t end_obstruction = 0;
  };

  std::vector<Arrival> arrivals_;
  std::vector<Place> places_;
  Marks known_;
  /// The places that the arrival at hand sees.
  std::vector<std::uint32_t> seen_;
  Marks just_seen_;
  /// The offsets from a corner of the walls that cut its circle.
  std::vector<Point> obstructions_;
  SightLists lists_;
  std::vector<PolygonId> holders_;
  std::vector<std::uint32_t> chain_;
  Heap<Estimated> queue_;
  MeshProbe probe_;
  DiscDeadEnds dead_ends_;
};

}  // namespace cairnway
