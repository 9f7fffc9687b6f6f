#include "support/plain_graph.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace cairnway::testing {
namespace {

using Costs = std::vector<std::int64_t>;

std::int64_t between(Random& random, std::int64_t least, std::int64_t most) {
  return least + random.below(most - least + 1);
}

void add_both_ways(PlainGraph& graph, std::uint32_t a, std::uint32_t b, std::int64_t weight) {
  graph.edges.push_back({a, b, weight});
  graph.edges.push_back({b, a, weight});
}

/// One round of Bellman and Ford. A zone is left only at the start, and never entered again.
Costs next_round(const PlainGraph& graph, const std::vector<PlainEdge>& arcs,
                 const std::vector<bool>& is_start, const Costs& costs) {
  Costs next = costs;
  for (const auto [from, to, weight] : arcs) {
    const bool may_leave = from >= graph.zones || is_start[from];
    if (costs[from] != plain_none && may_leave && (to >= graph.zones || !is_start[to])) {
      next[to] =
          std::min(next[to], costs[from] == plain_unbounded ? costs[from] : costs[from] + weight);
    }
  }
  return next;
}

std::vector<bool> marked(std::uint32_t count, const std::vector<std::uint32_t>& nodes) {
  std::vector<bool> marks(count, false);
  for (const std::uint32_t node : nodes) {
    marks[node] = true;
  }
  return marks;
}

using Cheapest = std::vector<std::map<std::uint32_t, std::int64_t>>;

void list_paths(const Cheapest& arcs, std::uint32_t node, std::uint32_t goal, std::int64_t cost,
                std::vector<bool>& closed, Costs& costs) {
  closed[node] = true;
  for (const auto& [next, weight] : arcs[node]) {
    if (next == goal) {
      costs.push_back(cost + weight);
    } else if (!closed[next]) {
      list_paths(arcs, next, goal, cost + weight, closed, costs);
    }
  }
  closed[node] = false;
}

}  // namespace

std::vector<PlainEdge> PlainGraph::arcs() const {
  std::vector<PlainEdge> all = edges;
  for (std::size_t edge = 0; !directed && edge < edges.size(); ++edge) {
    all.push_back({edges[edge].to, edges[edge].from, edges[edge].weight});
  }
  return all;
}

PlainGraph scattered_graph(Random& random, std::uint32_t nodes, std::size_t edges,
                           std::int64_t least, std::int64_t most) {
  PlainGraph graph{nodes};
  while (graph.edges.size() < edges) {
    graph.edges.push_back({random.below(nodes), random.below(nodes), between(random, least, most)});
  }
  return graph;
}

PlainGraph street_graph(Random& random, std::uint32_t width, std::uint32_t height,
                        std::int64_t least, std::int64_t most) {
  PlainGraph graph{width * height};
  graph.edges.reserve(std::size_t{3} * graph.nodes);
  for (std::uint32_t node = 0; node < graph.nodes; ++node) {
    if (node % width + 1 < width && random.below(10) < 7) {
      add_both_ways(graph, node, node + 1, between(random, least, most));
    }
    if (node + width < graph.nodes && random.below(10) < 7) {
      add_both_ways(graph, node, node + width, between(random, least, most));
    }
  }
  return graph;
}

PlainGraph social_graph(Random& random, std::uint32_t nodes, std::uint32_t friends,
                        std::int64_t least, std::int64_t most) {
  PlainGraph graph{nodes};
  graph.edges.reserve(std::size_t{2} * nodes * friends);
  for (std::uint32_t node = 1; node < nodes; ++node) {
    const std::size_t earlier = graph.edges.size();
    for (std::uint32_t count = 0; count < friends; ++count) {
      const std::uint32_t other = earlier == 0 ? 0 : graph.edges[random.below(earlier)].to;
      graph.edges.push_back({node, other, between(random, least, most)});
      graph.edges.push_back({other, node, between(random, least, most)});
    }
  }
  return graph;
}

PlainGraph acyclic_graph(Random& random, std::uint32_t nodes, std::uint32_t reach,
                         std::int64_t least, std::int64_t most) {
  PlainGraph graph{nodes};
  for (std::uint32_t node = 0; node + 1 < nodes; ++node) {
    graph.edges.push_back({node, node + 1, between(random, least, most)});
    for (int count = 0; count < 3; ++count) {
      const std::uint32_t head = node + 1 + random.below(std::min(reach, nodes - node - 1));
      graph.edges.push_back({node, head, between(random, least, most)});
    }
  }
  return graph;
}

PlainGraph strip_graph(Random& random, std::uint32_t width, std::uint32_t length) {
  PlainGraph graph{width * length};
  for (std::uint32_t node = 0; node < graph.nodes; ++node) {
    if (node % width + 1 < width) {
      add_both_ways(graph, node, node + 1, 1);
    }
    if (node + width < graph.nodes) {
      add_both_ways(graph, node, node + width, between(random, 10, 100000));
    }
  }
  return graph;
}

void add_potentials(Random& random, PlainGraph& graph, std::int64_t range) {
  Costs potentials(graph.nodes);
  for (std::int64_t& potential : potentials) {
    potential = random.below(range);
  }
  for (PlainEdge& edge : graph.edges) {
    edge.weight += potentials[edge.from] - potentials[edge.to];
  }
}

void shuffle_nodes(Random& random, PlainGraph& graph) {
  std::vector<std::uint32_t> names(graph.nodes);
  std::iota(names.begin(), names.end(), 0);
  // Node 0 keeps its number, since searches start there.
  for (std::size_t count = names.size(); count > 2; --count) {
    std::swap(names[count - 1], names[1 + random.below(count - 1)]);
  }
  for (PlainEdge& edge : graph.edges) {
    edge = {names[edge.from], names[edge.to], edge.weight};
  }
}

Costs plain_walks(const PlainGraph& graph, const std::vector<std::uint32_t>& starts,
                  std::size_t max_edges) {
  const std::vector<PlainEdge> arcs = graph.arcs();
  const std::vector<bool> is_start = marked(graph.nodes, starts);
  Costs costs(graph.nodes, plain_none);
  for (const std::uint32_t start : starts) {
    costs[start] = 0;
  }
  for (Costs before; max_edges > 0 && costs != before; --max_edges) {
    before = costs;
    costs = next_round(graph, arcs, is_start, before);
  }
  return costs;
}

Costs plain_distances(const PlainGraph& graph, const std::vector<std::uint32_t>& starts) {
  const std::vector<PlainEdge> arcs = graph.arcs();
  const std::vector<bool> is_start = marked(graph.nodes, starts);
  Costs costs = plain_walks(graph, starts, graph.nodes);
  for (Costs before; costs != before;) {
    before = costs;
    costs = next_round(graph, arcs, is_start, before);
    for (std::uint32_t node = 0; node < graph.nodes; ++node) {
      costs[node] = costs[node] < before[node] ? plain_unbounded : costs[node];
    }
  }
  return costs;
}

Costs plain_simple_paths(const PlainGraph& graph, std::uint32_t start, std::uint32_t goal) {
  if (start == goal) {
    return {0};
  }
  Cheapest arcs(graph.nodes);
  for (const auto [from, to, weight] : graph.arcs()) {
    std::int64_t& cheapest = arcs[from].try_emplace(to, weight).first->second;
    cheapest = std::min(cheapest, weight);
  }
  std::vector<bool> closed(graph.nodes, false);
  std::fill_n(closed.begin(), graph.zones, true);
  Costs costs;
  list_paths(arcs, start, goal, 0, closed, costs);
  std::ranges::sort(costs);
  return costs;
}

}  // namespace cairnway::testing
