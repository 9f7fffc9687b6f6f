#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "cairnway/engine/grid_matrix.hpp"
#include "engine/grid/path_query.hpp"

namespace cairnway {
namespace {

/// About how many searches take as long as one flood of the same map.
constexpr std::size_t jumping_searches_in_flood = 32;
constexpr std::size_t plain_searches_in_flood = 3;
constexpr std::string_view stage = "Filling the matrix";

Error too_many_entries(const std::string& size) {
  return {"a matrix of " + size + " is past the limit of " +
          std::to_string(max_grid_matrix_entries) + " entries; give fewer starts or goals"};
}

/// Fills a matrix in either way.
struct MatrixFiller {
  const GridMap& map;
  std::span<const Cell> starts;
  std::span<const Cell> goals;
  PathOptions options;
  const Job& job;
  std::vector<double> costs;
  /// Of the searches that could not tell whether there is a path, the one with the lowest number.
  std::optional<std::pair<std::size_t, Error>> failure;
  std::mutex failure_mutex;

  template <class Answer>
  void note_failure(std::size_t search, const Answer& answer) {
    const bool ran_out = answer.status == Status::out_of_budget;
    if (!ran_out && answer.message.empty()) {
      return;
    }
    const std::lock_guard lock(failure_mutex);
    if (!failure || search < failure->first) {
      failure.emplace(
          search, Error{ran_out ? "a search of the matrix ran out of its budget" : answer.message,
                        answer.status});
    }
  }

  void search_each_pair() {
    std::vector<GridSearch> searches(job.worker_count());
    std::vector<GridPath> paths(job.worker_count());
    const Job within_a_worker = {.cancel = job.cancel};
    job.for_each(stage, costs.size(), [&](std::size_t entry, unsigned worker) {
      const Cell start = starts[entry / goals.size()];
      const Cell goal = goals[entry % goals.size()];
      PathQuery& query = searches[worker].state().query;
      if (query.answer(map, start, {&goal, 1}, options, paths[worker], &within_a_worker) ==
          Status::ok) {
        costs[entry] = paths[worker].cost;
      } else {
        note_failure(entry, paths[worker]);
      }
    });
  }

  void flood_from_fewer_ends() {
    const FieldOptions field_options{.movement = options.movement, .blocked = options.blocked};
    // A start is never blocked, which only a flood from the start honours.
    const bool forwards = starts.size() <= goals.size() || !options.blocked.empty();
    job.for_each(stage, forwards ? starts.size() : goals.size(), [&](std::size_t end, unsigned) {
      if (forwards) {
        const CostField field = map.distances(starts.subspan(end, 1), field_options);
        note_failure(end, field);
        for (std::size_t goal = 0; goal < goals.size(); ++goal) {
          costs[end * goals.size() + goal] = field.cost(goals[goal]);
        }
      } else {
        const CostField field = map.flow_field(goals.subspan(end, 1), field_options);
        note_failure(end, field);
        for (std::size_t start = 0; start < starts.size(); ++start) {
          costs[start * goals.size() + end] = field.cost(starts[start]);
        }
      }
    });
  }
};

}  // namespace

Result<std::vector<double>> cost_matrix(const GridMap& map, std::span<const Cell> starts,
                                        std::span<const Cell> goals, const PathOptions& options,
                                        const Job& job) {
  CAIRNWAY_TRY(check_on_map(map.grid(), "start", starts));
  CAIRNWAY_TRY(check_on_map(map.grid(), "goal", goals));
  if (starts.empty() || goals.empty()) {
    return std::vector<double>();
  }
  if (starts.size() > max_grid_matrix_entries / goals.size()) {
    return too_many_entries(std::to_string(starts.size()) + " x " + std::to_string(goals.size()));
  }
  // One search shows whether the options are valid, and which method they lead to.
  GridPath sample;
  map.state().workspaces.borrow()->state().query.answer(map, starts.front(), goals.first(1),
                                                        options, sample, &job);
  if (!sample.message.empty()) {
    return Error{sample.message, sample.status};
  }
  MatrixFiller filler{map, starts, goals, options, job};
  filler.options.turns_only = options.smooth == Smooth::none;
  filler.costs.assign(starts.size() * goals.size(), wall);
  const bool jumps = sample.method == Method::jps || sample.method == Method::indexed;
  const bool may_flood = options.method == Method::automatic && options.smooth == Smooth::none &&
                         options.budget == unlimited;
  if (may_flood && std::max(starts.size(), goals.size()) >
                       (jumps ? jumping_searches_in_flood : plain_searches_in_flood)) {
    filler.flood_from_fewer_ends();
  } else {
    filler.search_each_pair();
  }
  if (job.cancelled()) {
    return Error{"the matrix was cancelled", Status::cancelled};
  }
  if (filler.failure) {
    return filler.failure->second;
  }
  return std::move(filler.costs);
}

Result<std::vector<Cell>> every_cell(const Grid& grid) {
  const std::size_t count = static_cast<std::size_t>(grid.width()) * grid.height();
  if (count > max_grid_matrix_entries) {
    return too_many_entries("all " + std::to_string(count) + " cells");
  }
  std::vector<Cell> cells;
  cells.reserve(count);
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    for (std::int32_t x = 0; x < grid.width(); ++x) {
      cells.push_back({x, y});
    }
  }
  return cells;
}

}  // namespace cairnway
