#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/engine/graph_answers.hpp"
#include "cairnway/graph/graph.hpp"
#include "cairnway/hierarchy/contraction_hierarchy.hpp"

namespace cairnway {

/// What `prepare` builds for a graph without negative weights: a contraction hierarchy over the
/// rows and arcs of `Graph::adjacency()`, or only the knowledge that the graph is too entangled for
/// one. Its `const` members may run on many threads.
class GraphIndex {
 public:
  /// Fails only if the job is cancelled.
  static Result<std::unique_ptr<GraphIndex>> build(const Graph& graph, const Job& job);

  bool has_hierarchy() const { return !std::holds_alternative<std::monostate>(hierarchy_); }
  /// Whether there is a hierarchy, and its `no_route` never stands for a cost that is too large.
  bool is_conclusive() const;

  /// Returns what `use` returns for the hierarchy, which there must be.
  template <class Use>
  auto with_hierarchy(const Use& use) const {
    const auto* const whole = std::get_if<Weighted<std::int64_t>>(&hierarchy_);
    return whole != nullptr ? use(whole->hierarchy)
                            : use(std::get_if<Weighted<double>>(&hierarchy_)->hierarchy);
  }

  /// Follows an edit that changed, closed or added the arcs from each `start` to its `goal`, or
  /// that changed any weight if there are none. Returns false if it cannot, and is then discarded.
  bool update(const Graph& graph, std::span<const GraphTrip> changed, const Job& job);

  std::size_t bytes() const;

  void save(ByteWriter& writer) const;
  static Result<std::unique_ptr<GraphIndex>> load(ByteReader& reader, const Graph& graph);

 private:
  template <class Weight>
  struct Weighted {
    ContractionHierarchy<Weight> hierarchy;
    /// By arc, with `no_route` where it is closed. Empty after `load`, like `tails_` and `heads_`.
    LargeVector<Weight> weights;
  };

  ArcList arcs(const Graph& graph) const;
  void copy_arcs(const Graph& graph);
  template <class Weight>
  Result<> contract(const Graph& graph, std::span<const std::uint32_t> order, const Job& job);
  template <class Weight>
  Result<> follow(const Graph& graph, std::span<const GraphTrip> changed, const Job& job);
  template <class Weight>
  Result<> read_hierarchy(ByteReader& reader, const Graph& graph);

  std::variant<std::monostate, Weighted<std::int64_t>, Weighted<double>> hierarchy_;
  /// How many arcs the hierarchy was made for.
  ArcId arc_count_ = 0;
  /// Closed arcs keep their heads here, so that opening them again needs no new shortcuts.
  LargeVector<NodeId> tails_;
  LargeVector<NodeId> heads_;
};

}  // namespace cairnway
