#include "cairnway/engine/grid_matrix.hpp"
#include "cli/grid/views.hpp"
#include "cli/matrix_report.hpp"
#include "protocol/grid/paths.hpp"

namespace cairnway::cli {

Result<Status> show_grid_matrix(Invocation& invocation) {
  const auto request = read_grid_matrix_request(invocation.file(), invocation.request());
  CAIRNWAY_TRY(request);
  const Stopwatch watch;
  auto costs = cost_matrix(invocation.file().grid(), request->starts, request->goals,
                           request->options, invocation.job());
  const double microseconds = watch.microseconds();
  CAIRNWAY_TRY(costs);
  for (double& cost : *costs) {
    cost = request->coordinates.cost_out(cost);
  }
  MatrixLabels labels;
  for (const Cell start : request->starts) {
    labels.starts.push_back(place_text(request->coordinates, centre_of(start)));
  }
  for (const Cell goal : request->goals) {
    labels.goals.push_back(place_text(request->coordinates, centre_of(goal)));
  }
  return report_matrix(invocation, labels, *costs, microseconds);
}

}  // namespace cairnway::cli
