#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/engine/graph_answers.hpp"
#include "cairnway/graph/graph.hpp"

namespace cairnway {

class ByteReader;
class ByteWriter;

/// The state of one path search on a graph, for callers that keep their own. It serves any map.
class GraphSearch {
 public:
  GraphSearch();
  ///@{
  /// It can be moved, but not copied.
  GraphSearch(GraphSearch&&) noexcept;
  GraphSearch& operator=(GraphSearch&&) noexcept;
  ///@}
  ~GraphSearch();

  /// What the engine's own sources share.
  struct State;
  /// For the engine alone.
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

/// The most entries of a matrix that is held whole.
inline constexpr std::size_t max_matrix_entries = std::size_t{1} << 30;
/// The most entries of one that is streamed: all pairs of 524,288 nodes.
inline constexpr std::uint64_t max_streamed_entries = std::uint64_t{1} << 38;
/// The most that a matrix's searches, times the graph's nodes and arcs, may be: hours of work.
inline constexpr std::uint64_t max_matrix_work = std::uint64_t{1} << 42;
/// How many routes `k_shortest` lists unless it is told.
inline constexpr std::size_t default_route_count = 3;
inline constexpr std::size_t max_route_count = 100'000;  ///< The most that it can list.

/// A graph, ready to be searched. It chooses methods, caches what they derive from the graph and
/// lends workspaces. Any number of threads may call its `const` members at once; the others need
/// the map to themselves. Cancelling a `Job` also stops an index or a shift of negative weights
/// that its query is making or waiting for.
class GraphMap {
 public:
  /// Takes the graph. Nothing is derived from it until a query needs that.
  explicit GraphMap(Graph graph);
  ///@{
  /// It can be moved, but not copied.
  GraphMap(GraphMap&&) noexcept;
  GraphMap& operator=(GraphMap&&) noexcept;
  ///@}
  ~GraphMap();

  /// With every edit so far.
  const Graph& graph() const;
  /// The number of calls of `edit` and `set_weights` that have succeeded.
  std::uint64_t revision() const { return graph().revision(); }

  /// The path from `start` to `goal`.
  GraphPath find_path(NodeId start, NodeId goal, const GraphPathOptions& options = {},
                      const Job& job = {}) const;
  /// The cheapest path from any of `starts` to any of `goals`, in one search.
  GraphPath find_path_to_nearest(std::span<const NodeId> starts, std::span<const NodeId> goals,
                                 const GraphPathOptions& options = {}, const Job& job = {}) const;
  /// The same with the caller's search state and answer. Once both are warm, and while no weight
  /// is negative, it allocates nothing.
  Status find_path(NodeId start, NodeId goal, const GraphPathOptions& options, GraphSearch& search,
                   GraphPath& path, const Job& job = {}) const;
  /// The cost of the shortest path, which is infinite if there is none. After `prepare` this is
  /// several times quicker than finding the path.
  Result<GraphCost> cost(NodeId start, NodeId goal, const Job& job = {}) const;
  /// The paths of many trips, spread over the workers of `job`.
  std::vector<GraphPath> find_paths(std::span<const GraphTrip> trips,
                                    const GraphPathOptions& options = {},
                                    const Job& job = {}) const;
  /// Up to `count` of the cheapest paths that repeat no node. No two have the same nodes.
  GraphRoutes k_shortest(NodeId start, NodeId goal, std::size_t count = default_route_count,
                         const Job& job = {}) const;
  /// The path most likely to hold, when each weight is the probability that its edge does.
  ProbablePath most_probable(NodeId start, NodeId goal, const Job& job = {}) const;

  ///@{
  /// The costs from `start`, or from the nearest of `starts`, to every node.
  GraphDistances distances(NodeId start, const DistanceOptions& options = {},
                           const Job& job = {}) const;
  GraphDistances distances(std::span<const NodeId> starts, const DistanceOptions& options = {},
                           const Job& job = {}) const;
  ///@}
  /// The same into the caller's answer, whose memory is reused.
  Status distances(std::span<const NodeId> starts, const DistanceOptions& options,
                   GraphDistances& answer, const Job& job = {}) const;
  /// The largest distance from the nearest of `starts`; `unreachable` if any node is.
  NetworkDelay network_delay(std::span<const NodeId> starts, Method method = Method::automatic,
                             const Job& job = {}) const;

  ///@{
  /// The costs between all pairs of nodes, or from each of `starts` to each of `goals`.
  GraphMatrix matrix(const DistanceOptions& options = {}, const Job& job = {}) const;
  GraphMatrix matrix(std::span<const NodeId> starts, std::span<const NodeId> goals,
                     const DistanceOptions& options = {}, const Job& job = {}) const;
  ///@}
  /// The same, handed to `sink` in blocks of rows, in order. An error from `sink` ends the call.
  GraphAnswer stream_matrix(std::span<const NodeId> starts, std::span<const NodeId> goals,
                            FunctionRef<Result<>(const GraphMatrix& block)> sink,
                            const DistanceOptions& options = {}, const Job& job = {}) const;
  /// For each node, how many others cost at most `threshold` to reach.
  NeighbourCounts fewest_neighbours(GraphCost threshold, Method method = Method::automatic,
                                    const Job& job = {}) const;

  ///@{
  /// The route behind an entry of an answer with predecessors. It has no nodes if there is none.
  GraphRoute route(const GraphDistances& distances, NodeId goal) const;
  GraphRoute route(const GraphMatrix& matrix, std::size_t row, std::size_t column) const;
  ///@}

  /// Every node, in order: the default starts and goals of a matrix.
  std::vector<NodeId> all_nodes() const;
  /// The number of connected parts, with edges taken both ways.
  std::size_t part_count() const;

  ///@{
  /// As `Graph::edit`. An index is brought up to date or set aside, so no answer is stale.
  Result<std::uint64_t> edit(std::span<const Edge> edits);
  Result<std::uint64_t> edit(std::initializer_list<Edge> edits) {
    return edit(std::span(edits.begin(), edits.size()));
  }
  ///@}
  /// As `Graph::set_weights`: the quick way to apply traffic to a whole network and its index.
  Result<std::uint64_t> set_weights(const WeightArray& weights, const Job& job = {});

  /// Builds the index that `indexed` and then `auto` use. Returns the bytes that it keeps.
  Result<std::size_t> prepare(const Job& job = {}) const;
  /// Whether there is an index with a contraction hierarchy. A graph without small separators, such
  /// as a social network, gets none: `indexed` then searches from both ends.
  bool has_hierarchy() const;
  /// The memory of the graph and of what has been derived from it, without an index or workspaces.
  std::size_t bytes() const;

  /// Writes the graph and its index, if it has one, as docs/cairn-format.md describes them.
  void save(ByteWriter& writer) const;
  /// Reads what `save` wrote, and checks it.
  static Result<GraphMap> load(ByteReader& reader);

  /// What the engine's own sources share.
  struct State;
  /// For the engine alone.
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace cairnway
