#include "hierarchy/clusters/cluster_search.hpp"

#include <algorithm>
#include <bit>

namespace cairnway {
namespace {

constexpr SiteOffsets local_offsets = [] {
  SiteOffsets offsets{};
  for (Direction direction = 0; direction < direction_count; ++direction) {
    const Cell step = direction_steps[direction];
    offsets[direction] = step.y * ClusterLayout::side + step.x;
  }
  return offsets;
}();

/// The directions that make no headway towards a straight one.
constexpr DirectionSet not_towards(Direction straight) {
  return static_cast<DirectionSet>(~(1U << straight | 1U << between(straight, (straight + 1) & 3) |
                                     1U << between(straight, (straight + 3) & 3)));
}

}  // namespace

template <bool is_reversed>
class ClusterSearch::Space {
 public:
  explicit Space(ClusterSearch& search)
      : search_(search), table_(search.grid_->table()), steps_(search.grid_->costs().steps()) {}

  Visit visit(Keyed<std::uint32_t> entry) const {
    return (search_.words_[entry.node] & step_word::closed) != 0 ? Visit::skip : Visit::expand;
  }

  void expand(Keyed<std::uint32_t> entry, BucketQueue<std::uint32_t>& queue) {
    const std::uint32_t site = entry.node;
    const std::uint64_t word = search_.words_[site];
    search_.words_[site] = word | step_word::closed;
    const DirectionSet neighbours = search_.neighbours_[site];
    unsigned directions = table_.legal[neighbours];
    if (const unsigned arrival = step_word::arrival(word); arrival < direction_count) {
      directions &= table_.onward[arrival][neighbours] | search_.free_turns_[site];
    }
    for_each_direction(directions, [&](Direction direction) {
      const std::uint32_t next = site + local_offsets[direction];
      const TileId entered = search_.tiles_[is_reversed ? site : next];
      const Cost cost = step_word::cost(word) + steps_[entered][direction / 4];
      if (step_word::make(cost, step_word::low_mask) < search_.words_[next]) {
        search_.words_[next] = step_word::make(cost, direction);
        queue.push(cost, next);
      }
    });
  }

 private:
  ClusterSearch& search_;
  const MoveTable& table_;
  const StepCost* const steps_;
};

void ClusterSearch::enter(const CompiledGrid& grid, CellBox box) {
  grid_ = &grid;
  box_ = box;
  const std::int32_t width = box.high.x - box.low.x + 1;
  for (std::int32_t y = box.low.y; y <= box.high.y; ++y) {
    const Site first = grid.lattice().site_at({box.low.x, y});
    const std::uint32_t row = index_of({box.low.x, y});
    const unsigned inwards = (y == box.low.y ? not_towards(north) : 0xFF) &
                             (y == box.high.y ? not_towards(south) : 0xFF);
    const std::uint64_t uneven = grid.costs().is_uniform() ? 0 : grid.uneven().word_at(first);
    for (std::int32_t x = 0; x < width; ++x) {
      neighbours_[row + x] = grid.neighbours()[first + x] & inwards;
      free_turns_[row + x] = (uneven >> x & 1) != 0 ? 0xFF : 0;
      tiles_[row + x] = grid.grid().tile_at_site(first + x);
    }
    neighbours_[row] &= not_towards(west);
    neighbours_[row + width - 1] &= not_towards(east);
  }
}

void ClusterSearch::flood(Cell origin, bool reversed, std::uint64_t& expanded) {
  reversed_ = reversed;
  words_.fill(unreached);
  words_[index_of(origin)] = step_word::make(0, step_word::origin);
  // Buckets no wider than the cheapest step need no order inside them.
  const int step_bits = static_cast<int>(std::bit_width(grid_->costs().cheapest()[0]));
  queue_.reset(std::max(0, step_bits - 1), 0);
  queue_.push(0, index_of(origin));
  if (reversed) {
    Space<true> space(*this);
    run_best_first(space, queue_, expanded);
  } else {
    Space<false> space(*this);
    run_best_first(space, queue_, expanded);
  }
}

void ClusterSearch::append_runs(Cell cell, std::vector<Run>& runs) const {
  const std::size_t begin = runs.size();
  std::uint32_t site = index_of(cell);
  for (unsigned arrival = step_word::arrival(words_[site]); arrival != step_word::origin;) {
    const Direction direction = arrival;
    std::int32_t steps = 0;
    for (; arrival == direction && steps < longest_run; ++steps) {
      site -= local_offsets[direction];
      arrival = step_word::arrival(words_[site]);
    }
    runs.push_back(make_run(reversed_ ? opposite(direction) : direction, steps));
  }
  if (!reversed_) {
    std::reverse(runs.data() + begin, runs.data() + runs.size());
  }
}

}  // namespace cairnway
