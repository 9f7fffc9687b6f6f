#include "grid/search/jump_search.hpp"

#include <algorithm>
#include <bit>

namespace cairnway {
namespace {

/// The low bits of a jump point's word: the move that reached it, which leads back to its parent.
/// A move is some steps of a sweep and then some of a ray; an origin has neither.
namespace jump_word {

constexpr int sweep_shift = 3;
constexpr std::uint64_t closed = 1 << 5;
constexpr int sweep_steps_shift = 6;
constexpr int ray_steps_shift = 12;
constexpr int cost_shift = 19;
constexpr std::uint64_t low_mask = low_bits(cost_shift);

constexpr Direction arrival(std::uint64_t word) {
  return word & 7;
}
constexpr Direction sweep(std::uint64_t word) {
  return (word >> sweep_shift) & 3;
}
constexpr std::int32_t sweep_steps(std::uint64_t word) {
  return (word >> sweep_steps_shift) & 63;
}
constexpr std::int32_t ray_steps(std::uint64_t word) {
  return (word >> ray_steps_shift) & 127;
}
constexpr Cost cost(std::uint64_t word) {
  return word >> cost_shift;
}
constexpr bool is_origin(std::uint64_t word) {
  return (word & low_mask) >> sweep_steps_shift == 0;
}

}  // namespace jump_word

constexpr int window = BitPlane::window_bits;

/// Small enough to leave room in a word for the move, on the largest grid.
StepCost jump_steps(Metric metric) {
  constexpr std::array<StepCost, 3> by_metric = {{narrow_pell_step, {10, 14}, {1, 1}}};
  return by_metric[static_cast<std::size_t>(metric)];
}

/// The one sweep and ray that lead across open ground from a site to another.
struct Approach {
  Direction sweep;
  Direction ray;
  std::int32_t sweep_steps;
  std::int32_t ray_steps;
};

Approach approach(Cell delta, bool has_diagonals) {
  const std::int32_t across = std::abs(delta.x);
  const std::int32_t down = std::abs(delta.y);
  const Direction level = delta.x < 0 ? west : east;
  const Direction upright = delta.y < 0 ? north : south;
  if (!has_diagonals) {
    return {upright, level, down, across};
  }
  return {between(level, upright), across > down ? level : upright, std::min(across, down),
          std::abs(across - down)};
}

}  // namespace

/// The default rule has a loop of its own, without the tests that the others need.
template <bool IsDefaultRule>
class JumpSearch::Space {
 public:
  Space(JumpSearch& search, const CompiledGrid& grid, SearchTree& tree)
      : search_(search),
        tree_(tree),
        nodes_(tree.words.access()),
        lattice_(grid.lattice()),
        planes_(grid.jump_planes()),
        table_(grid.table()),
        neighbours_(grid.neighbours()),
        rule_(grid.rule()),
        reach_shift_(static_cast<int>(std::bit_width(search.step_[0])) + 1),
        longest_approach_(search.longest_approach_),
        target_(search.target_),
        ground_(search.ground_),
        per_sweep_step_(search.step_[has_diagonals() ? 1 : 0] << jump_word::cost_shift |
                        1 << jump_word::sweep_steps_shift),
        per_ray_step_(search.step_[0] << jump_word::cost_shift | 1 << jump_word::ray_steps_shift),
        best_(search.best_) {}

  ~Space() {
    search_.best_ = best_;
    tree_.words.note_highest(highest_ + per_sweep_step_ * 4 * window);
  }

  Visit visit(Keyed<Site> entry) {
    word_ = nodes_[entry.node];
    if ((word_ & jump_word::closed) != 0) {
      return Visit::skip;
    }
    if (best_ != cost_limit && promise(entry.node) >= best_) [[unlikely]] {
      return entry.key >= best_ ? Visit::finish : Visit::skip;
    }
    return Visit::expand;
  }

  void expand(Keyed<Site> entry, BucketQueue<Site>& queue) {
    const Site site = entry.node;
    nodes_.set(site, word_ | jump_word::closed);
    highest_ = std::max(highest_, word_);
    if (may_reach_target(site) && reaches_target(site)) [[unlikely]] {
      best_ = promise(site);
      search_.last_ = site;
      return;
    }
    unsigned wanted = table_.onward[jump_word::arrival(word_)][neighbours_[site]];
    if (jump_word::is_origin(word_)) [[unlikely]] {
      wanted = 0xff;
    }
    const std::uint64_t cost_bits = word_ & ~jump_word::low_mask;
    unsigned sweeps = wanted & (IsDefaultRule ? 0xf0 : planes_.sweeps());
    if (sweeps == 0) [[unlikely]] {
      // A ray that was cut short goes on.
      shoot(site, cost_bits, jump_word::arrival(word_), queue);
      return;
    }
    // Sweeps grow with the search, which keeps one for a near target small on the most open map.
    const std::uint64_t fence = std::uint64_t{1}
                                << std::min<Cost>((entry.key >> reach_shift_) + 2, window);
    do {
      sweep(site, cost_bits, fence, std::countr_zero(sweeps), wanted, queue);
      sweeps &= sweeps - 1;
    } while (sweeps != 0);
  }

