#include "cairnway/engine/grid_map.hpp"

#include "engine/grid/path_query.hpp"

namespace cairnway {
namespace {

/// A lent workspace may hold anyone's plan, which must not change the path.
GridPath answer_afresh(const GridMap& map, Cell start, std::span<const Cell> goals,
                       const PathOptions& options, GridSearch& lent, const Job* job = nullptr) {
  GridPath path;
  lent.state().query.workspace.planner.forget();
  lent.state().query.answer_with_least_set_up(map, start, goals, options, path, job);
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
  return search.state().query.answer(*this, start, goals, options, path);
}

std::vector<GridPath> GridMap::find_paths(std::span<const Trip> trips, const PathOptions& options,
                                          const Job& job) const {
  std::vector<GridPath> paths(trips.size(), GridPath{.status = Status::cancelled});
  std::vector<Pool<GridSearch>::Loan> loans;
  loans.reserve(job.worker_count());
  while (loans.size() < job.worker_count()) {
    loans.push_back(state_->workspaces.borrow());
  }
  const Job within_a_worker = {.cancel = job.cancel};
  job.for_each("paths", trips.size(), [&](std::size_t index, unsigned worker) {
    const Trip& trip = trips[index];
    paths[index] = answer_afresh(*this, trip.start, {&trip.goal, 1}, options, *loans[worker],
                                 &within_a_worker);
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

Result<std::vector<double>> GridMap::cell_costs(const Movement& movement) const {
  const auto rules = state_->rules.get(grid(), movement);
  CAIRNWAY_TRY(rules);
  const CompiledGrid& compiled = (*rules)->compiled;
  const GridShape shape = grid().shape();
  std::vector<double> costs(static_cast<std::size_t>(shape.width) * shape.height);
  double* next = costs.data();
  for (std::int32_t y = 0; y < shape.height; ++y) {
    for (std::int32_t x = 0; x < shape.width; ++x) {
      const Site site = compiled.lattice().site_of({x, y});
      *next++ = compiled.open().test(site) ? compiled.multiplier(site) : wall;
    }
  }
  return costs;
}

Result<std::size_t> GridMap::part_count(const Movement& movement) const {
  const auto rules = state_->rules.get(grid(), movement);
  CAIRNWAY_TRY(rules);
  return (*rules)->compiled.part_count();
}

}  // namespace cairnway
