#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/core/method.hpp"
#include "cli/invocation.hpp"

namespace cairnway::cli {

/// How one method did in `compare`.
struct ComparedMethod {
  Method method = Method::automatic;
  /// `error` if the method refused the request, and then `message` says why.
  Status status = Status::error;
  std::string message;
  std::optional<double> cost;
  bool optimal = false;
  std::uint64_t expanded = 0;
  double microseconds = 0;
};

/// The methods that `--methods` names, or else all of `offered`.
Result<std::vector<Method>> chosen_methods(const Invocation& invocation,
                                           std::span<const Method> offered);

/// The best time of several runs, or of fewer if they are slow.
double best_microseconds(FunctionRef<void()> query);

/// Prints the table, or gives it as JSON or CSV. Returns the status of the first method that ran.
Result<Status> give_comparison(Invocation& invocation, std::span<const ComparedMethod> rows);

}  // namespace cairnway::cli
