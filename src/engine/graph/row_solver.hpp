#pragma once

#include "engine/graph/map_state.hpp"
#include "graph/search/distances.hpp"

namespace cairnway::graphs {

/// The memory that one worker needs for row after row.
struct RowScratch {
  GraphSearch::State& search;
  CostArray reduced;
  Corrected corrected;
};

/// Computes the costs from some starts to every node, by a method that it chooses once.
class RowSolver {
 public:
  /// What the rows are for, which decides what is worth preparing.
  enum class Use : std::uint8_t { one_start, several_starts, matrix };

  static Result<RowSolver> make(GraphMap::State& map, const DistanceOptions& options, Use use,
                                const Job& job);

  /// The method to report.
  Method method() const { return method_; }
  bool counts_edges() const { return method_ == Method::bfs || method_ == Method::dfs; }
  /// The network without negative weights that the rows are found on, or null if there is none.
  const Network* searched() const { return searched_; }
  bool is_reweighted() const { return reweighting_ != nullptr; }

  /// Has the rows taken from a matrix of all pairs of `searched()`.
  void use_table(const CostArray& table) { table_ = &table; }

  /// Fills the distances and predecessors of `row`. If there are `goals`, other costs may be void.
  Result<> solve(Nodes starts, Nodes goals, RowScratch& scratch, GraphDistances& row,
                 const Job& job) const;
  /// A negative cycle, as rows, that a route from `starts` to the unbounded `goal` can take in.
  Result<Cycle> cycle_between(Nodes starts, NodeId goal, const Job& job) const;

 private:
  RowSolver(GraphMap::State& map, const DistanceOptions& options);
  Result<> choose_for_negative_weights(Use use, const Job& job);

  void solve_by_edges(Nodes rows, RowScratch& scratch, GraphDistances& row) const;
  Result<> solve_by_searching(Nodes rows, Nodes goals, RowScratch& scratch, GraphDistances& row,
                              const Job& job) const;
  Result<> solve_by_correcting(Nodes rows, RowScratch& scratch, GraphDistances& row,
                               const Job& job) const;
  void finish(Nodes starts, GraphDistances& row) const;

  GraphMap::State* map_;
  DistanceOptions options_;
  Method method_;
  const Network* searched_ = nullptr;
  const Reweighting* reweighting_ = nullptr;
  /// Whether the costs of shifted doubles are added up again from the true weights.
  bool adds_up_again_ = false;
  const CostArray* table_ = nullptr;
};

/// Refuses whole costs that do not fit 64 bits.
Result<> check_fit(const Graph& graph, const CostArray& costs);
/// The position of the first unbounded entry, or the size if there is none.
std::size_t first_unbounded(const CostArray& costs);

}  // namespace cairnway::graphs
