#include "cli/scenario/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace cairnway::cli {
namespace {

constexpr std::size_t most_complaints = 5;

bool says_no_path(Status status) {
  return status == Status::unreachable || status == Status::start_blocked ||
         status == Status::goal_blocked;
}

/// Empty if the answer is right.
std::string fault_in(const ScenarioQuery& query, const Outcome& outcome) {
  if (!query.cost) {
    return says_no_path(outcome.status)
               ? ""
               : fmt::format("{}, but the file has no path", name_of(outcome.status));
  }
  if (outcome.status != Status::ok) {
    return fmt::format("{}, but the file has a path of cost {}", name_of(outcome.status),
                       *query.cost);
  }
  const double over = outcome.cost - *query.cost;
  if (outcome.fault.empty() && ((outcome.optimal && over > query.tolerance) ||
                                (!outcome.may_be_shorter && -over > query.tolerance))) {
    return fmt::format("the cost is {:.10g}, but the file has {}", outcome.cost, *query.cost);
  }
  return outcome.fault;
}

}  // namespace

void Tally::add(const ScenarioQuery& query, const Outcome& outcome) {
  microseconds_.push_back(outcome.microseconds);
  if (outcome.method != Method::automatic) {
    method_ = outcome.method;
  }
  if (const std::string fault = fault_in(query, outcome);
      !fault.empty() && ++wrong_ <= most_complaints) {
    complaints_.push_back(fmt::format("line {}: {}", query.line, fault));
  }
  if (outcome.status == Status::ok && query.cost > 0) {
    const double over = outcome.cost - *query.cost;
    const double excess = std::abs(over) <= query.tolerance ? 0 : over / *query.cost;
    ++paths_;
    total_excess_ += excess;
    max_excess_ = std::max(max_excess_, excess);
  }
}

double Tally::mean_microseconds() const {
  return std::accumulate(microseconds_.begin(), microseconds_.end(), 0.0) /
         static_cast<double>(queries());
}

double Tally::p99_microseconds() const {
  std::vector<double> sorted = microseconds_;
  std::sort(sorted.begin(), sorted.end());
  return sorted[(99 * sorted.size() + 99) / 100 - 1];
}

double Tally::mean_excess() const {
  return paths_ == 0 ? 0 : total_excess_ / static_cast<double>(paths_);
}

void Tally::write(JsonWriter& out) const {
  out.field("method", name_of(method_)).field("queries", queries()).field("wrong", wrong_);
  out.field("mean_us", mean_microseconds()).field("p99_us", p99_microseconds());
  out.field("mean_excess", mean_excess()).field("max_excess", max_excess_);
  out.field("prepare_s", prepare_seconds).field("index_bytes", index_bytes);
  if (!complaints_.empty()) {
    out.key("first_wrong").list(complaints_);
  }
}

}  // namespace cairnway::cli
