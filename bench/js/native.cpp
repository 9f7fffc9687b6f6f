// bench_js TASK MAP QUERIES: does natively, with vectors of 128 bits, what native.js does in
// JavaScript. QUERIES has a line "x y x y" for each query; a graph's nodes are the two x. It prints
// the seconds of its quickest pass and a sum that shows that the work was the same.
#include <hwy/targets.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <functional>
#include <memory>
#include <string_view>
#include <tuple>
#include <vector>

#include "cairnway/engine/crowd.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/load_map.hpp"
#include "support/bench.hpp"

namespace cairnway::bench {
namespace {

struct Query {
  Point start;
  Point goal;
};

Cell cell_of(Point point) {
  return {static_cast<std::int32_t>(point.x), static_cast<std::int32_t>(point.y)};
}

NodeId node_of(Point point) {
  return static_cast<NodeId>(point.x);
}

Position position_of(Point point) {
  return {point.x, point.y};
}

/// Answers one query, and returns a number that depends on the answer.
using Task = std::function<double(const Query&)>;

Task grid_task(std::string_view name, const GridMap& map) {
  if (name == "field") {
    return [&map](const Query& query) {
      return map.flow_field(std::array{cell_of(query.goal)}).cost(cell_of(query.start));
    };
  }
  const PathOptions options = {.turns_only = name == "turns"};
  return [&map, options, search = std::make_shared<GridSearch>(),
          path = GridPath()](const Query& query) mutable {
    map.find_path(cell_of(query.start), cell_of(query.goal), options, *search, path);
    return path.cost;
  };
}

Task graph_task(std::string_view name, const GraphMap& map) {
  if (name == "distances") {
    return [&map](const Query& query) {
      return map.distances(node_of(query.start)).distances[node_of(query.goal)].value();
    };
  }
  if (name == "matrix") {
    return [&map](const Query& query) {
      return map.matrix().at(node_of(query.start), node_of(query.goal)).value();
    };
  }
  return [&map, search = std::make_shared<GraphSearch>(),
          path = GraphPath()](const Query& query) mutable {
    map.find_path(node_of(query.start), node_of(query.goal), {}, *search, path);
    return path.cost.value();
  };
}

Task mesh_task(const MeshMap& map) {
  return [&map, search = std::make_shared<MeshSearch>(),
          path = MeshPath()](const Query& query) mutable {
    map.find_path(position_of(query.start), position_of(query.goal), {}, *search, path);
    return path.cost;
  };
}

/// An agent for each query, for 100 steps.
double move_crowd(const GridMap& map, const std::vector<Query>& queries) {
  Crowd crowd = *Crowd::create(map);
  for (const Query& query : queries) {
    std::ignore = crowd.add(position_of(query.start), position_of(query.goal), {});
  }
  for (int step = 0; step < 100; ++step) {
    std::ignore = crowd.step(0.1);
  }
  double sum = 0;
  for (const Agent& agent : crowd.agents()) {
    sum += agent.position.x;
  }
  return sum;
}

double build_index(const MapFile& file) {
  if (file.kind() == MapKind::graph) {
    return GraphMap(file.graph().graph()).prepare() ? 1 : 0;
  }
  return GridMap(file.grid().grid()).prepare() ? 1 : 0;
}

std::function<double()> pass_of(std::string_view name, const MapFile& file,
                                const std::vector<Query>& queries) {
  if (name == "crowd") {
    return [&] { return move_crowd(file.grid(), queries); };
  }
  if (name == "prepare") {
    return [&] { return build_index(file); };
  }
  Task task = file.kind() == MapKind::grid    ? grid_task(name, file.grid())
              : file.kind() == MapKind::graph ? graph_task(name, file.graph())
                                              : mesh_task(file.mesh());
  return [task, &queries] {
    double sum = 0;
    for (const Query& query : queries) {
      sum += task(query);
    }
    return sum;
  };
}

}  // namespace
}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway::bench;
  if (count != 4) {
    std::fputs("usage: bench_js TASK MAP QUERIES\n", stderr);
    return 2;
  }
#if HWY_ARCH_X86
  // The targets with wider vectors have the lower bits.
  hwy::DisableTargets(HWY_SSE4 - 1);
#endif
  const auto file = cairnway::load_map(words[2]);
  if (!file) {
    std::fprintf(stderr, "%s\n", file.error().message.c_str());
    return 2;
  }
  std::vector<Query> queries;
  std::ifstream lines(words[3]);
  for (Query query; lines >> query.start.x >> query.start.y >> query.goal.x >> query.goal.y;) {
    queries.push_back(query);
  }
  const auto pass = pass_of(words[1], *file, queries);
  double sum = 0;
  const double seconds = best_seconds(3, [&] { sum = pass(); });
  std::printf("%.9g %.17g\n", seconds, sum);
}
