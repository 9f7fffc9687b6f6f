#pragma once

#include <string_view>
#include <vector>

#include "engine/mesh/map_state.hpp"

namespace cairnway {

/// An agent's options, checked against one mesh and with the defaults filled in.
struct MeshRules {
  AreaCosts costs;
  double radius = 0;
  double snap = 0;
  /// The multiplier that all open ground has, or 0 if it differs from area to area.
  double even_cost = 1;
  /// Whether some ground is a wall for this agent.
  bool shuts_ground = false;
};

/// `storage` holds the costs that the rules point to.
Result<MeshRules> resolve_rules(const MeshMap::State& map, const MeshAgent& agent,
                                std::vector<double>& storage);

/// Refuses a position that is not finite, or that has a `z` which the mesh has no use for.
Result<> check_position(const Mesh& mesh, Position position, std::string_view role);

/// The position of a point of the mesh.
Position position_of(const Mesh& mesh, MeshPoint point);

/// Finds where an agent that is told to be at `position` stands. False if it cannot, within the
/// snap.
bool stand(const Mesh& mesh, const MeshRules& rules, Position position, MeshProbe& probe,
           RouteEnd& end);

/// Why an agent cannot stand at `position`. The status is `blocked` or `out_of_bounds`.
Error cannot_stand(const Mesh& mesh, const MeshRules& rules, Position position,
                   std::string_view role, Status blocked);

/// Makes `point` an end of a route.
void set_end(const Mesh& mesh, MeshPoint point, AreaCosts costs, RouteEnd& end);

/// The polygons that an agent with no radius can get to.
class Reachable {
 public:
  /// `mesh` is the map's own, or one of its variants.
  Reachable(MeshMap::State& map, const Mesh& mesh, std::span<const PolygonId> from, AreaCosts costs,
            MeshSearch::State& search);

  bool operator()(PolygonId polygon) const;

 private:
  /// Without links and shut areas the map's parts say it all, and nothing is flooded.
  const std::vector<PolygonId>* parts_ = nullptr;
  const Marks& marks_;
};

/// The map's mesh less a margin of the agent's radius, and where in it an agent at `at` is.
struct Eroded {
  std::shared_ptr<const Mesh> mesh;
  std::optional<MeshPoint> point;
};
Result<Eroded> erode_around(MeshMap::State& map, const MeshRules& rules, Point at, const Job& job);

}  // namespace cairnway
