#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/core/no_route.hpp"
#include "cairnway/core/result.hpp"

namespace cairnway {

/// Directed arcs between nodes that count from 0. Loops and parallel arcs are allowed.
struct ArcList {
  std::uint32_t node_count = 0;          ///< Every tail and head must be below it.
  std::span<const std::uint32_t> tails;  ///< The node that each arc leaves.
  std::span<const std::uint32_t> heads;  ///< The node that each arc enters.
};

/// What a hierarchy may spend. A graph without small separators, such as a social network, would
/// need work that grows with the cube of its size, and is refused quickly instead.
struct HierarchyBudget {
  /// Pairs of nodes joined by an arc or a shortcut. Each takes 24 or 32 bytes.
  std::uint64_t shortcuts = 0;
  /// Triangles of shortcuts, which is the work of applying weights.
  std::uint64_t triangles = 0;

  /// Enough for road networks, and for lattices of about a million nodes.
  static HierarchyBudget for_graph(const ArcList& arcs);
};

/// A route as its nodes, both ends included, and its arcs as positions in the `ArcList`.
template <class Weight>
struct HierarchyPath {
  Weight cost = no_route<Weight>;    ///< `no_route` if there is none.
  std::vector<std::uint32_t> nodes;  ///< From the start to the goal.
  std::vector<std::uint32_t> arcs;   ///< One for each step.
};

/// One thread's scratch memory for queries on any hierarchy. Once warm, a query allocates nothing.
class HierarchySearch {
 public:
  HierarchySearch();
  ///@{
  /// It can be moved, but not copied.
  HierarchySearch(HierarchySearch&&) noexcept;
  HierarchySearch& operator=(HierarchySearch&&) noexcept;
  ///@}
  ~HierarchySearch();

  /// The nodes that the last query visited.
  std::uint64_t expanded() const;

  /// What the engine's own sources share.
  struct State;
  /// For the engine alone.
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

/// A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016) whose upper nodes keep
/// their costs to all their ancestors. Its shortcuts depend on the arcs alone, so new weights need
/// no new contraction. `Weight` is `std::int64_t` or `double`; no weight may be negative or NaN,
/// and `no_route` closes an arc. Any number of threads may call the `const` members at once.
template <class Weight>
class ContractionHierarchy {
 public:
  /// Fails with `Status::out_of_budget` or `Status::cancelled`.
  static Result<ContractionHierarchy> build(const ArcList& arcs, std::span<const Weight> weights,
                                            const HierarchyBudget& budget, const Job& job = {});
  /// The same in the `order()` of a hierarchy for other arcs or weights between the same nodes.
  /// Finding the order is nearly all the work of `build`.
  static Result<ContractionHierarchy> build_in_order(const ArcList& arcs,
                                                     std::span<const Weight> weights,
                                                     std::span<const std::uint32_t> order,
                                                     const HierarchyBudget& budget,
                                                     const Job& job = {});

  ///@{
  /// It can be moved, but not copied.
  ContractionHierarchy(ContractionHierarchy&&) noexcept;
  ContractionHierarchy& operator=(ContractionHierarchy&&) noexcept;
  ///@}
  ~ContractionHierarchy();

  /// Applies new weights to the arcs that it was built on. If `changed` lists the arcs whose
  /// weights differ, it repairs only what depends on them. After a failure it must be discarded.
  Result<> set_weights(const ArcList& arcs, std::span<const Weight> weights,
                       std::span<const std::uint32_t> changed = {}, const Job& job = {});

  /// The cost of the best route, or `no_route`.
  Weight cost(std::uint32_t start, std::uint32_t goal, HierarchySearch& search) const;
  /// A best route that repeats no node: `ok` or `unreachable`, or `error` if the hierarchy came
  /// from a forged file and contradicts itself.
  Status find_path(std::uint32_t start, std::uint32_t goal, HierarchySearch& search,
                   HierarchyPath<Weight>& path) const;

  /// Goals that have been made ready for many starts. New weights make them useless.
  struct Goals;
  /// Readies `goals` for `costs_to`. It spends more on them the higher `start_count` is.
  std::shared_ptr<const Goals> prepare_goals(std::span<const std::uint32_t> goals,
                                             std::size_t start_count, const Job& job = {}) const;
  /// One row of a many-to-many table: the cost to each of the goals.
  void costs_to(std::uint32_t start, const Goals& goals, HierarchySearch& search,
                std::span<Weight> costs) const;

  /// The nodes, from the first that is eliminated to the last.
  std::span<const std::uint32_t> order() const;
  /// Whether the weights are so large that `no_route` might also mean a cost that does not fit.
  bool may_overflow() const;
  /// The memory of the shortcuts, the labels and the plan for applying weights.
  std::size_t bytes() const;

  /// Writes the shortcuts and their costs, but neither the arcs nor their weights.
  void save(ByteWriter& writer) const;
  /// Whatever the bytes hold, the result never names a node or an arc beyond these counts.
  static Result<ContractionHierarchy> load(ByteReader& reader, std::uint32_t node_count,
                                           std::size_t arc_count);

 private:
  struct State;
  explicit ContractionHierarchy(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace cairnway
