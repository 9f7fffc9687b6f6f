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
             const PathOptions& options, GridPath& path);
  /// Carries on with a path that is `out_of_budget`.
  void advance(const PathOptions& options, std::uint64_t budget, GridPath& path);

 private:
  /// What the search that is running is for.
  enum class Stage : std::uint8_t {
    to_goals,
    /// The goals cannot be reached, so it is for the nearest cells in the start's part.
    to_closest,
    /// Obstacles or one-way links cut those off too, so it visits all that can be reached.
    flood,
  };

  Result<> check(const GridMap& map, Cell start, std::span<const Cell> goals,
                 const PathOptions& options, GridPath& path);
  Status aim_at_goals(const PathOptions& options, Method method);
  void aim_at_closest(Method method);
  void begin_flood();
  void begin_search(Method method);
  Status run_search(Method method, Slice slice);
  Status run_prepared(GridPath& path);
  Status run_any_angle(GridPath& path);
  void finish_flood();
  Status run_stages(const PathOptions& options, std::uint64_t budget, GridPath& path);
  void write_answer(const PathOptions& options, GridPath& path);

  Site start_ = no_site;
  std::vector<Site> goals_;
  /// Where the running search may end.
  std::vector<Site> targets_;
  Stage stage_ = Stage::to_goals;
  bool is_reversed_ = false;
  /// A method that was named expands its sites in their proper order.
  bool may_run_ahead_ = false;
};

/// A `GridSearch` keeps its request, so that it can begin again after an edit.
struct GridSearch::State {
  PathQuery query;

  const GridMap* map = nullptr;
  std::uint64_t revision = 0;
  Cell start;
  std::vector<Cell> goals;
  PathOptions options;
  GridPath path;
};

}  // namespace cairnway
