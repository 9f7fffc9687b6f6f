#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/search/step_search.hpp"

namespace cairnway {

/// D* Lite (Koenig and Likhachev, 2002): a search from the goals that is kept and repaired while a
/// unit walks and the world changes.
///
/// It repairs as D* Extra Lite does (Przybylski and Putz, 2017). The branches of the tree that a
/// change has made too cheap are cut off whole, their border is reopened, and plain A* carries on.
/// When that would be more work than a new search, as it is for a change beside the goal, it starts
/// a new one.
class Planner {
 public:
  /// Readies `search` to run from `goals` to `start` on a reversed view. It repairs the last plan
  /// if that was for the same goals and has not been forgotten.
  void plan(const GridView& view, const Obstacles& obstacles, std::span<const Site> goals,
            Site start, StepSearch& search, SearchMemory& memory);
  /// Whether the last `plan` kept the tree of the one before.
  bool has_repaired() const { return has_repaired_; }
  /// Counts the work of a slice of the search, and whether that ended it.
  void add_expansions(std::uint64_t count, bool has_ended) {
    fresh_work_ += is_fresh_ ? count : 0;
    is_fresh_ &= !has_ended;
  }
  /// To be called when the memory is used for anything else, or the rules change.
  void forget() { goals_.clear(); }
  std::size_t bytes() const { return bytes_held(goals_, obstacles_, changed_, cut_, open_); }

 private:
  bool repair(const GridView& view, const Obstacles& obstacles, double allowance,
              SearchMemory& memory);
  bool is_too_cheap(const GridView& view, SearchTree& tree, Site site) const;
  bool cut_branch(const GridView& view, SearchTree& tree, Site root, double allowance);
  void reopen(SearchTree& tree, Site site);
  void reopen_around(const GridView& view, SearchTree& tree, Site site);

  std::vector<Site> goals_;
  std::uint64_t revision_ = 0;
  double unit_ = 0;
  std::vector<Site> obstacles_;

  /// What the last new search took, and how far it had to go: the measure of the next one.
  std::uint64_t fresh_work_ = 0;
  double fresh_distance_ = 0;
  /// Whether that search is still under way, repaired or not.
  bool is_fresh_ = false;
  bool has_repaired_ = false;

  std::vector<Site> changed_;
  std::vector<Site> cut_;
  std::vector<Site> open_;
};

}  // namespace cairnway
