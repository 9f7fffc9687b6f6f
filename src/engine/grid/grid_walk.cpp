#include "cairnway/engine/grid_walk.hpp"

#include <span>
#include <utility>

#include "engine/grid/grid_indexes.hpp"
#include "engine/grid/path_query.hpp"

namespace cairnway {

struct GridWalk::State {
  const GridMap* map;
  Cell position;
  Cell goal;
  PathOptions options;
  ClusterPlan plan;
  /// The clusters that `plan` refers to, if they still exist.
  std::weak_ptr<GridIndexes> planned_on;
  std::size_t next_piece = 0;
  bool has_arrived = false;

  /// Leaves the piece in the workspace's route.
  Result<> refine(GridWorkspace& workspace, std::uint64_t& expanded) {
    const Lattice& lattice = map->grid().lattice();
    const Site from = lattice.site_of(position);
    const auto graph = current_clusters(workspace.rules());
    CAIRNWAY_TRY(graph);
    if (next_piece == plan.pieces.size() || planned_on.lock() != workspace.rules().indexes ||
        !plan.holds_from(next_piece, **graph)) {
      next_piece = 0;
      planned_on = workspace.rules().indexes;
      CAIRNWAY_TRY(plan_by_clusters(workspace, from, lattice.site_of(goal), plan, expanded));
    }
    Route& route = workspace.route;
    route.clear();
    route.turns.push_back(lattice.coordinates_of(from));
    // A piece between two gates on the same site has no steps.
    while (route.turns.size() == 1 && next_piece < plan.pieces.size()) {
      if (!plan.extend(next_piece++, **graph, route)) {
        return forged_index();
      }
    }
    return {};
  }
};

GridWalk::GridWalk(const GridMap& map, Cell start, Cell goal, Movement movement)
    : state_(std::make_unique<State>(
          State{&map, start, goal, {.method = Method::hpa, .movement = std::move(movement)}})) {}
GridWalk::GridWalk(GridWalk&&) noexcept = default;
GridWalk& GridWalk::operator=(GridWalk&&) noexcept = default;
GridWalk::~GridWalk() = default;

GridPath GridWalk::next_piece() {
  State& walk = *state_;
  const auto search = walk.map->state().workspaces.borrow();
  PathQuery& query = search->state().query;
  GridPath piece;
  // This checks the request, and that the goal can still be reached, but searches nothing.
  query.begin(*walk.map, walk.position, {&walk.goal, 1}, walk.options, piece);
  if (piece.status != Status::out_of_budget) {
    return piece;
  }
  GridWorkspace& workspace = query.workspace;
  if (const Result<> refined = walk.refine(workspace, piece.expanded); !refined) {
    walk.plan.pieces.clear();
    walk.next_piece = 0;
    return failed<GridPath>(refined.error());
  }
  piece.status = Status::ok;
  piece.cost = price(workspace.grid(), workspace.route);
  list_cells(workspace.grid().lattice(), workspace.route, false, piece.cells);
  walk.position = piece.cells.back();
  walk.has_arrived = walk.position == walk.goal;
  if (walk.has_arrived) {
    walk.next_piece = walk.plan.pieces.size();
  }
  return piece;
}

Cell GridWalk::position() const {
  return state_->position;
}

bool GridWalk::has_arrived() const {
  return state_->has_arrived;
}

std::vector<Cell> GridWalk::waypoints() const {
  const Lattice& lattice = state_->map->grid().lattice();
  std::vector<Cell> cells;
  for (const auto& piece : std::span(state_->plan.pieces).subspan(state_->next_piece)) {
    const Cell cell = lattice.cell_at(piece.end);
    if (cell != (cells.empty() ? state_->position : cells.back())) {
      cells.push_back(cell);
    }
  }
  return cells;
}

}  // namespace cairnway
