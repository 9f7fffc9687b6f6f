#include <fmt/core.h>

#include <algorithm>

#include "cairnway/draw/grid_figures.hpp"
#include "cli/scenario/grid_referee.hpp"
#include "cli/scenario/scenario.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/open_map.hpp"

namespace cairnway::cli {
namespace {

/// Queries run this many at a time and are checked afterwards, so that checking leaves the caches
/// as a game's run of queries would.
constexpr std::size_t queries_in_batch = 256;

Trip trip_of(const ScenarioQuery& query) {
  const auto cell = [](Point point) {
    constexpr double farthest = max_grid_side;
    return cell_under({std::clamp(point.x, -1.0, farthest), std::clamp(point.y, -1.0, farthest)});
  };
  return {cell(query.start), cell(query.goal)};
}

class GridScenarioRun {
 public:
  GridScenarioRun(GridMap& map, const Scenario& scenario, PathOptions options, const Job& job)
      : map_(map),
        scenario_(scenario),
        options_(std::move(options)),
        job_(job),
        workers_(job.worker_count()),
        next_change_(scenario.changes.begin()) {
    options_.turns_only = options_.method != Method::any_angle;
  }

  Result<Tally> run() {
    CAIRNWAY_TRY(prepare());
    const GridReferee referee(map_, options_.movement);
    const std::size_t count = scenario_.queries.size();
    for (std::size_t first = 0; first < count;) {
      const auto editing_us = apply_changes_before(first);
      CAIRNWAY_TRY(editing_us);
      const std::size_t next_change =
          next_change_ == scenario_.changes.end() ? count : next_change_->before_query;
      const std::size_t end = std::min({first + queries_in_batch, next_change, count});
      const auto batch = std::span(scenario_.queries).subspan(first, end - first);
      run_batch(batch);
      microseconds_.front() += *editing_us;
      CAIRNWAY_TRY(judge_batch(batch, referee));
      first = end;
      job_.report("Running queries", static_cast<double>(end) / static_cast<double>(count));
    }
    return std::move(tally_);
  }

 private:
  struct Worker {
    GridSearch search;
    GridPath path;
  };

  Result<> prepare() {
    const Stopwatch watch;
    const auto bytes = map_.compile(options_.movement);
    CAIRNWAY_TRY(bytes);
    tally_.index_bytes = *bytes;
    const bool uses_index =
        options_.method == Method::automatic && map_.has_index(options_.movement);
    if (uses_index || options_.method == Method::indexed || options_.method == Method::hpa) {
      const auto index = map_.prepare({options_.method, options_.movement}, job_);
      CAIRNWAY_TRY(index);
      tally_.index_bytes = index->bytes;
    }
    tally_.prepare_seconds = watch.seconds();
    return {};
  }

  /// Returns the microseconds that it took, which count towards the next query.
  Result<double> apply_changes_before(std::size_t query) {
    const Stopwatch watch;
    const auto is_due = [&] {
      return next_change_ != scenario_.changes.end() && next_change_->before_query <= query;
    };
    if (!is_due()) {
      return 0.0;
    }
    edits_.clear();
    for (; is_due(); ++next_change_) {
      Cell cell = next_change_->corner;
      for (const std::string& row : scenario_.patches[next_change_->patch]) {
        cell.x = next_change_->corner.x;
        for (const char& symbol : row) {
          edits_.push_back({cell, std::string_view(&symbol, 1)});
          ++cell.x;
        }
        ++cell.y;
      }
    }
    CAIRNWAY_TRY(map_.edit(edits_));
    return watch.microseconds();
  }

  void run_batch(std::span<const ScenarioQuery> batch) {
    paths_.resize(std::max(paths_.size(), batch.size()));
    microseconds_.resize(batch.size());
    job_.for_each("", batch.size(), [&](std::size_t index, unsigned worker) {
      auto& [search, path] = workers_[worker];
      const Trip trip = trip_of(batch[index]);
      const Stopwatch watch;
      map_.find_path(trip.start, trip.goal, options_, search, path);
      microseconds_[index] = watch.microseconds();
      paths_[index] = path;
    });
  }

  Result<> judge_batch(std::span<const ScenarioQuery> batch, const GridReferee& referee) {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const GridPath& path = paths_[index];
      if (path.status == Status::error) {
        return Error{path.message};
      }
      tally_.add(batch[index], {.status = path.status,
                                .cost = path.cost,
                                .method = path.method,
                                .optimal = path.optimal,
                                .may_be_shorter = !path.points.empty(),
                                .fault = path ? referee.fault_in(path, trip_of(batch[index])) : "",
                                .microseconds = microseconds_[index]});
    }
    return {};
  }

  GridMap& map_;
  const Scenario& scenario_;
  PathOptions options_;
  const Job& job_;
  std::vector<Worker> workers_;
  std::vector<ScenarioChange>::const_iterator next_change_;
  std::vector<TileEdit> edits_;
  std::vector<GridPath> paths_;
  std::vector<double> microseconds_;
  Tally tally_;
};

}  // namespace

Result<Tally> run_grid_scenario(Invocation& invocation, const Scenario& scenario, const Job& job) {
  GridMap& map = invocation.file().grid();
  const Grid& grid = map.grid();
  if (!grid.lattice().is_square() || !grid.links().empty()) {
    return Error{"a scenario needs a square grid without links"};
  }
  if (scenario.shape != grid.shape()) {
    return Error{fmt::format("the scenario is for a map of {} x {}, but {} is {} x {}",
                             scenario.shape.width, scenario.shape.height,
                             quote(invocation.open_map().name), grid.width(), grid.height())};
  }
  auto movement = read_movement(invocation.file(), invocation.options());
  CAIRNWAY_TRY(movement);
  PathOptions options{.movement = std::move(*movement)};
  CAIRNWAY_TRY(invocation.options().read("method", options.method));
  return GridScenarioRun(map, scenario, std::move(options), job).run();
}

Result<MapFile> empty_world(const Scenario& scenario) {
  const std::string row(static_cast<std::size_t>(scenario.shape.width), '.');
  const std::vector<std::string_view> rows(static_cast<std::size_t>(scenario.shape.height), row);
  auto grid = Grid::from_rows(rows, Topology::square, moving_ai_palette());
  CAIRNWAY_TRY(grid);
  return MapFile{.map = std::make_shared<GridMap>(std::move(*grid))};
}

}  // namespace cairnway::cli
