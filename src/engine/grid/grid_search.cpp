#include "cairnway/engine/grid_search.hpp"

#include "engine/grid/path_query.hpp"

namespace cairnway {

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
  state.start = start;
  state.goals.assign(goals.begin(), goals.end());
  state.options = options;
  state.query.begin(map, start, goals, options, state.path);
}

Status GridSearch::run(std::uint64_t budget) {
  State& state = *state_;
  if (state.path.status == Status::out_of_budget && state.revision != state.map->revision()) {
    state.revision = state.map->revision();
    state.query.begin(*state.map, state.start, state.goals, state.options, state.path);
  }
  if (state.path.status == Status::out_of_budget) {
    state.query.advance(state.options, budget, state.path);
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
  return state_->query.workspace.bytes();
}

}  // namespace cairnway
