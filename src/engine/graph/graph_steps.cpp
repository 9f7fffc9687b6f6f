#include "cairnway/engine/graph_steps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "engine/graph/checks.hpp"

namespace cairnway {
namespace {

constexpr double not_reached = std::numeric_limits<double>::infinity();
/// A gain within this share of its terms is rounding, which must not pass for a negative cycle.
constexpr double rounding_share = 0x1p-46;

/// Each open edge, and on an undirected graph its reverse too.
std::vector<Edge> open_arcs(const Graph& graph) {
  std::vector<Edge> arcs;
  for (const Edge& edge : graph.edges()) {
    if (edge.weight.is_finite()) {
      arcs.push_back(edge);
      if (!graph.directed() && edge.from != edge.to) {
        arcs.push_back({edge.to, edge.from, edge.weight});
      }
    }
  }
  return arcs;
}

/// Runs the searches on a table of costs, and lists every comparison.
class StepRecorder {
 public:
  StepRecorder(const Graph& graph, GraphSteps& answer)
      : arcs_(open_arcs(graph)), node_count_(graph.node_count()), answer_(answer) {}

  /// Dijkstra (1959).
  void dijkstra(NodeId start) {
    std::vector<double>& costs = begin_from(start);
    std::vector<NodeId> waiting(node_count_);
    std::iota(waiting.begin(), waiting.end(), 0);
    for (std::uint32_t round = 1; !waiting.empty(); ++round) {
      const NodeId node = std::ranges::min(waiting, {}, [&](NodeId other) { return costs[other]; });
      if (costs[node] == not_reached) {
        return;
      }
      std::erase(waiting, node);
      answer_.steps.push_back({round, start, node, no_node, costs[node]});
      for (const Edge& arc : arcs_) {
        if (arc.from == node && std::ranges::binary_search(waiting, arc.to)) {
          compare({round, start, node, arc.to, costs[node], arc.weight.value()}, costs);
        }
      }
    }
  }

  /// Bellman (1958) and Ford (1956). A gain in the pass after the last proves a negative cycle.
  void bellman_ford(NodeId start) {
    std::vector<double>& costs = begin_from(start);
    bool has_changed = true;
    for (std::uint32_t round = 1; has_changed; ++round) {
      has_changed = false;
      for (const Edge& arc : arcs_) {
        has_changed |=
            compare({round, start, arc.from, arc.to, costs[arc.from], arc.weight.value()}, costs);
        if (has_changed && round == node_count_) {
          return;
        }
      }
    }
  }

  /// Floyd (1962). A node that gets back to itself for less than nothing proves a negative cycle.
  void floyd_warshall() {
    if (!begin_from_edges()) {
      return;
    }
    for (NodeId via = 0; via < node_count_; ++via) {
      for (NodeId from = 0; from < node_count_; ++from) {
        for (NodeId to = 0; to < node_count_ && from != via; ++to) {
          const GraphStep step{via + 1, from, via, to, table_[from][via], table_[via][to]};
          if (to != via && compare(step, table_[from]) && from == to) {
            return;
          }
        }
      }
    }
  }

 private:
  std::vector<double>& begin_from(NodeId start) {
    table_.emplace_back(node_count_, not_reached)[start] = 0;
    answer_.table = table_;
    return table_.front();
  }

  /// False if a loop is a negative cycle by itself.
  bool begin_from_edges() {
    for (NodeId node = 0; node < node_count_; ++node) {
      table_.emplace_back(node_count_, not_reached)[node] = 0;
    }
    for (const Edge& arc : arcs_) {
      table_[arc.from][arc.to] = std::min(table_[arc.from][arc.to], arc.weight.value());
    }
    answer_.table = table_;
    return std::ranges::none_of(
        arcs_, [](const Edge& arc) { return arc.from == arc.to && arc.weight.value() < 0; });
  }

  /// Lists the step, unless a part of its route is missing, and returns whether it improves.
  bool compare(GraphStep step, std::vector<double>& costs) {
    const double sum = step.first + step.second;
    if (sum == not_reached) {
      return false;
    }
    const double rounding = rounding_share * (std::abs(step.first) + std::abs(step.second));
    step.improves = costs[step.to] - sum > rounding;
    if (step.improves) {
      costs[step.to] = sum;
    }
    answer_.steps.push_back(step);
    return step.improves;
  }

  std::vector<Edge> arcs_;
  NodeId node_count_;
  std::vector<std::vector<double>> table_;
  GraphSteps& answer_;
};

Result<> check_can_step(const Graph& graph, Method method, bool has_start) {
  const bool is_all_pairs = method == Method::floyd_warshall;
  if (!is_all_pairs && method != Method::dijkstra && method != Method::bellman_ford) {
    return Error{graphs::method_text(method) +
                 " has no steps to list; use dijkstra, bellman-ford or floyd-warshall"};
  }
  if (is_all_pairs == has_start) {
    return Error{graphs::method_text(method) + (has_start ? " takes no start" : " needs a start")};
  }
  if (graph.node_count() > max_stepped_nodes || graph.edge_count() > max_stepped_edges) {
    return Error{"steps are listed for at most " + std::to_string(max_stepped_nodes) +
                 " nodes and " + std::to_string(max_stepped_edges) + " edges"};
  }
  if (graph.weight_bound() > max_stepped_weight) {
    return Error{"steps are listed for weights of at most " + number_text(max_stepped_weight)};
  }
  if (graph.header().zone_count > 0) {
    return Error{"steps are not listed for a graph with zones"};
  }
  return {};
}

}  // namespace

Result<GraphSteps> graph_steps(const GraphMap& map, Method method, std::optional<NodeId> start) {
  CAIRNWAY_TRY(check_can_step(map.graph(), method, start.has_value()));
  GraphSteps answer;
  GraphAnswer& verdict = answer;
  if (start) {
    verdict = map.distances(*start, {.method = method});
  } else {
    verdict = map.matrix({.method = method});
  }
  if (!verdict && verdict.status != Status::negative_cycle) {
    return Error{verdict.message, verdict.status};
  }
  StepRecorder recorder(map.graph(), answer);
  if (!start) {
    recorder.floyd_warshall();
  } else if (method == Method::dijkstra) {
    recorder.dijkstra(*start);
  } else {
    recorder.bellman_ford(*start);
  }
  return answer;
}

}  // namespace cairnway
