#include "cairnway/engine/grid_search.hpp"

#include <algorithm>

#include "engine/grid/path_query.hpp"

namespace cairnway {

namespace {

/// The automatic method begins again this often, and then turns to one that can be repaired.
constexpr unsigned restarts_before_repairs = 3;
constexpr unsigned setbacks_within_budget = 8;

/// Begins a paused search again, or repairs it, and returns the budget of its next slice.
std::uint64_t take_in_edits(GridSearch::State& state, std::uint64_t budget) {
  if (state.options.method == Method::automatic && state.setbacks == restarts_before_repairs) {
    state.options.method = Method::dstar_lite;
  }
  state.revision = state.map->revision();
  state.work_before += state.path.expanded;
  state.query.begin(*state.map, state.start, state.goals, state.options, state.path);

  // Repairs that take more work than flooding the map twice are going round in circles.
  const bool gains_ground = state.path.method == Method::dstar_lite &&
                            state.query.workspace.planner.has_repaired() &&
                            state.work_before < 2 * state.map->grid().lattice().size();
  if (gains_ground || ++state.setbacks <= setbacks_within_budget) {
    return budget;
  }
  const unsigned doublings = std::min(state.setbacks - setbacks_within_budget, 63U);
  return budget > unlimited >> doublings ? unlimited : budget << doublings;
}

}  // namespace

GridSearch::GridSearch() : state_(std::make_unique<State>()) {}
GridSearch::GridSearch(GridSearch&&) noexcept = default;
GridSearch& GridSearch::operator=(GridSearch&&) noexcept = default;
GridSearch::~GridSearch() = default;

void GridSearch::start(const GridMap& map, Cell start, std::span<const Cell> goals,
                       const PathOptions& options) {
  State& state = *state_;
  if (options.budget != unlimited) {
    state.path =
        failed<GridPath>({"a search that is started takes its budget in each call to run"});
    return;
  }
  state.map = &map;
  state.revision = map.revision();
  state.setbacks = 0;
  state.work_before = 0;
  state.start = start;
  state.goals.assign(goals.begin(), goals.end());
  state.options = options;
  state.query.begin(map, start, goals, options, state.path);
}

Status GridSearch::run(std::uint64_t budget) {
  return run(budget, {});
}

Status GridSearch::run(std::uint64_t budget, const Job& job) {
  State& state = *state_;
  if (state.path.status == Status::out_of_budget && state.revision != state.map->revision()) {
    budget = take_in_edits(state, budget);
  }
  if (state.path.status == Status::out_of_budget) {
    state.query.advance(state.options, budget, state.path, &job);
  }
  return state.path.status;
}

void GridSearch::cancel() {
  if (state_->path.status == Status::out_of_budget) {
    state_->path.status = Status::cancelled;
  }
}

const GridPath& GridSearch::path() const {
  return state_->path;
}

std::size_t GridSearch::bytes() const {
  const State& state = *state_;
  return state.query.bytes() + bytes_held(state.goals, state.options.blocked, state.path.cells,
                                          state.path.points, state.path.expanded_cells);
}

}  // namespace cairnway
