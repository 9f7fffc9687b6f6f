#include "hierarchy/order/separator.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "hierarchy/order/vertex_cut.hpp"

namespace cairnway {
namespace {

using Hops = std::vector<std::uint32_t>;

/// The shares of the nodes, in percent, that are pinned to each end of an axis. Few let the cut
/// find a river; many keep it in the middle where all cuts are alike.
constexpr std::array<std::uint64_t, 2> pinned_percents = {25, 42};

/// Every query crosses the separators of large graphs, so those are worth more axes.
std::size_t landmark_count(std::uint32_t size) {
  if (size >= 500) {
    return 4;
  }
  return size >= 30 ? 3 : 2;
}

Hops hops_from(const SimpleGraph& graph, std::uint32_t landmark) {
  Hops hops(graph.size(), nowhere);
  std::vector<std::uint32_t> queue(graph.size() + 1);
  hops[landmark] = 0;
  queue[0] = landmark;
  std::size_t queued = 1;
  for (std::size_t next = 0; next < queued; ++next) {
    const std::uint32_t further = hops[queue[next]] + 1;
    for (const std::uint32_t neighbour : graph.around(queue[next])) {
      queue[queued] = neighbour;
      queued += hops[neighbour] == nowhere ? 1 : 0;
      hops[neighbour] = std::min(hops[neighbour], further);
    }
  }
  return hops;
}

/// The distances from landmarks, each as far as can be from those before. Graphs are numbered
/// breadth first, so the last node is on the rim.
std::vector<Hops> survey(const SimpleGraph& graph) {
  std::vector<Hops> landmarks = {hops_from(graph, graph.size() - 1)};
  Hops nearest = landmarks.front();
  while (landmarks.size() < landmark_count(graph.size())) {
    const auto furthest = std::max_element(nearest.begin(), nearest.end()) - nearest.begin();
    const Hops& hops =
        landmarks.emplace_back(hops_from(graph, static_cast<std::uint32_t>(furthest)));
    for (std::uint32_t node = 0; node < graph.size(); ++node) {
      nearest[node] = std::min(nearest[node], hops[node]);
    }
  }
  return landmarks;
}

/// The nodes from one landmark's end to the other's, by a counting sort.
std::vector<std::uint32_t> line_up(const Hops& from, const Hops& to) {
  const std::uint32_t length = from[std::find(to.begin(), to.end(), 0) - to.begin()];
  const auto place = [&](std::size_t node) { return length + from[node] - to[node]; };
  std::vector<std::uint32_t> starts(2 * length + 2);
  for (std::size_t node = 0; node < from.size(); ++node) {
    ++starts[place(node) + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(from.size());
  for (std::uint32_t node = 0; node < from.size(); ++node) {
    order[starts[place(node)]++] = node;
  }
  return order;
}

struct Candidate {
  std::vector<std::uint32_t> nodes;
  /// The pairs of nodes that it parts for each node that it takes.
  double merit = 0;
};

Candidate cut_across(const SimpleGraph& graph, const std::vector<std::uint32_t>& axis,
                     std::uint32_t max_size) {
  const SimpleGraph lined_up = graph.renumbered(axis);
  const std::uint32_t size = graph.size();
  Candidate best;
  for (const std::uint64_t percent : pinned_percents) {
    const auto pinned = std::max(1U, static_cast<std::uint32_t>(size * percent / 100));
    VertexCut cut = find_vertex_cut(lined_up, pinned, size - pinned, max_size);
    if (cut.nodes.empty()) {
      break;
    }
    const auto taken = static_cast<double>(cut.nodes.size());
    const double sink_side = size - taken - cut.source_side;
    const double merit = (cut.source_side + 0.5) * (sink_side + 0.5) / taken;
    if (merit > best.merit) {
      best = {std::move(cut.nodes), merit};
    }
  }
  for (std::uint32_t& node : best.nodes) {
    node = axis[node];
  }
  return best;
}

}  // namespace

std::vector<std::uint32_t> find_separator(const SimpleGraph& graph, std::uint32_t max_size,
                                          const Job& job) {
  const std::vector<Hops> landmarks = survey(graph);
  std::vector<std::pair<std::size_t, std::size_t>> axes;
  for (std::size_t to = 1; to < landmarks.size(); ++to) {
    for (std::size_t from = 0; from < to; ++from) {
      axes.emplace_back(from, to);
    }
  }
  std::vector<Candidate> candidates(axes.size());
  job.for_each("", axes.size(), [&](std::size_t index, unsigned /*worker*/) {
    const auto [from, to] = axes[index];
    candidates[index] = cut_across(graph, line_up(landmarks[from], landmarks[to]), max_size);
  });
  return std::move(std::ranges::max_element(candidates, {}, &Candidate::merit)->nodes);
}

}  // namespace cairnway
