#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"

namespace cairnway {

/// An undirected graph with positive whole lengths. Each edge is listed from both of its ends.
template <class Length>
struct WeightedGraph {
  struct Arc {
    std::uint32_t head;
    Length length;
  };

  /// Where each vertex's arcs begin, and where the last one's end.
  std::vector<std::uint32_t> first_arc = {0};
  std::vector<Arc> arcs;

  std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(first_arc.size() - 1); }
};

/// One vertex on a shortest path to a hub. `next` is a later step, or this one at the hub itself.
struct HubStep {
  std::uint32_t vertex;
  std::uint32_t next;
};

/// Whether every walk along steps that came from a file stays among them, and ends.
bool steps_stay_inside(std::span<const HubStep> steps);

/// Hub labels: any two connected vertices have a hub in common that lies on a shortest path between
/// them (Cohen, Halperin, Kaplan and Zwick, 2003). It is the most important vertex on any such
/// path.
template <class Length>
struct HubLabels {
  /// No arc and no distance to a hub may be longer, so the sum of four lengths does not overflow.
  static constexpr Length longest = std::numeric_limits<Length>::max() / 4;

  struct Entry {
    /// The hub's rank: 0 is the most important.
    std::uint32_t hub;
    Length distance;
  };

  /// Where each vertex's label begins in `entries`, and where the last one ends.
  std::vector<std::uint32_t> first_entry;
  /// Each label is in order of rank, and ends with the vertex itself.
  std::vector<Entry> entries;
  /// For each entry, where its path begins in `steps`.
  std::vector<std::uint32_t> first_step;
  /// The tree of each hub, laid out so that a path is a few runs of neighbouring steps.
  std::vector<HubStep> steps;
  /// The vertex of each rank.
  std::vector<std::uint32_t> vertex_of_hub;
};

/// When to give up on a graph whose labels would be too large.
struct LabelBudget {
  std::uint64_t entries = std::numeric_limits<std::uint32_t>::max();
  /// Arcs and label entries looked at: about a nanosecond each.
  std::uint64_t work = std::numeric_limits<std::uint64_t>::max();
};

/// Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013), with hubs ordered by the sampled
/// shortest paths that they cover (Delling, Goldberg, Pajor and Werneck, 2014). `Length` is
/// `std::uint32_t` or `std::uint64_t`. Fails with `out_of_budget`, `overflow` or `cancelled`.
template <class Length>
Result<HubLabels<Length>> build_hub_labels(const WeightedGraph<Length>& graph,
                                           LabelBudget budget = {}, const Job& job = {});

}  // namespace cairnway
