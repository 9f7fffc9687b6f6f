#pragma once

#include <cstdint>
#include <vector>

#include "hierarchy/labels/hub_labels.hpp"

namespace cairnway {

/// A graph whose lesser vertices have been contracted (Geisberger, Sanders, Schultes and Delling,
/// 2008), leaving a small core. Some shortest path between any two vertices rises, perhaps crosses
/// the core, and falls.
struct CoreGraph {
  /// Vertices are in order of contraction, and the core is last. A contracted vertex has its arcs
  /// to later vertices; a core vertex has all its arcs within the core.
  WeightedGraph<std::uint32_t> graph;
  std::uint32_t first_core_vertex = 0;
  /// What the original graph calls each vertex.
  std::vector<std::uint32_t> originals;
  /// For each arc, where the original vertices that it enters, its head last, begin in `passed`.
  std::vector<std::uint32_t> first_passed = {0};
  std::vector<std::uint32_t> passed;

  /// The core alone, with its vertices counted from 0.
  WeightedGraph<std::uint32_t> core() const;
};

/// Contracts until `core_size` vertices are left, or those that are left have too many neighbours.
/// Fails with `overflow` or `cancelled`.
Result<CoreGraph> contract_to_core(const WeightedGraph<std::uint32_t>& graph,
                                   std::uint32_t core_size, const Job& job);

}  // namespace cairnway
