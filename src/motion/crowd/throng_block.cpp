#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "cairnway/motion/steering.hpp"
#include "motion/crowd/navigation.hpp"
#include "motion/crowd/settling.hpp"
#include "motion/crowd/stalling.hpp"
#include "motion/crowd/throng.hpp"

// What is done for each agent before and after its block's avoidance.

namespace cairnway::crowds {
namespace {

/// Unless it is set, an agent's sight is what two like it close in a horizon, up to this.
constexpr float longest_sight_in_radii = 16;
/// Walls are looked for this much beyond a stride, so that the next few steps need not look.
constexpr double wall_lookahead_in_radii = 4;
constexpr std::uint64_t steps_between_looks_round = 8;

void fence_in(Walker& walker, double stride, Fence& fence, GroundScratch& scratch) {
  if (walker.clearance > stride || stride == 0) {
    fence.clear(stride);
    return;
  }
  const double radius = walker.ground->wall_distance(walker.radius);
  const double range = stride + (walker.touches_wall ? 0 : wall_lookahead_in_radii * walker.radius);
  const double gap = fence.build(walker.ground->walls_near(walker.place, radius + range, scratch),
                                 walker.place.at, radius, stride);
  walker.clearance = static_cast<float>(0.999 * std::min(gap, range));
}

/// Others may want the same way at a wall, before a turn, and near a goal that they share.
bool may_queue(const Walker& walker) {
  const double near_goal = 12 * walker.radius;
  return walker.touches_wall || !walker.is_on_last_leg ||
         (squared_distance(walker.place.at, walker.target) < near_goal * near_goal &&
          walker.gathering != nullptr && walker.gathering->members > 1);
}

void write_walls(const Fence& fence, std::size_t lane, Block& block) {
  for (; block.wall_count < fence.lines().size(); ++block.wall_count) {
    block.walls[block.wall_count] = {};
  }
  Block::Wall* wall = block.walls.data();
  for (const Fence::Line& line : fence.lines()) {
    wall->x[lane] = static_cast<float>(line.towards.x);
    wall->y[lane] = static_cast<float>(line.towards.y);
    wall->gap[lane] = static_cast<float>(std::max(line.gap, 0.0));
    ++wall;
  }
}

void advance_glide(Walker& walker, double dt) {
  const Point move = steering::limited(walker.glide, walker.glide_speed * dt);
  walker.is_gliding = move != walker.glide;
  walker.glide = walker.glide - move;
}

}  // namespace

void Throng::publish(std::uint32_t slot, Body& body) {
  const Walker& walker = walkers_[slot];
  body.disc = quantiser_.disc_at({walker.place.at, walker.height}, walker.radius);
  body.motion = {walker.intent, walker.velocity};
  const bool idles = std::abs(walker.heading.x) + std::abs(walker.heading.y) == 0;
  body.claim = {walker.heading, idles ? rank_of_idlers : walker.rank, walker.impatience};
  body.standing = {walker.priority, walker.shove, walker.rest};
  marks_[slot] = grid_.mark_of(body.disc);
}

void Throng::prepare_lane(Walker& walker, std::size_t lane, Worker& worker) const {
  const bool is_fixed = walker.is_fixed();
  Fence& fence = worker.fences[lane];
  fence_in(walker, is_fixed ? 0 : walker.speed * dt_, fence, worker.scratch);
  walker.touches_wall = !fence.lines().empty();
  const Vector wish =
      is_fixed
          ? Vector()
          : Vector::of(unless_on_detour(walker, navigate(walker, dt_, tick_, worker.scratch), dt_));

  Block& block = worker.block;
  write_walls(fence, lane, block);
  const auto radius = static_cast<float>(walker.radius);
  const auto stride = static_cast<float>(fence.stride());
  block.wish_x[lane] = wish.x;
  block.wish_y[lane] = wish.y;
  block.heading_x[lane] = walker.heading.x;
  block.heading_y[lane] = walker.heading.y;
  // Settling may ask about its gathering, once the block has been moved.
  hwy::Prefetch(walker.gathering);
  block.confinement[lane] = may_queue(walker) ? 1 : 0;
  block.speed[lane] = walker.speed;
  block.acceleration[lane] = walker.acceleration;
  block.stride[lane] = stride;
  const float sight = manners_.sight > 0 ? static_cast<float>(manners_.sight)
                                         : std::min(2 * walker.speed * rules_.horizon,
                                                    longest_sight_in_radii * radius);
  // Its neighbours of a step ago are still about as near, so there is no need to look farther.
  const float enough = walker.farthest_gap + 2 * stride;
  block.sight[lane] =
      std::max(std::min(sight, enough), 2.1F * (stride + most_share_shift * radius));
}

void Throng::move_lane(Walker& walker, std::size_t lane, Worker& worker) const {
  const Block& block = worker.block;
  if (walker.order == Order::be_obstacle) {
    walker.place.at = walker.place.at + walker.ordered_velocity * dt_;
    return;
  }
  if (walker.is_gliding) {
    advance_glide(walker, dt_);
    return;
  }
  Point move = {block.move_x[lane], block.move_y[lane]};
  if (const float length = block.move_length[lane]; length > 0) {
    move = walker.touches_wall ? worker.fences[lane].confine(move) : move;
    const Point to = walker.place.at + move;
    if (walker.place.polygon != no_id) {
      walker.place = walker.ground->moved(walker.place, to, worker.scratch);
    } else {
      walker.place.at = to;
    }
    if (quantiser_.has_floors()) {
      walker.height = static_cast<float>(walker.ground->height_at(walker.place));
    }
    walker.clearance -= 1.002F * length;
  }
  walker.velocity = Vector::of(move * steps_per_time_);
  walker.intent = {block.intent_x[lane], block.intent_y[lane]};
  walker.shove = block.shove[lane];
  walker.farthest_gap = block.farthest_gap[lane];
  walker.impatience = block.impatience[lane];
}

void Throng::settle_lane(std::uint32_t slot, std::size_t lane, Worker& worker) {
  Walker& walker = walkers_[slot];
  if (walker.seniority != 0) {
    worker.leaders.push_back(slot);
  }
  if (walker.guide == Guide::none || walker.is_fixed()) {
    return;
  }
  const bool was_at_rest = walker.rest != Rest::none;
  const Company company = {.walkers = walkers_,
                           .bodies = bodies_,
                           .candidates = worker.candidates.slots(),
                           .own_slot = slot,
                           .nearest_gap = worker.block.nearest_gap[lane],
                           .quantum = quantiser_.quantum(),
                           .may_look_round = (tick_ + walker.id) % steps_between_looks_round == 0};
  settle(walker, company, dt_);
  if (tick_ % steps_between_checks == 0) {
    check_progress(walker, company, dt_, tick_, worker.scratch);
  }
  if (was_at_rest != (walker.rest != Rest::none)) {
    worker.rest_changed.push_back(slot);
  }
  if (walker.is_lost || walker.is_at_link) {
    worker.in_need.push_back(slot);
  }
}

void Throng::step_block(std::span<const std::uint32_t> slots, Worker& worker) {
  Block& block = worker.block;
  block.count = slots.size();
  block.wall_count = 0;
  block.slots.fill(static_cast<std::int32_t>(slots.front()));
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    block.slots[lane] = static_cast<std::int32_t>(slots[lane]);
    prepare_lane(walkers_[slots[lane]], lane, worker);
  }
  grid_.collect(bodies_, slots, block.sight.data(), worker.candidates);
  // Some were last written by another core, and asking for all at once overlaps the waits.
  for (const std::uint32_t slot : worker.candidates.slots()) {
    hwy::Prefetch(&bodies_[slot]);
  }
  avoid({rules_, bodies_, worker.candidates.slots()}, block);
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    move_lane(walkers_[slots[lane]], lane, worker);
  }
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    settle_lane(slots[lane], lane, worker);
    publish(slots[lane], next_bodies_[slots[lane]]);
  }
}

}  // namespace cairnway::crowds
