#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/engine/grid_index.hpp"
#include "cairnway/engine/grid_path.hpp"
#include "cairnway/engine/grid_search.hpp"
#include "cairnway/grid/cost_field.hpp"
#include "cairnway/grid/grid.hpp"

namespace cairnway {

class ByteReader;
class ByteWriter;

/// A grid, ready to be searched. It compiles and caches the rules of each kind of unit and lends
/// workspaces. Any number of threads may call its `const` members at once; the others need the map
/// to themselves.
class GridMap {
 public:
  /// Takes the grid. The rules of a movement are compiled at its first query.
  explicit GridMap(Grid grid);
  ///@{
  /// It can be moved, but not copied.
  GridMap(GridMap&&) noexcept;
  GridMap& operator=(GridMap&&) noexcept;
  ///@}
  ~GridMap();

  /// With every edit so far.
  const Grid& grid() const;
  /// The number of calls of `edit` and `set_links` that have succeeded.
  std::uint64_t revision() const { return grid().revision(); }

  /// The path from `start` to `goal`.
  GridPath find_path(Cell start, Cell goal, const PathOptions& options = {}) const;
  /// The path to the cheapest of `goals`, in one search. Blocked goals are passed over.
  GridPath find_path_to_nearest(Cell start, std::span<const Cell> goals,
                                const PathOptions& options = {}) const;
  ///@{
  /// The same with the caller's search state and answer. Once both are warm it allocates nothing.
  /// With `dstar-lite`, `search` keeps the plan and repairs it on the next call.
  Status find_path(Cell start, Cell goal, const PathOptions& options, GridSearch& search,
                   GridPath& path) const;
  Status find_path_to_nearest(Cell start, std::span<const Cell> goals, const PathOptions& options,
                              GridSearch& search, GridPath& path) const;
  ///@}
  /// The paths of many trips, spread over the workers of `job`.
  std::vector<GridPath> find_paths(std::span<const Trip> trips, const PathOptions& options = {},
                                   const Job& job = {}) const;

  /// Costs and directions from every cell to the nearest of `goals`.
  CostField flow_field(std::span<const Cell> goals, const FieldOptions& options = {}) const;
  /// Costs to every cell from the nearest of `starts`.
  CostField distances(std::span<const Cell> starts, const FieldOptions& options = {}) const;

  /// Whether the straight segment is clear, and its length in each cell times that cell's cost.
  Passage line(Point start, Point goal, const Movement& movement = {},
               std::span<const Cell> blocked = {}) const;
  ///@{
  /// Whether a path that was found earlier can still be followed, and what it costs now.
  Passage check_path(std::span<const Cell> cells, const Movement& movement = {},
                     std::span<const Cell> blocked = {}) const;
  Passage check_path(std::span<const Point> points, const Movement& movement = {},
                     std::span<const Cell> blocked = {}) const;
  ///@}
  /// Whether there is a route now, and would be none if `building` were walls.
  Result<bool> would_seal(std::span<const Cell> building, Cell start, Cell goal,
                          const Movement& movement = {}) const;
  /// Each cell's multiplier for the unit, row after row, or `wall` where it cannot stand. That is
  /// what `Grid::from_costs` takes, so threats can be added to it.
  Result<std::vector<double>> cell_costs(const Movement& movement = {}) const;
  /// The number of connected parts, with links taken both ways.
  Result<std::size_t> part_count(const Movement& movement = {}) const;

  ///@{
  /// Applies every edit or none, and returns the new revision.
  Result<std::uint64_t> edit(std::span<const TileEdit> edits);
  Result<std::uint64_t> edit(std::initializer_list<TileEdit> edits) {
    return edit(std::span(edits.begin(), edits.size()));
  }
  ///@}
  /// Replaces the links, and returns the new revision.
  Result<std::uint64_t> set_links(std::vector<Link> links);

  /// Does now the set-up that the first query with `movement` would do. Returns the bytes it keeps.
  Result<std::size_t> compile(const Movement& movement = {}) const;

  /// Builds the exact index, which `automatic` then uses until the next edit, or the clusters of
  /// `hpa`. After an edit it does only the work that is needed. The map keeps them.
  Result<GridIndexInfo> prepare(const GridPrepareOptions& options = {}, const Job& job = {});
  /// Whether there is an exact index for `movement` that no edit has set aside.
  bool has_index(const Movement& movement = {}) const;
  /// Frees every index and all clusters.
  void drop_indexes();
  /// Writes the indexes and clusters that are up to date, as docs/cairn-grid-index.md describes.
  Result<> save_indexes(ByteWriter& writer) const;
  /// Reads those that were saved from an equal grid. After a failure, discard the map.
  Result<> load_indexes(ByteReader& reader);

  /// What the engine's own sources share.
  struct State;
  /// For the engine alone.
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace cairnway
