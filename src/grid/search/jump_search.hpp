#pragma once

#include <span>

#include "grid/search/step_search.hpp"

namespace cairnway {

/// Jump point search, for a grid whose `can_jump()` is true, under any diagonal rule.
///
/// Sweeps and rays are read from the grid's `JumpPlanes`. The jump points on a sweep are never
/// queued, only those that its rays find (Harabor and Grastien, "Improving Jump Point Search",
/// 2014). Long moves are cut short and queued, so work that the estimate rules out is never done.
class JumpSearch {
 public:
  void begin(const CompiledGrid& grid, std::span<const Site> origins, Site target,
             SearchMemory& memory);
  Status run(const CompiledGrid& grid, SearchMemory& memory, Slice slice);
  /// The route from the target back to an origin.
  void trace(const CompiledGrid& grid, SearchMemory& memory, Route& route) const;

 private:
  template <bool IsDefaultRule>
  class Space;

  template <bool IsDefaultRule>
  Status run_as(const CompiledGrid& grid, SearchMemory& memory, Slice slice);

  Cell target_;
  StepCost step_{};
  OpenGround ground_;
  /// No ray that is longer reaches the target.
  std::int32_t longest_approach_ = 0;
  Cost best_ = cost_limit;
  /// The jump point from which the best path runs to the target.
  Site last_ = no_site;
};

}  // namespace cairnway
