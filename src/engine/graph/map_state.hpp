#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "cairnway/core/pool.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "engine/graph/graph_index.hpp"
#include "graph/lazy.hpp"
#include "graph/negative/reweighting.hpp"
#include "graph/network.hpp"
#include "graph/parts.hpp"
#include "graph/search/paths.hpp"

namespace cairnway {

struct GraphSearch::State {
  graphs::Workspace workspace;
  /// The rows where the routes of the present request start.
  std::vector<NodeId> departures;
  std::vector<ArcId> arcs;
  HierarchySearch hierarchy;
};

/// A graph and what has been derived from it. An edit updates or drops each derived thing.
struct GraphMap::State {
  explicit State(Graph given);

  /// A graph whose weights are probabilities, with minus their logarithms in their place.
  struct Surprisals {
    Adjacency adjacency;
    std::optional<graphs::Network> network;
  };

  const graphs::Network& network() const { return *network_; }
  const graphs::Parts& parts() const;
  bool has_parts() const { return parts_.peek() != nullptr; }
  const graphs::Ruler& ruler() const;
  /// Null if the weights are too large, if the job is cancelled or, unless `around_cycles`, if
  /// there is a negative cycle.
  const graphs::Reweighting* reweighting(bool around_cycles, const Job& job) const;
  const Result<std::unique_ptr<Surprisals>>& surprisals() const;

  /// Null unless an index has been built or loaded.
  const GraphIndex* index() const { return index_view_.load(std::memory_order_acquire); }
  /// The index, which is built if there is none.
  Result<const GraphIndex*> need_index(const Job& job);
  /// Needs the map to itself.
  void set_index(std::unique_ptr<GraphIndex> index);

  Result<std::uint64_t> edit(std::span<const Edge> edits);
  Result<std::uint64_t> set_weights(const WeightArray& weights, const Job& job);
  std::size_t bytes() const;

  Graph graph;
  Pool<GraphSearch> searches;

 private:
  void make_network();
  void follow_new_weights(std::span<const GraphTrip> changed, const Job& job);

  std::optional<graphs::Network> network_;
  graphs::Lazy<graphs::Parts> parts_;
  graphs::Lazy<graphs::Ruler> ruler_;
  graphs::Lazy<std::unique_ptr<graphs::Reweighting>> without_cycles_;
  graphs::Lazy<std::unique_ptr<graphs::Reweighting>> around_cycles_;
  graphs::Lazy<Result<std::unique_ptr<Surprisals>>> surprisals_;
  std::mutex index_mutex_;
  std::unique_ptr<GraphIndex> index_;
  std::atomic<const GraphIndex*> index_view_ = nullptr;
};

}  // namespace cairnway
