#include "hierarchy/corners/core_graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cairnway {
namespace {

/// Contracting vertices with more neighbours adds so many shortcuts that climbs slow down.
constexpr std::size_t most_neighbours = 24;
constexpr std::uint32_t longest = HubLabels<std::uint32_t>::longest;
constexpr std::uint32_t far = 3 * longest;

class Contractor {
 public:
  explicit Contractor(const WeightedGraph<std::uint32_t>& graph)
      : edges_(graph.vertex_count()),
        remaining_(graph.vertex_count()),
        round_touched_(graph.vertex_count(), 0),
        nearby_(graph.vertex_count(), far) {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    for (const std::uint32_t vertex : remaining_) {
      for (auto arc = graph.first_arc[vertex]; arc < graph.first_arc[vertex + 1]; ++arc) {
        edges_[vertex].push_back({graph.arcs[arc].head, graph.arcs[arc].length, no_shortcut});
      }
    }
  }

  std::size_t remaining() const { return remaining_.size(); }
  bool overflowed() const { return overflowed_; }

  /// Contracts vertices of low degree, no two of them neighbours, so that searches stay shallow.
  void contract_round(const Job& job) {
    ++round_;
    std::vector<std::uint64_t> by_degree;
    by_degree.reserve(remaining_.size());
    for (const std::uint32_t vertex : remaining_) {
      by_degree.push_back(std::uint64_t{edges_[vertex].size()} << 32 | vertex);
    }
    std::sort(by_degree.begin(), by_degree.end());
    remaining_.clear();
    for (std::size_t position = 0; position < by_degree.size(); ++position) {
      const auto vertex = static_cast<std::uint32_t>(by_degree[position]);
      if (2 * position < by_degree.size() && round_touched_[vertex] != round_ &&
          edges_[vertex].size() <= most_neighbours && !overflowed_ && !job.cancelled()) {
        contract(vertex);
      } else {
        remaining_.push_back(vertex);
      }
    }
  }

  CoreGraph finish() && {
    CoreGraph result;
    result.first_core_vertex = static_cast<std::uint32_t>(contracted_.size());
    result.originals = std::move(contracted_);
    std::sort(remaining_.begin(), remaining_.end());
    result.originals.insert(result.originals.end(), remaining_.begin(), remaining_.end());
    std::vector<std::uint32_t> numbers(edges_.size());
    for (std::uint32_t number = 0; number < numbers.size(); ++number) {
      numbers[result.originals[number]] = number;
    }
    for (const std::uint32_t vertex : result.originals) {
      for (const Edge& edge : edges_[vertex]) {
        result.graph.arcs.push_back({numbers[edge.head], edge.length});
        unpack(edge.shortcut, vertex, result.passed);
        result.passed.push_back(edge.head);
        result.first_passed.push_back(static_cast<std::uint32_t>(result.passed.size()));
      }
      result.graph.first_arc.push_back(static_cast<std::uint32_t>(result.graph.arcs.size()));
    }
    return result;
  }

 private:
  static constexpr std::uint32_t no_shortcut = ~std::uint32_t{0};

  struct Edge {
    std::uint32_t head;
    std::uint32_t length;
    std::uint32_t shortcut;
  };

  /// Stands for an edge from `from` to `middle`, and a second one onwards.
  struct Shortcut {
    std::uint32_t from;
    std::uint32_t middle;
    std::uint32_t first;
    std::uint32_t second;
  };

  void contract(std::uint32_t vertex) {
    const std::vector<Edge>& edges = edges_[vertex];
    for (const Edge& edge : edges) {
      std::erase_if(edges_[edge.head], [vertex](const Edge& back) { return back.head == vertex; });
      round_touched_[edge.head] = round_;
    }
    for (std::size_t first = 0; first + 1 < edges.size(); ++first) {
      mark_two_steps_from(edges[first].head);
      for (std::size_t second = first + 1; second < edges.size(); ++second) {
        if (!has_witness(edges[second].head, edges[first].length + edges[second].length)) {
          add_shortcut(vertex, edges[first], edges[second]);
        }
      }
      for (const std::uint32_t marked : marked_) {
        nearby_[marked] = far;
      }
      marked_.clear();
    }
    contracted_.push_back(vertex);
  }

