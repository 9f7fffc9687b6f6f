#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "cairnway/core/job.hpp"
#include "cairnway/engine/grid_path.hpp"

namespace cairnway {

class GridMap;

/// The state of one search on a grid: a reusable workspace, a search that is run a slice at a time,
/// or a unit's `dstar-lite` plan. One thread uses it at a time, with any map.
class GridSearch {
 public:
  GridSearch();
  ///@{
  /// It can be moved, but not copied.
  GridSearch(GridSearch&&) noexcept;
  GridSearch& operator=(GridSearch&&) noexcept;
  ///@}
  ~GridSearch();

  /// Sets up a search for `run`. The map must live until the search ends or is cancelled.
  void start(const GridMap& map, Cell start, std::span<const Cell> goals,
             const PathOptions& options = {});
  /// The same for one goal.
  void start(const GridMap& map, Cell from, Cell goal, const PathOptions& options = {}) {
    start(map, from, std::span(&goal, 1), options);
  }

  /// Expands at most `budget` nodes. `out_of_budget` means that the search is paused, and another
  /// call resumes it. If the map has been edited meanwhile, the answer is for the edited map.
  /// Edits cannot keep it from ending: as a last resort, a search that they have set back more than
  /// eight times doubles its budget at each further setback.
  Status run(std::uint64_t budget = unlimited);
  /// The same. If `indexed` or `hpa` has its index still to build, `job` runs that and may cancel
  /// it.
  Status run(std::uint64_t budget, const Job& job);
  /// Ends the search with `Status::cancelled`.
  void cancel();
  /// The answer, once `run` has returned anything but `out_of_budget`.
  const GridPath& path() const;

  /// The memory that it keeps between searches, but for the queues of `any-angle` and of a
  /// hierarchy.
  std::size_t bytes() const;

  /// What the engine's own sources share.
  struct State;
  /// For the engine alone.
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace cairnway
