#include "cairnway/engine/grid_map.hpp"

#include "engine/grid/path_query.hpp"

namespace cairnway {
namespace {

Status answer(const GridMap& map, Cell start, std::span<const Cell> goals,
              const PathOptions& options, PathQuery& query, GridPath& path) {
  query.begin(map, start, goals, options, path);
  if (path.status == Status::out_of_budget) {
    query.advance(options, options.budget, path);
  }
  return path.status;
}

/// A lent workspace may hold anyone's plan, which must not change the path.
GridPath answer_afresh(const GridMap& map, Cell start, std::span<const Cell> goals,
                       const PathOptions& options, GridSearch& lent) {
  GridPath path;
  lent.state().query.workspace.planner.forget();
  answer(map, start, goals, options, lent.state().query, path);
  return path;
}

}  // namespace

GridMap::GridMap(Grid grid) : state_(std::make_unique<State>(std::move(grid))) {}
GridMap::GridMap(GridMap&&) noexcept = default;
GridMap& GridMap::operator=(GridMap&&) noexcept = default;
GridMap::~GridMap() = default;

const Grid& GridMap::grid() const {
  return state_->grid;
}

GridPath GridMap::find_path(Cell start, Cell goal, const PathOptions& options) const {
  return find_path_to_nearest(start, {&goal, 1}, options);
}

GridPath GridMap::find_path_to_nearest(Cell start, std::span<const Cell> goals,
                                       const PathOptions& options) const {
  return answer_afresh(*this, start, goals, options, *state_->workspaces.borrow());
}

Status GridMap::find_path(Cell start, Cell goal, const PathOptions& options, GridSearch& search,
                          GridPath& path) const {
  return find_path_to_nearest(start, {&goal, 1}, options, search, path);
}

Status GridMap::find_path_to_nearest(Cell start, std::span<const Cell> goals,
                                     const PathOptions& options, GridSearch& search,
                                     GridPath& path) const {
  search.cancel();
  return answer(*this, start, goals, options, search.state().query, path);
}

std::vector<GridPath> GridMap::find_paths(std::span<const Trip> trips, const PathOptions& options,
                                          const Job& job) const {
  std::vector<GridPath> paths(trips.size(), GridPath{.status = Status::cancelled});
  std::vector<Pool<GridSearch>::Loan> loans;
  loans.reserve(job.worker_count());
  while (loans.size() < job.worker_count()) {
    loans.push_back(state_->workspaces.borrow());
  }
  job.for_each("paths", trips.size(), [&](std::size_t index, unsigned worker) {
    const Trip& trip = trips[index];
    paths[index] = answer_afresh(*this, trip.start, {&trip.goal, 1}, options, *loans[worker]);
  });
  return paths;
}

Result<std::uint64_t> GridMap::edit(std::span<const TileEdit> edits) {
  CAIRNWAY_TRY(state_->grid.edit(edits));
  return revision();
}

Result<std::uint64_t> GridMap::set_links(std::vector<Link> links) {
  CAIRNWAY_TRY(state_->grid.set_links(std::move(links)));
  return revision();
}

Result<std::size_t> GridMap::compile(const Movement& movement) const {
  const auto rules = state_->rules.get(grid(), movement);
  CAIRNWAY_TRY(rules);
  return (*rules)->compiled.bytes();
}

Result<std::size_t> GridMap::part_count(const Movement& movement) const {
  const auto rules = state_->rules.get(grid(), movement);
  CAIRNWAY_TRY(rules);
  return (*rules)->compiled.part_count();
}

}  // namespace cairnway
