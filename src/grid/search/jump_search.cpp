#include "grid/search/jump_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>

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
  constexpr std::array<StepCost, 3> by_metric = {{{33461, 47321}, {10, 14}, {1, 1}}};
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

class JumpSearch::Space {
 public:
  Space(JumpSearch& search, const CompiledGrid& grid, SearchTree& tree)
      : search_(search),
        tree_(tree),
        nodes_(tree.words.access()),
        lattice_(grid.lattice()),
        planes_(grid.jump_planes()),
        table_(grid.table()),
        offsets_(grid.offsets()),
        neighbours_(grid.neighbours()),
        sweeps_(planes_.sweeps()),
        has_diagonals_(grid.rule() != StepRule::never),
        cuts_corners_(has_diagonals_ && grid.rule() != StepRule::no_corner_cutting),
        reach_(search.reach_),
        ground_(search.ground_),
        sweep_cost_(search.step_[has_diagonals_ ? 1 : 0]),
        best_(search.best_) {}

  ~Space() {
    search_.best_ = best_;
    const Cost highest = highest_ + sweep_cost_ * 3 * window;
    tree_.words.note_highest(highest << jump_word::cost_shift | jump_word::low_mask);
  }

  Visit visit(Keyed<Site> entry) {
    word_ = nodes_[entry.node];
    if ((word_ & jump_word::closed) != 0) {
      return Visit::skip;
    }
    const Cell here = lattice_.coordinates_of(entry.node);
    to_target_ = {search_.target_.x - here.x, search_.target_.y - here.y};
    if (best_ != cost_limit && promise() >= best_) [[unlikely]] {
      return entry.key >= best_ ? Visit::finish : Visit::skip;
    }
    return Visit::expand;
  }

  void expand(Keyed<Site> entry, BucketQueue<Site>& queue) {
    const Site site = entry.node;
    nodes_.set(site, word_ | jump_word::closed);
    highest_ = std::max(highest_, jump_word::cost(word_));
    if (reaches_target(site)) [[unlikely]] {
      best_ = promise();
      search_.last_ = site;
      return;
    }
    unsigned wanted = table_.onward[jump_word::arrival(word_)][neighbours_[site]];
    if (jump_word::is_origin(word_)) [[unlikely]] {
      wanted = sweeps_ | planes_.rays();
    }
    const unsigned sweeps = wanted & sweeps_;
    unsigned rays = wanted & ~sweeps_;
    for_each_direction(sweeps, [&](Direction direction) { sweep(site, direction, rays, queue); });
    for_each_direction(rays, [&](Direction ray) {
      if (planes_.finds(ray, site)) {
        shoot(site, east, 0, ray, queue);
      }
    });
  }

 private:
  /// The least that a path through the site being visited can cost.
  Cost promise() const { return jump_word::cost(word_) + ground_.cost(to_target_.x, to_target_.y); }

  /// Whether one sweep and one ray lead to the target, past no other jump point.
  bool reaches_target(Site site) const {
    const Approach way = approach(to_target_, has_diagonals_);
    if (std::max(way.sweep_steps - reach_, way.ray_steps - search_.approaches_[way.ray]) > 0) {
      return false;
    }
    const auto is_free = [&](Site from, Direction direction, std::int32_t steps) {
      const JumpPlanes::Line& line = planes_.line(direction);
      const std::int64_t first = line.heading.position(from) + 1;
      return line.stops.find_next(first, first + steps, true) >= first + steps;
    };
    return is_free(site, way.sweep, way.sweep_steps) &&
           is_free(site + way.sweep_steps * offsets_[way.sweep], way.ray, way.ray_steps - 1);
  }

  /// Shoots the rays of one sweep. Those from its first site are taken out of `rays`, if there.
  void sweep(Site site, Direction direction, unsigned& rays, BucketQueue<Site>& queue) {
    const JumpPlanes::Line& line = planes_.line(direction);
    const std::int64_t position = line.heading.position(site);
    const std::uint64_t stops = line.stops.window(position + 1) | std::uint64_t{1} << (reach_ - 1);
    const std::uint64_t swept = stops ^ (stops - 1);
    for (std::size_t side = 0; side < 2; ++side) {
      const Direction ray = line.rays[side];
      std::uint64_t finds = line.finds[side].window(position) & swept;
      finds &= ~std::uint64_t{1} | (rays >> ray);
      rays &= ~(1U << ray);
      for (; finds != 0; finds &= finds - 1) {
        shoot(site, direction, std::countr_zero(finds), ray, queue);
      }
    }
    const int steps = std::countr_zero(stops) + 1;
    if (cuts_corners_ || steps == reach_) {
      const Site before = site + (steps - 1) * offsets_[direction];
      if (holds(table_.legal[neighbours_[before]], direction)) {
        arrive(before + offsets_[direction], direction, steps, direction, 0, queue);
      }
    }
  }

