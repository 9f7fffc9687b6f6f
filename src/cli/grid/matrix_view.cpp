#include <cmath>

#include "cairnway/engine/grid_matrix.hpp"
#include "cairnway/io/file.hpp"
#include "cli/format.hpp"
#include "cli/grid/views.hpp"
#include "protocol/cost_summary.hpp"
#include "protocol/grid/paths.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t most_starts_printed = 40;
constexpr std::size_t most_goals_printed = 10;

std::string label_of(const GridMatrixRequest& request, Cell cell) {
  return place_text(request.coordinates, centre_of(cell));
}

std::string matrix_table(const GridMatrixRequest& request, std::span<const double> costs) {
  std::vector<std::vector<std::string>> table = {{"from \\ to"}};
  for (const Cell goal : request.goals) {
    table[0].push_back(label_of(request, goal));
  }
  auto cost = costs.begin();
  for (const Cell start : request.starts) {
    table.push_back({label_of(request, start)});
    while (table.back().size() < table[0].size()) {
      table.back().push_back(cost_text(*cost++));
    }
  }
  return table_text(table) + "\n";
}

/// A row for each start and a column for each goal, empty where there is no path.
Result<> write_csv(OutputFile& file, const GridMatrixRequest& request,
                   std::span<const double> costs) {
  std::string line = "start";
  for (const Cell goal : request.goals) {
    line += ",\"" + label_of(request, goal) + '"';
  }
  CAIRNWAY_TRY(file.write(line + '\n'));
  for (const Cell start : request.starts) {
    line = '"' + label_of(request, start) + '"';
    for (const double cost : costs.first(request.goals.size())) {
      line.append(",").append(std::isfinite(cost) ? number_text(cost) : "");
    }
    CAIRNWAY_TRY(file.write(line + '\n'));
    costs = costs.subspan(request.goals.size());
  }
  return {};
}

}  // namespace

Result<Status> show_grid_matrix(Invocation& invocation) {
  const auto request = read_grid_matrix_request(invocation.file(), invocation.request());
  CAIRNWAY_TRY(request);
  const Stopwatch watch;
  auto costs = cost_matrix(invocation.file().grid(), request->starts, request->goals,
                           request->options, invocation.job());
  const double microseconds = watch.microseconds();
  CAIRNWAY_TRY(costs);
  CostSummary summary;
  for (double& cost : *costs) {
    cost = request->coordinates.cost_out(cost);
    summary.add(cost);
  }
  if (request->starts.size() <= most_starts_printed &&
      request->goals.size() <= most_goals_printed && !invocation.request().has("summary")) {
    invocation.print(matrix_table(*request, *costs));
  }
  invocation.print_fact("reached",
                        count_text(summary.reached) + " of " + count_text(costs->size(), "pair"));
  invocation.print_fact("sum", cost_text(summary.sum));
  invocation.print_fact("max", cost_text(summary.max));
  invocation.print_fact("time", time_text(microseconds) + ", with set-up");
  if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(
        invocation.save([&](OutputFile& file) { return write_csv(file, *request, *costs); }));
  }
  return Status::ok;
}

}  // namespace cairnway::cli
