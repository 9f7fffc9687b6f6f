#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cairnway/core/method.hpp"
#include "cairnway/core/status.hpp"
#include "cairnway/grid/movement.hpp"
#include "cairnway/mesh/mesh.hpp"
#include "cairnway/search/best_first.hpp"

namespace cairnway {

/// The rules of one kind of agent on a mesh.
struct MeshAgent {
  /// The distance that it keeps from walls. A 3D level has its radius baked in.
  double radius = 0;
  /// Overrides the multipliers of the areas and kinds of link that it names; `wall` shuts them.
  std::vector<TerrainCost> terrain;
  /// How far a given point may be from where the agent can stand, and be moved there. The default
  /// is 0 on a flat mesh, and on a 3D level the baked radius plus three voxels.
  std::optional<double> snap;
};

/// How to find a path on a mesh. The defaults give the shortest path by the fastest method.
struct MeshPathOptions {
  Method method = Method::automatic;  ///< Or `any_angle`, `indexed` or `corridor`.
  MeshAgent agent;                    ///< By default a point that pays each area's own cost.
  /// For a goal that is off the mesh or cut off, answer `partial` with a path to the reachable
  /// point that is nearest to it in a straight line.
  bool closest = false;
  /// The most nodes to expand before answering `out_of_budget`. There is no other limit.
  std::uint64_t budget = unlimited;
};

/// A link that a path takes, from `points[point]` to the point after it.
struct LinkStep {
  std::size_t point = 0;  ///< A position in `MeshPath::points`.
  /// Its position in the mesh's links.
  std::uint32_t link = 0;
};

/// The answer to a path request on a mesh.
struct MeshPath {
  Status status = Status::error;  ///< There are points with `ok` and with `partial`.
  /// The cause, when `status` is `error`, `out_of_bounds` or a blocked end.
  std::string message;
  /// The length of each segment times the multipliers under it, plus the costs of the links.
  double cost = 0;
  /// The turning points, from the start to the goal. On a 3D level they follow the floor.
  std::vector<Position> points;
  std::vector<LinkStep> links;  ///< In the order in which they are taken.
  /// The method that ran, which is never `automatic`.
  Method method = Method::automatic;
  /// Whether that method promises the cheapest path.
  bool optimal = false;
  std::uint64_t expanded = 0;  ///< The search's work, in the units of the budget.

  /// Whether the path reaches its goal; a partial path does not.
  explicit operator bool() const { return status == Status::ok; }
};

/// The two ends of one query in a batch.
struct MeshTrip {
  Position start;  ///< A bad end fails this trip, and no other.
  Position goal;   ///< In the mesh's own coordinates, as the start is.
};

/// A point on a mesh that a query has found.
struct MeshPlace {
  Status status = Status::error;  ///< `unreachable` if there is no such point.
  /// The cause, when `status` is not `ok`.
  std::string message;
  Position position;  ///< In the mesh's own coordinates.
  /// The same point for `MeshProbe`. Its polygon is valid until the next edit.
  MeshPoint point;
  /// How far it is from the point that was asked for.
  double distance = 0;

  /// Whether a point was found.
  explicit operator bool() const { return status == Status::ok; }
};

/// Whether an agent can walk a straight line on a mesh.
struct MeshLine {
  /// `ok` if the way is clear and `unreachable` if it is not.
  Status status = Status::error;
  /// The cause, when the request is wrong or the agent cannot stand at the start.
  std::string message;
  /// The cost of the part that is clear.
  double cost = 0;
  std::optional<Position> hit;  ///< Where the agent is stopped, if it is.
  Position normal;  ///< The unit vector from the wall towards it; 0 if no wall stopped it.

  /// Whether the whole way is clear.
  explicit operator bool() const { return status == Status::ok; }
};

/// Something that stands on a mesh until it is removed.
struct Obstacle {
  /// Any simple polygon. One point with a `radius` is a disc, and two are a capsule.
  std::vector<Position> outline;
  /// How far it reaches beyond the outline.
  double radius = 0;
  /// On a 3D level, how far it reaches above its highest point. The default is the agent's height.
  std::optional<double> height;
};

/// A jump, a door or a lift between two points of a mesh.
struct MeshLink {
  Position from;  ///< It must be on the mesh, if only under an obstacle.
  Position to;    ///< Likewise.
  /// The default is the distance between its ends.
  std::optional<double> cost;
  bool two_way = false;  ///< Whether it also leads back, at the same cost.
  /// Its name in `MeshAgent::terrain`, and in answers.
  std::string kind = "link";
};

/// Changes that are made together, as one revision.
struct MeshEdit {
  std::vector<ObstacleId> remove;  ///< Obstacles that stand. They go first.
  std::vector<Obstacle> add;       ///< Their numbers are returned in this order.
  /// If given, replaces the links.
  std::optional<std::vector<MeshLink>> links;
};

}  // namespace cairnway