  /// Follows a ray that is known to find a jump point.
  void shoot(Site site, Direction sweep, int sweep_steps, Direction ray, BucketQueue<Site>& queue) {
    const JumpPlanes::Line& line = planes_.line(ray);
    const Site from = site + sweep_steps * offsets_[sweep];
    const std::int64_t first = line.heading.position(from) + 1;
    constexpr std::uint64_t fence = std::uint64_t{1} << window;
    int steps = std::countr_zero(line.stops.window(first) | fence) + 1;
    if (steps > window) [[unlikely]] {
      steps += std::countr_zero(line.stops.window(first + window) | fence);
    }
    arrive(from + steps * offsets_[ray], sweep, sweep_steps, ray, steps, queue);
  }

  void arrive(Site site, Direction sweep, int sweep_steps, Direction arrival, int ray_steps,
              BucketQueue<Site>& queue) {
    const Cost cost =
        jump_word::cost(word_) + sweep_steps * sweep_cost_ + ray_steps * ground_.straight;
    if ((cost << jump_word::cost_shift | jump_word::low_mask) >= nodes_[site]) {
      return;
    }
    nodes_.set(site, cost << jump_word::cost_shift | ray_steps << jump_word::ray_steps_shift |
                         sweep_steps << jump_word::sweep_steps_shift |
                         (sweep & 3) << jump_word::sweep_shift | arrival);
    const Cell there = lattice_.coordinates_of(site);
    queue.push(cost + ground_.cost(search_.target_.x - there.x, search_.target_.y - there.y), site);
  }

  JumpSearch& search_;
  SearchTree& tree_;
  const NodeWords::Access nodes_;
  const Lattice lattice_;
  const JumpPlanes& planes_;
  const MoveTable& table_;
  const SiteOffsets& offsets_;
  const DirectionSet* const neighbours_;
  const unsigned sweeps_;
  const bool has_diagonals_;
  const bool cuts_corners_;
  const int reach_;
  const OpenGround ground_;
  const Cost sweep_cost_;
  Cost best_;
  Cost highest_ = 0;
  /// The word of the site being visited, and where the target lies from it.
  std::uint64_t word_ = 0;
  Cell to_target_;
};

void JumpSearch::begin(const CompiledGrid& grid, std::span<const Site> origins, Site target,
                       SearchMemory& memory) {
  const Lattice& lattice = grid.lattice();
  target_ = lattice.coordinates_of(target);
  step_ = jump_steps(grid.movement().metric);
  ground_ = OpenGround::of(grid.rule(), step_);
  best_ = cost_limit;
  for_each_direction(grid.jump_planes().rays(), [&](Direction ray) {
    const JumpPlanes::Line& line = grid.jump_planes().line(ray);
    const std::uint64_t before = line.stops.word_at(line.heading.position(target) - 64);
    approaches_[ray] =
        before == 0 ? std::numeric_limits<std::int32_t>::max() : std::countl_zero(before) + 1;
  });

  const auto key_of = [&](Site origin) {
    const Cell from = lattice.coordinates_of(origin);
    return ground_.cost(target_.x - from.x, target_.y - from.y);
  };
  Cost lowest_key = cost_limit;
  for (const Site origin : origins) {
    lowest_key = std::min(lowest_key, key_of(origin));
  }
  // Short sweeps keep the search for a near target small, however open the map is.
  reach_ = static_cast<int>(std::clamp<Cost>(lowest_key / step_[0] * 2, 16, window));
  memory.buckets.reset(std::max(0, static_cast<int>(std::bit_width(step_[0])) - 2), lowest_key);
  memory.tree.words.begin(lattice.size());
  for (const Site origin : origins) {
    memory.tree.words.access().set(origin, 0);
    memory.buckets.push(key_of(origin), origin);
  }
}

[[gnu::flatten]] Status JumpSearch::run(const CompiledGrid& grid, SearchMemory& memory,
                                        Slice slice) {
  Status status = Status::error;
  {
    Space space(*this, grid, memory.tree);
    status = run_slice(space, memory.buckets, slice);
  }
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
