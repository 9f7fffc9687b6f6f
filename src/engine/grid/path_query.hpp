#pragma once

#include <span>
#include <vector>

#include "engine/grid/workspace.hpp"

namespace cairnway {

/// One path request on its way from options to an answer, which may take several slices. Each call
/// must be given the options and the path that `begin` was.
class PathQuery {
 public:
  GridWorkspace workspace;

  /// Checks the request and readies a search. The path is `out_of_budget` if there is one to run.
  void begin(const GridMap& map, Cell start, std::span<const Cell> goals,
             const PathOptions& options, GridPath& path, Labelling labelling = Labelling::now);
  /// Carries on with a path that is `out_of_budget`. An index that it lacks is built by `job`.
  void advance(const PathOptions& options, std::uint64_t budget, GridPath& path, const Job* job);
  /// Begins, and advances as far as the options' budget allows.
  Status answer(const GridMap& map, Cell start, std::span<const Cell> goals,
                const PathOptions& options, GridPath& path, const Job* job = nullptr);
  /// Gives the same answer, but a plain query first tries a short search without the map's parts,
  /// if they are not labelled yet. A later query may then have to label them, and so allocate.
  Status answer_with_least_set_up(const GridMap& map, Cell start, std::span<const Cell> goals,
                                  const PathOptions& options, GridPath& path, const Job* job);
  std::size_t bytes() const { return workspace.bytes() + bytes_held(goals_, targets_); }

 private:
  Result<> check(const GridMap& map, Cell start, std::span<const Cell> goals,
                 const PathOptions& options, GridPath& path, Labelling labelling);
  Status aim_at_goals(const PathOptions& options, Method method);
  void aim_at_closest(Method method);
  void aim_at_targets(Method method);
  void begin_search(Method method);
  Status run_search(Method method, Slice slice);
  Status run_prepared(GridPath& path);
  Status run_any_angle(GridPath& path);
  Status run_method(GridPath& path, Slice slice);
  Status run_beside_probe(GridPath& path, Slice slice);
  Status run_stages(const PathOptions& options, std::uint64_t budget, GridPath& path);
  void write_answer(const PathOptions& options, GridPath& path);

  Site start_ = no_site;
  std::vector<Site> goals_;
  /// Where the running search may end.
  std::vector<Site> targets_;
  /// False once the goals are known to be out of reach, and the targets are the sites closest.
  bool aims_at_goals_ = true;
  /// Obstacles and one-way links can cut off a target in the start's own part.
  bool may_be_sealed_ = false;
  /// The count of expansions at which the probe has its next turn.
  std::uint64_t next_probe_ = 0;
  /// Without them, every open goal is a target.
  bool knows_parts_ = true;
  bool is_reversed_ = false;
  /// A method that was named expands its sites in their proper order.
  bool may_run_ahead_ = false;
};

/// A `GridSearch` keeps its request, so that it can begin again after an edit.
struct GridSearch::State {
  PathQuery query;

  const GridMap* map = nullptr;
  std::uint64_t revision = 0;
  /// How often edits have undone the search, and what it had expanded before the latest edit.
  unsigned setbacks = 0;
  std::uint64_t work_before = 0;
  Cell start;
  std::vector<Cell> goals;
  PathOptions options;
  GridPath path;
};

}  // namespace cairnway
