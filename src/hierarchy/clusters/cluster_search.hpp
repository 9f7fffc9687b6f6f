#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/search/best_first.hpp"
#include "grid/search/search_memory.hpp"
#include "hierarchy/clusters/cluster_layout.hpp"
#include "search/bucket_queue.hpp"

namespace cairnway {

/// Up to 32 steps in one direction, in a byte.
using Run = std::uint8_t;
inline constexpr std::int32_t longest_run = 32;

constexpr Run make_run(Direction direction, std::int32_t steps) {
  return static_cast<Run>((steps - 1) * direction_count + direction);
}
constexpr Direction direction_of_run(Run run) {
  return run % direction_count;
}
constexpr std::int32_t steps_of_run(Run run) {
  return static_cast<std::int32_t>(run / direction_count) + 1;
}

/// Dijkstra's search within one cluster, on a copy small enough to stay in the cache.
class ClusterSearch {
 public:
  void enter(const CompiledGrid& grid, CellBox box);
  /// Finds the costs from `origin` to every site or, if `reversed`, from every site to it.
  void flood(Cell origin, bool reversed, std::uint64_t& expanded);

  bool has_reached(Cell cell) const { return words_[index_of(cell)] != unreached; }
  Cost cost(Cell cell) const { return step_word::cost(words_[index_of(cell)]); }
  /// Appends the path between the origin and a site that was reached, as it is travelled.
  void append_runs(Cell cell, std::vector<Run>& runs) const;

 private:
  template <bool is_reversed>
  class Space;

  static constexpr std::size_t site_count = std::size_t{ClusterLayout::side} * ClusterLayout::side;
  static constexpr std::uint64_t unreached = ~std::uint64_t{0};

  std::uint32_t index_of(Cell cell) const {
    return (cell.y - box_.low.y) * ClusterLayout::side + cell.x - box_.low.x;
  }

  const CompiledGrid* grid_ = nullptr;
  CellBox box_;
  bool reversed_ = false;
  /// As in `CompiledGrid`, with walls all around.
  std::array<DirectionSet, site_count> neighbours_{};
  /// Every direction where costs are uneven, and none elsewhere.
  std::array<DirectionSet, site_count> free_turns_{};
  std::array<TileId, site_count> tiles_{};
  /// As in `step_word`.
  std::array<std::uint64_t, site_count> words_{};
  BucketQueue<std::uint32_t> queue_;
};

}  // namespace cairnway
