#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/invocation.hpp"

namespace cairnway::cli {

/// The points that head the rows and the columns of a matrix, as they are written.
struct MatrixLabels {
  std::vector<std::string> starts;
  std::vector<std::string> goals;
};

/// Prints the costs between points, which come row after row, and writes them for `--out FILE.csv`.
Result<Status> report_matrix(Invocation& invocation, const MatrixLabels& labels,
                             std::span<const double> costs, double microseconds);

}  // namespace cairnway::cli