  void mark_two_steps_from(std::uint32_t vertex) {
    const auto mark = [&](std::uint32_t reached, std::uint32_t distance) {
      marked_.push_back(reached);
      nearby_[reached] = std::min(nearby_[reached], distance);
    };
    mark(vertex, 0);
    for (const Edge& edge : edges_[vertex]) {
      mark(edge.head, edge.length);
      for (const Edge& onward : edges_[edge.head]) {
        mark(onward.head, edge.length + onward.length);
      }
    }
  }

  /// Whether three edges or fewer lead from the marked vertex to `target` within `length`.
  bool has_witness(std::uint32_t target, std::uint32_t length) const {
    return nearby_[target] <= length || std::ranges::any_of(edges_[target], [&](const Edge& edge) {
             return nearby_[edge.head] + edge.length <= length;
           });
  }

  void add_shortcut(std::uint32_t middle, const Edge& first, const Edge& second) {
    const std::uint32_t length = first.length + second.length;
    if (length > longest) {
      overflowed_ = true;
      return;
    }
    const auto shortcut = static_cast<std::uint32_t>(shortcuts_.size());
    shortcuts_.push_back({first.head, middle, first.shortcut, second.shortcut});
    for (const auto& [tail, head] :
         {std::pair(first.head, second.head), std::pair(second.head, first.head)}) {
      std::vector<Edge>& edges = edges_[tail];
      const auto longer = std::ranges::find(edges, head, &Edge::head);
      (longer != edges.end() ? *longer : edges.emplace_back()) = {head, length, shortcut};
    }
  }

  /// Appends the vertices between the ends of an edge, starting beside `from`.
  void unpack(std::uint32_t number, std::uint32_t from, std::vector<std::uint32_t>& passed) const {
    if (number == no_shortcut) {
      return;
    }
    const Shortcut& shortcut = shortcuts_[number];
    const bool forwards = shortcut.from == from;
    unpack(forwards ? shortcut.first : shortcut.second, from, passed);
    passed.push_back(shortcut.middle);
    unpack(forwards ? shortcut.second : shortcut.first, shortcut.middle, passed);
  }

  std::vector<std::vector<Edge>> edges_;
  std::vector<Shortcut> shortcuts_;
  std::vector<std::uint32_t> remaining_;
  std::vector<std::uint32_t> contracted_;
  std::uint32_t round_ = 0;
  std::vector<std::uint32_t> round_touched_;
  std::vector<std::uint32_t> nearby_;
  std::vector<std::uint32_t> marked_;
  bool overflowed_ = false;
};

}  // namespace

WeightedGraph<std::uint32_t> CoreGraph::core() const {
  WeightedGraph<std::uint32_t> result;
  for (std::uint32_t vertex = first_core_vertex; vertex < graph.vertex_count(); ++vertex) {
    for (auto arc = graph.first_arc[vertex]; arc < graph.first_arc[vertex + 1]; ++arc) {
      result.arcs.push_back({graph.arcs[arc].head - first_core_vertex, graph.arcs[arc].length});
    }
    result.first_arc.push_back(static_cast<std::uint32_t>(result.arcs.size()));
  }
  return result;
}

Result<CoreGraph> contract_to_core(const WeightedGraph<std::uint32_t>& graph,
                                   std::uint32_t core_size, const Job& job) {
  Contractor contractor(graph);
  while (contractor.remaining() > core_size) {
    const std::size_t before = contractor.remaining();
    job.report("contracting corners", 1 - static_cast<double>(before) / graph.vertex_count());
    contractor.contract_round(job);
    if (contractor.remaining() >= before - before / 100) {
      break;
    }
  }
  if (job.cancelled()) {
    return Error{"contracting corners was cancelled", Status::cancelled};
  }
  if (contractor.overflowed()) {
    return Error{"a shortcut is too long for the labels", Status::overflow};
  }
  return std::move(contractor).finish();
}

}  // namespace cairnway