 private:
  bool has_diagonals() const { return IsDefaultRule || rule_ != StepRule::never; }
  bool cuts_corners() const { return !IsDefaultRule && rule_ != StepRule::never; }

  Cell to_target(Site site) const {
    const Cell here = lattice_.coordinates_of(site);
    return {target_.x - here.x, target_.y - here.y};
  }

  Cost estimate(Site site) const {
    const Cell delta = to_target(site);
    return ground_.cost(delta.x, delta.y);
  }

  /// The least that a path through the site being visited can cost.
  Cost promise(Site site) const { return jump_word::cost(word_) + estimate(site); }

  bool may_reach_target(Site site) const {
    const Approach way = approach(to_target(site), has_diagonals());
    return std::max(way.sweep_steps - window, way.ray_steps - longest_approach_) <= 0;
  }

  /// Whether one sweep and one ray lead to the target, past no other jump point.
  bool reaches_target(Site site) const {
    const auto is_free = [&](Direction direction, std::int32_t steps) {
      const JumpPlanes::Line& line = planes_.line(direction);
      const std::int64_t first = line.heading.position(site) + 1;
      site += steps * line.heading.offset();
      return line.stops.find_next(first, first + steps, true) >= first + steps;
    };
    const Approach way = approach(to_target(site), has_diagonals());
    return is_free(way.sweep, way.sweep_steps) && is_free(way.ray, way.ray_steps - 1);
  }

  /// Shoots the rays of one sweep, which ends at the bit `fence` at the latest. Those from its
  /// first site must be `wanted`, and then no longer are.
  void sweep(Site site, std::uint64_t cost_bits, std::uint64_t fence, Direction direction,
             unsigned& wanted, BucketQueue<Site>& queue) {
    const JumpPlanes::Line& line = planes_.line(direction);
    const std::int32_t offset = line.heading.offset();
    const std::int64_t position = line.heading.position(site);
    const std::uint64_t stops = (line.stops.window(position) & ~std::uint64_t{1}) | fence;
    const std::uint64_t swept = ~stops & (stops - 1);
    const auto rays_that_find = [&](std::size_t side) {
      const unsigned first_is_wanted = wanted >> line.rays[side];
      wanted &= ~(1U << line.rays[side]);
      return line.finds[side].window(position) & swept & (~std::uint64_t{1} | first_is_wanted);
    };
    std::uint64_t finds = rays_that_find(0);
    std::uint64_t other_finds = rays_that_find(1);
    const std::uint64_t word = cost_bits | (direction & 3) << jump_word::sweep_shift;
    // One loop for both sides has one exit to mispredict.
    while ((finds | other_finds) != 0) {
      const int steps = std::countr_zero(finds | other_finds);
      const std::uint64_t bit = std::uint64_t{1} << steps;
      const std::uint64_t taken = finds & bit;
      finds ^= taken;
      other_finds ^= bit ^ taken;
      shoot(site + steps * offset, word + steps * per_sweep_step_, line.rays[taken == 0 ? 1 : 0],
            queue);
    }
    if (cuts_corners() || swept == fence - 1) {
      const int steps = std::countr_zero(stops);
      const Site end = site + steps * offset;
      if (holds(table_.legal[neighbours_[end - offset]], direction)) {
        arrive(end, word + steps * per_sweep_step_ + direction, queue);
      }
    }
  }

  /// Follows a ray that is known to find a jump point.
  void shoot(Site from, std::uint64_t word, Direction ray, BucketQueue<Site>& queue) {
    const JumpPlanes::Line& line = planes_.line(ray);
    const std::int64_t first = line.heading.position(from) + 1;
    constexpr std::uint64_t fence = std::uint64_t{1} << window;
    unsigned steps = std::countr_zero(line.stops.window(first) | fence) + 1;
    if (steps > window) [[unlikely]] {
      steps += std::countr_zero(line.stops.window(first + window) | fence);
    }
    arrive(from + steps * line.heading.offset(), word + steps * per_ray_step_ + ray, queue);
  }

