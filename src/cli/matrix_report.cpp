#include "cli/matrix_report.hpp"

#include <cmath>

#include "cairnway/io/file.hpp"
#include "cli/format.hpp"
#include "protocol/cost_summary.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t most_rows_printed = 40;
constexpr std::size_t most_columns_printed = 10;

std::string matrix_table(const MatrixLabels& labels, std::span<const double> costs) {
  std::vector<std::vector<std::string>> table = {{"from \\ to"}};
  for (const std::string& goal : labels.goals) {
    table[0].push_back(goal);
  }
  auto cost = costs.begin();
  for (const std::string& start : labels.starts) {
    table.push_back({start});
    while (table.back().size() < table[0].size()) {
      table.back().push_back(cost_text(*cost++));
    }
  }
  return table_text(table) + "\n";
}

/// A row for each start and a column for each goal, empty where there is no path.
Result<> write_matrix_csv(OutputFile& file, const MatrixLabels& labels,
                          std::span<const double> costs) {
  std::string line = "start";
  for (const std::string& goal : labels.goals) {
    line += ",\"" + goal + '"';
  }
  CAIRNWAY_TRY(file.write(line + '\n'));
  for (const std::string& start : labels.starts) {
    line = '"' + start + '"';
    for (const double cost : costs.first(labels.goals.size())) {
      line.append(",").append(std::isfinite(cost) ? number_text(cost) : "");
    }
    CAIRNWAY_TRY(file.write(line + '\n'));
    costs = costs.subspan(labels.goals.size());
  }
  return {};
}

}  // namespace

Result<Status> report_matrix(Invocation& invocation, const MatrixLabels& labels,
                             std::span<const double> costs, double microseconds) {
  CostSummary summary;
  for (const double cost : costs) {
    summary.add(cost);
  }
  if (labels.starts.size() <= most_rows_printed && labels.goals.size() <= most_columns_printed &&
      !invocation.request().has("summary")) {
    invocation.print(matrix_table(labels, costs));
  }
  invocation.print_fact("reached",
                        count_text(summary.reached) + " of " + count_text(costs.size(), "pair"));
  invocation.print_fact("sum", cost_text(summary.sum));
  invocation.print_fact("max", summary.reached > 0 ? cost_text(summary.max) : "-");
  invocation.print_fact("time", time_text(microseconds) + ", with set-up");
  if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(
        invocation.save([&](OutputFile& file) { return write_matrix_csv(file, labels, costs); }));
  }
  return Status::ok;
}

}  // namespace cairnway::cli
