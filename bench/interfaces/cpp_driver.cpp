// The engine itself, in the one-call form. A call that fails shows in the checksum.
#include <tuple>

#include "cairnway/engine/crowd.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_matrix.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/load_map.hpp"
#include "interfaces/case.hpp"

namespace cairnway::bench {
namespace {

Position position_of(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

std::vector<NodeId> nodes_of(const std::vector<Cell>& places) {
  std::vector<NodeId> nodes;
  nodes.reserve(places.size());
  for (const Cell place : places) {
    nodes.push_back(place.x);
  }
  return nodes;
}

class CppDriver {
 public:
  explicit CppDriver(const Case& asked) : asked_(asked), file_(*load_map(asked.map)) {}

  double path(const Query& query) { return path_on(file_, query); }
  double open(const Query& query) { return path_on(*load_map(asked_.map), query); }

  double make(const Query& query) {
    const GridMap fresh(*Grid::from_occupancy(file_.grid().grid().shape(), query.walls));
    return fresh.find_path(query.starts[0], query.goals[0]).cost;
  }

  double batch(const Query& query) {
    std::vector<Trip> trips(query.starts.size());
    for (std::size_t index = 0; index < trips.size(); ++index) {
      trips[index] = {query.starts[index], query.goals[index]};
    }
    double total = 0;
    for (const GridPath& found : file_.grid().find_paths(trips)) {
      total += found.cost;
    }
    return total;
  }

  double matrix(const Query& query) {
    if (file_.kind() == MapKind::grid) {
      return cost_matrix(file_.grid(), query.starts, query.goals)->back();
    }
    const GraphMatrix costs = file_.graph().matrix(nodes_of(query.starts), nodes_of(query.goals));
    return costs.at(query.starts.size() - 1, query.goals.size() - 1).value();
  }

  double field(const Query& query) {
    const GridShape shape = file_.grid().grid().shape();
    costs_.resize(static_cast<std::size_t>(shape.width) * shape.height);
    directions_.resize(costs_.size());
    const CostField flow = file_.grid().flow_field(query.goals);
    flow.copy_costs(costs_);
    flow.copy_directions(directions_);
    return costs_[query.starts[0].y * shape.width + query.starts[0].x];
  }

  double range(const Query& query) {
    return file_.grid().distances(query.starts, {.max_cost = range_cost}).reached().back().cost;
  }

  double edit(const Query& query) {
    if (file_.kind() == MapKind::mesh) {
      return pass_crate(query);
    }
    const auto [one, other] = query.edited;
    std::ignore = file_.kind() == MapKind::grid
                      ? file_.grid().edit({{query.edited, query.tile}})
                      : file_.graph().edit({{NodeId(one), NodeId(other), query.weight}});
    return path(query);
  }

  double plan(const Query& query) {
    std::ignore = file_.grid().edit({{query.edited, query.tile}});
    GridPath found;
    file_.grid().find_path(query.starts[0], query.goals[0], {.method = Method::dstar_lite},
                           planner_, found);
    return found.cost;
  }

  double distances(const Query& query) {
    return file_.graph().distances(query.starts[0].x).distances[query.goals[0].x].value();
  }

  double routes(const Query& query) {
    const auto found = file_.graph().k_shortest(query.starts[0].x, query.goals[0].x, route_count);
    return found.routes.back().cost.value();
  }

  double crowd(const Query& query) {
    Crowd agents = *Crowd::create(file_.grid());
    for (std::size_t agent = 0; agent < query.starts.size(); ++agent) {
      std::ignore =
          agents.add(position_of(query.starts[agent]), position_of(query.goals[agent]), {});
    }
    double total = 0;
    for (int step = 0; step < crowd_steps; ++step) {
      std::ignore = agents.step(crowd_dt);
      total += agents.agents().back().position.x;
    }
    return total;
  }

 private:
  double path_on(const MapFile& file, const Query& query) const {
    const Cell start = query.starts[0];
    const Cell goal = query.goals[0];
    if (file.kind() == MapKind::grid) {
      return file.grid().find_path(start, goal, asked_.options).cost;
    }
    if (file.kind() == MapKind::graph) {
      return file.graph().find_path(start.x, goal.x).cost.value();
    }
    const MeshPathOptions options{.method = asked_.options.method};
    return file.mesh().find_path(position_of(start), position_of(goal), options).cost;
  }

  double pass_crate(const Query& query) {
    Obstacle crate;
    for (const Point corner : query.outline) {
      crate.outline.push_back({corner.x, corner.y});
    }
    const ObstacleId number = *file_.mesh().add_obstacle(crate);
    const double cost = path(query);
    std::ignore = file_.mesh().remove_obstacle(number);
    return cost;
  }

  const Case& asked_;
  MapFile file_;
  GridSearch planner_;
  std::vector<double> costs_;
  std::vector<Cell> directions_;
};

}  // namespace

void time_cpp(const Case& asked) {
  time_driver<CppDriver>(asked);
}

}  // namespace cairnway::bench
