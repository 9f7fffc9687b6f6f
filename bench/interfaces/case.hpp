#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/point.hpp"
#include "cairnway/engine/grid_path.hpp"

namespace cairnway::bench {

/// One query of workload.py. A graph's node is the x of a cell.
struct Query {
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  /// An edit: a cell and its `tile`, or the two ends of an edge and its `weight`.
  Cell edited;
  std::string tile;
  std::int64_t weight = 0;
  std::vector<Point> outline;
  std::vector<std::uint8_t> walls;
};

/// A case of workload.py. Of the options, a mesh takes only the method.
struct Case {
  std::string call;
  std::string map;
  PathOptions options;
  std::vector<Query> queries;
  double seconds = 0;
};

inline constexpr double range_cost = 10;
inline constexpr std::size_t route_count = 3;
inline constexpr int crowd_steps = 20;
inline constexpr double crowd_dt = 0.1;

/// Prints the seconds of the quickest pass, and the sum of what `answer` returns in the first.
void time_case(const Case& asked, FunctionRef<double(const Query&)> answer);

/// The same with a driver, which has a member for each call.
template <class Driver>
void time_driver(const Case& asked) {
  const std::map<std::string, double (Driver::*)(const Query&)> calls = {
      {"open", &Driver::open},   {"make", &Driver::make},     {"path", &Driver::path},
      {"batch", &Driver::batch}, {"matrix", &Driver::matrix}, {"field", &Driver::field},
      {"range", &Driver::range}, {"edit", &Driver::edit},     {"plan", &Driver::plan},
      {"crowd", &Driver::crowd}, {"routes", &Driver::routes}, {"distances", &Driver::distances}};
  Driver driver(asked);
  const auto call = calls.at(asked.call);
  time_case(asked, [&](const Query& query) { return (driver.*call)(query); });
}

void time_cpp(const Case& asked);
void time_c(const Case& asked);

}  // namespace cairnway::bench