  void arrive(Site site, std::uint64_t word, BucketQueue<Site>& queue) {
    if ((word | jump_word::low_mask) < nodes_[site]) {
      nodes_.set(site, word);
      __builtin_prefetch(neighbours_ + site);
      queue.push(jump_word::cost(word) + estimate(site), site);
    }
  }

  JumpSearch& search_;
  SearchTree& tree_;
  const NodeWords::Access nodes_;
  const Lattice lattice_;
  const JumpPlanes& planes_;
  const MoveTable& table_;
  const DirectionSet* const neighbours_;
  const StepRule rule_;
  const int reach_shift_;
  const std::int32_t longest_approach_;
  const Cell target_;
  const OpenGround ground_;
  /// What a step adds to a word: its cost, and one to its count.
  const std::uint64_t per_sweep_step_;
  const std::uint64_t per_ray_step_;
  Cost best_;
  std::uint64_t highest_ = 0;
  /// The word of the site being visited.
  std::uint64_t word_ = 0;
};

void JumpSearch::begin(const CompiledGrid& grid, std::span<const Site> origins, Site target,
                       SearchMemory& memory) {
  const Lattice& lattice = grid.lattice();
  target_ = lattice.coordinates_of(target);
  step_ = jump_steps(grid.movement().metric);
  ground_ = OpenGround::of(grid.rule(), step_);
  best_ = cost_limit;
  longest_approach_ = 0;
  for_each_direction(grid.jump_planes().rays(), [&](Direction ray) {
    const JumpPlanes::Line& line = grid.jump_planes().line(ray);
    const std::uint64_t before = line.stops.word_at(line.heading.position(target) - 64);
    const std::int32_t longest = before == 0 ? max_grid_side : std::countl_zero(before) + 1;
    longest_approach_ = std::max(longest_approach_, longest);
  });

  const auto key_of = [&](Site origin) {
    const Cell from = lattice.coordinates_of(origin);
    return ground_.cost(target_.x - from.x, target_.y - from.y);
  };
  Cost lowest_key = cost_limit;
  for (const Site origin : origins) {
    lowest_key = std::min(lowest_key, key_of(origin));
  }
  memory.buckets.reset(std::max(0, static_cast<int>(std::bit_width(step_[0])) - 2), lowest_key);
  memory.tree.words.begin(lattice.size());
  for (const Site origin : origins) {
    memory.tree.words.access().set(origin, 0);
    memory.buckets.push(key_of(origin), origin);
  }
}

template <bool IsDefaultRule>
[[gnu::noinline, gnu::flatten]] Status JumpSearch::run_as(const CompiledGrid& grid,
                                                          SearchMemory& memory, Slice slice) {
  Space<IsDefaultRule> space(*this, grid, memory.tree);
  return run_slice(space, memory.buckets, slice);
}

Status JumpSearch::run(const CompiledGrid& grid, SearchMemory& memory, Slice slice) {
  const Status status = grid.rule() == StepRule::no_corner_cutting
                            ? run_as<true>(grid, memory, slice)
                            : run_as<false>(grid, memory, slice);
  return status == Status::unreachable && best_ != cost_limit ? Status::ok : status;
}

void JumpSearch::trace(const CompiledGrid& grid, SearchMemory& memory, Route& route) const {
  const bool has_diagonals = grid.rule() != StepRule::never;
  const NodeWords::Access nodes = memory.tree.words.access();
  route.clear();
  Cell here = target_;
  route.turns.push_back(here);
  const auto go_back = [&](Direction direction, std::int32_t steps) {
    if (steps > 0) {
      here = {here.x - direction_steps[direction].x * steps,
              here.y - direction_steps[direction].y * steps};
      route.turns.push_back(here);
    }
  };
  const Cell last = grid.lattice().coordinates_of(last_);
  const Approach way = approach({target_.x - last.x, target_.y - last.y}, has_diagonals);
  go_back(way.ray, way.ray_steps);
  go_back(way.sweep, way.sweep_steps);
  for (std::uint64_t word = nodes[last_]; !jump_word::is_origin(word);
       word = nodes[grid.lattice().site_at(here)]) {
    go_back(jump_word::arrival(word), jump_word::ray_steps(word));
    go_back(jump_word::sweep(word) + (has_diagonals ? 4 : 0), jump_word::sweep_steps(word));
  }
}

}  // namespace cairnway
