#pragma once

#include <memory>
#include <vector>

#include "cairnway/engine/grid_path.hpp"

namespace cairnway {

class GridMap;

/// One unit's journey by `hpa`. It plans from cluster to cluster, and spells out the steps of one
/// piece at a time, as the unit walks. It plans again only when an edit touches a cluster ahead.
class GridWalk {
 public:
  /// Nothing is searched yet. The map must outlive the walk, and may be edited between calls.
  GridWalk(const GridMap& map, Cell start, Cell goal, Movement movement = {});
  ///@{
  /// It can be moved, but not copied.
  GridWalk(GridWalk&&) noexcept;
  GridWalk& operator=(GridWalk&&) noexcept;
  ///@}
  ~GridWalk();

  /// The path from `position` to the next waypoint, which then becomes the position. If its status
  /// is not `ok`, the unit stays where it is, and a later call tries again.
  GridPath next_piece();

  /// Where the last piece ended.
  Cell position() const;
  /// Whether a piece has ended at the goal.
  bool has_arrived() const;
  /// The ends of the pieces that are still to come, as they were last planned.
  std::vector<Cell> waypoints() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cairnway
