#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cairnway/core/method.hpp"
#include "cairnway/io/json_writer.hpp"
#include "cairnway/io/scenario.hpp"

namespace cairnway::cli {

/// What a search answered to one query of a scenario.
struct Outcome {
  Status status = Status::error;
  double cost = 0;
  Method method = Method::automatic;
  /// Whether the method promised the least cost.
  bool optimal = false;
  /// Whether it may beat the file's cost, as a path at any angle beats one along a grid.
  bool may_be_shorter = false;
  /// What is wrong with the path itself; empty if it is legal and costs what was said.
  std::string fault;
  double microseconds = 0;
};

/// Judges the answers of a scenario and sums them up.
class Tally {
 public:
  /// All the work between parsing and the first query, and the memory that it keeps.
  double prepare_seconds = 0;
  std::size_t index_bytes = 0;

  void add(const ScenarioQuery& query, const Outcome& outcome);

  std::size_t queries() const { return microseconds_.size(); }
  std::size_t wrong() const { return wrong_; }
  /// The first few wrong answers, each with its line.
  const std::vector<std::string>& complaints() const { return complaints_; }
  Method method() const { return method_; }
  double mean_microseconds() const;
  double p99_microseconds() const;
  double mean_excess() const;
  double max_excess() const { return max_excess_; }

  void write(JsonWriter& out) const;

 private:
  std::vector<double> microseconds_;
  std::size_t wrong_ = 0;
  std::vector<std::string> complaints_;
  Method method_ = Method::automatic;
  std::size_t paths_ = 0;
  double total_excess_ = 0;
  double max_excess_ = 0;
};

}  // namespace cairnway::cli
