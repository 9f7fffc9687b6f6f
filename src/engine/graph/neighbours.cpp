#include <algorithm>

#include "engine/graph/checks.hpp"
#include "engine/graph/map_state.hpp"
#include "graph/search/distances.hpp"

namespace cairnway {
namespace {

using namespace graphs;

/// How many nodes a typical one reaches, judged by a sample.
std::uint64_t typical_reach(GraphMap::State& map, GraphCost threshold) {
  constexpr NodeId samples = 8;
  const std::uint64_t nodes = map.graph.node_count();
  const auto search = map.searches.borrow();
  std::uint64_t reached = 0;
  for (NodeId sample = 0; sample < samples; ++sample) {
    const auto node = static_cast<NodeId>((2 * sample + 1) * nodes / (2 * samples));
    reached += count_within(map.network(), node, threshold, search->state().workspace);
  }
  return reached / samples;
}

void count_by_searches(GraphMap::State& map, GraphCost threshold, const Job& job,
                       NeighbourCounts& answer) {
  constexpr std::size_t share = 64;
  const std::size_t nodes = answer.counts.size();
  const auto task = [&](std::size_t index, unsigned /*worker*/) {
    const auto search = map.searches.borrow();
    for (auto node = static_cast<NodeId>(index * share);
         node < std::min(nodes, (index + 1) * share); ++node) {
      const NodeId reached =
          count_within(map.network(), node, threshold, search->state().workspace);
      answer.counts[node] = std::max<NodeId>(reached, 1) - 1;
    }
  };
  answer.method = Method::dijkstra;
  answer.status = job.for_each("neighbours", (nodes + share - 1) / share, task) ? Status::ok
                                                                                : Status::cancelled;
}

void count_by_matrix(const GraphMap& map, const DistanceOptions& options, const Job& job,
                     NeighbourCounts& answer) {
  const std::vector<NodeId> nodes = map.all_nodes();
  const auto count_block = [&](const GraphMatrix& block) -> Result<> {
    const auto count = [&]<class Number>(const LargeVector<Number>& costs) {
      for (std::size_t row = 0; row < block.rows; ++row) {
        const auto own = std::span(costs).subspan(row * nodes.size(), nodes.size());
        const std::size_t node = block.first_row + row;
        const auto reached = nodes.size() - std::ranges::count(own, no_route<Number>);
        answer.counts[node] =
            static_cast<std::uint32_t>(reached - (own[node] != no_route<Number> ? 1 : 0));
      }
    };
    std::visit(count, block.costs.storage());
    return {};
  };
  static_cast<GraphAnswer&>(answer) = map.stream_matrix(nodes, nodes, count_block, options, job);
}

Result<> check_request(const Graph& graph, GraphCost threshold, Method method) {
  if (graph.node_count() == 0) {
    return Error{"the graph has no nodes"};
  }
  if (method == Method::dfs) {
    return Error{"method 'dfs' does not find the nearest nodes; use auto or bfs"};
  }
  return check_limit(threshold, "threshold");
}

}  // namespace

NeighbourCounts GraphMap::fewest_neighbours(GraphCost threshold, Method method,
                                            const Job& job) const {
  NeighbourCounts answer;
  if (const Result<> checked = check_request(graph(), threshold, method); !checked) {
    fail(answer, checked.error());
    return answer;
  }
  const std::uint64_t nodes = graph().node_count();
  const bool may_search = (method == Method::automatic || method == Method::dijkstra) &&
                          !graph().has_negative_weight() && graph().header().zone_count == 0;
  const std::uint64_t reach = may_search ? typical_reach(*state_, threshold) : nodes;
  // Beyond this share, small searches are slower than whole rows of a matrix.
  const bool reaches_few = reach < nodes / 32;
  if (nodes * (reaches_few ? reach : nodes) > max_streamed_entries) {
    fail(answer,
         {"counting the neighbours of " + std::to_string(nodes) +
          " nodes would compare more than " + std::to_string(max_streamed_entries) + " pairs; " +
          (may_search ? "lower the threshold"
                      : "use auto, on a graph without zones or negative weights")});
    return answer;
  }
  answer.counts.resize(nodes);
  if (reaches_few) {
    count_by_searches(*state_, threshold, job, answer);
  } else {
    count_by_matrix(*this, {.method = method, .max_cost = threshold}, job, answer);
  }
  if (answer.status != Status::ok && answer.status != Status::negative_cycle) {
    answer.counts.clear();
    return answer;
  }
  const auto last_fewest = std::min_element(answer.counts.rbegin(), answer.counts.rend());
  answer.node = static_cast<NodeId>(answer.counts.rend() - last_fewest - 1);
  return answer;
}

}  // namespace cairnway
