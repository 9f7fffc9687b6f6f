#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cairnway/graph/graph.hpp"
#include "support/bench.hpp"

namespace cairnway::bench {

/// A graph that is made only if its row is wanted. The search from node 0 reaches most of it.
struct Input {
  std::string name;
  std::function<Graph()> make;
};

/// The inputs of one table that the data folder allows and the words choose.
std::vector<Input> inputs_for(std::string_view table, const Arguments& arguments);

}  // namespace cairnway::bench
