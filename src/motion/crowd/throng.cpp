#include "motion/crowd/throng.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <utility>

#include "motion/crowd/berths.hpp"

namespace cairnway::crowds {
namespace {

constexpr double last_quantum = 0x1p30 - 1;
/// Whoever is going nowhere ranks below everybody who is.
constexpr float rank_of_idlers = -2;
constexpr float announced_intent = 0.5F;

}  // namespace

// The map lies in the middle third of the range, which leaves room for obstacles beyond its edge.
Quantiser::Quantiser(const Box& bounds, double headroom) : headroom_(headroom) {
  const double side = std::max(bounds.size().x, bounds.size().y);
  corner_ = bounds.low - Point{side, side};
  quantum_ = static_cast<float>(3 * side / last_quantum);
  quanta_per_unit_ = 1 / quantum_;
}

Body::Disc Quantiser::disc_at(Spot spot, double radius) const {
  const Point quanta = (spot.at - corner_) * quanta_per_unit_;
  return {static_cast<std::int32_t>(std::clamp(quanta.x, 0.0, last_quantum)),
          static_cast<std::int32_t>(std::clamp(quanta.y, 0.0, last_quantum)),
          static_cast<float>(radius),
          has_floors() ? static_cast<float>(spot.height / headroom_) : 0};
}

Throng::Throng(const Quantiser& quantiser, const Manners& manners)
    : quantiser_(quantiser),
      manners_(manners),
      rules_{.horizon = static_cast<float>(manners.horizon),
             .quantum = static_cast<float>(quantiser.quantum()),
             .avoided = manners.neighbours,
             .tracked = std::max(manners.neighbours, fewest_tracked)},
      workers_(1) {}

void Throng::publish(std::uint32_t slot, Body& body) {
  const Walker& walker = walkers_[slot];
  body.disc = quantiser_.disc_at({walker.place.at, walker.height}, walker.radius);
  // An agent that is held up announces more than it achieves, which is what makes others give way.
  const float weight = walker.shove > 0 ? 1 : announced_intent;
  const Vector velocity = walker.velocity;
  body.motion = {{velocity.x + (walker.intent.x - velocity.x) * weight,
                  velocity.y + (walker.intent.y - velocity.y) * weight},
                 velocity};
  const bool idles = walker.heading.x == 0 && walker.heading.y == 0;
  body.claim = {walker.heading, idles ? rank_of_idlers : walker.rank, walker.priority};
  body.mood = {walker.impatience, walker.shove, walker.veer, walker.rest};
  cells_[slot] = grid_.cell_of(body.disc);
}

void Throng::take_census() {
  quickest_pace_ = 0;
  for (const Walker& walker : walkers_) {
    if (walker.order != Order::be_obstacle) {
      quickest_pace_ = std::max(quickest_pace_, walker.speed / walker.radius);
    }
    if (walker.gathering != nullptr) {
      walker.gathering->at_rest = 0;
      walker.gathering->squared_radius = 0;
    }
  }
  for (const Walker& walker : walkers_) {
    if (Gathering* const group = walker.gathering) {
      group->at_rest += walker.rest != Rest::none ? 1 : 0;
      // Sums of single-precision terms are all but exact, so the walkers' order does not show.
      group->squared_radius += static_cast<float>(walker.radius * walker.radius / group->members);
    }
  }
}

void Throng::take_in_changes() {
  if (is_published_ || walkers_.empty()) {
    return;
  }
  take_census();
  bodies_.resize(walkers_.size());
  next_bodies_.resize(walkers_.size());
  cells_.resize(walkers_.size());
  for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
    bodies_[slot].disc.radius = static_cast<float>(walkers_[slot].radius);
  }
  grid_.fit(bodies_, quantiser_.quantum());
  std::vector<std::uint32_t> newcomers;
  for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
    publish(slot, bodies_[slot]);
    if (walkers_[slot].entry != Entry::placed) {
      newcomers.push_back(slot);
      cells_[slot] = grid_.hidden_cell();
    }
  }
  if (!newcomers.empty()) {
    grid_.sort(cells_);
    Worker& worker = workers_.front();
    give_berths(walkers_, newcomers,
                {bodies_, grid_, quantiser_, worker.candidates, worker.scratch});
    for (const std::uint32_t slot : newcomers) {
      publish(slot, bodies_[slot]);
    }
  }
  is_published_ = true;
}

double Throng::quickest_pace() {
  if (!is_published_) {
    take_census();
  }
  return quickest_pace_;
}

void Throng::step(double dt, const Job& job) {
  constexpr std::size_t walkers_per_task = 16 * block_size;
  in_need_.clear();
  if (walkers_.empty()) {
    return;
  }
  take_in_changes();
  dt_ = dt;
  rules_.dt = static_cast<float>(dt);
  grid_.sort(cells_);
  workers_.resize(std::max<std::size_t>(workers_.size(), job.worker_count()));
  const std::span<const std::uint32_t> order = grid_.order();
  const auto block_at = [&](std::size_t first) {
    first = std::min(first, order.size());
    return order.subspan(first, std::min(block_size, order.size() - first));
  };
  const auto run_task = [&](std::size_t task, unsigned worker) {
    const std::size_t end = std::min(order.size(), (task + 1) * walkers_per_task);
    for (std::size_t first = task * walkers_per_task; first < end; first += block_size) {
      for (const std::uint32_t slot : block_at(first + block_size)) {
        hwy::Prefetch(&walkers_[slot].place);
        hwy::Prefetch(&walkers_[slot].radius);
        hwy::Prefetch(&walkers_[slot].waited);
        hwy::Prefetch(&next_bodies_[slot]);
      }
      step_block(block_at(first), workers_[worker]);
    }
  };
  // A step that stopped half-way could not be resumed, so it is not cancelled.
  const Job uncancelled{job.executor};
  uncancelled.for_each("", (order.size() + walkers_per_task - 1) / walkers_per_task, run_task);
  bodies_.swap(next_bodies_);
  gather_reports();
  ++tick_;
}

void Throng::gather_reports() {
  for (Worker& worker : workers_) {
    for (const std::uint32_t slot : worker.rest_changed) {
      std::uint32_t& at_rest = walkers_[slot].gathering->at_rest;
      at_rest = walkers_[slot].rest != Rest::none ? at_rest + 1 : at_rest - 1;
    }
    in_need_.insert(in_need_.end(), worker.in_need.begin(), worker.in_need.end());
    worker.rest_changed.clear();
    worker.in_need.clear();
  }
  std::ranges::sort(in_need_);
}

void Throng::reorder() {
  if (walkers_.empty()) {
    return;
  }
  take_in_changes();
  grid_.sort(cells_);
  // Each cycle of the permutation is followed in place.
  std::vector<std::uint32_t> source(grid_.order().begin(), grid_.order().end());
  for (std::uint32_t start = 0; start < source.size(); ++start) {
    if (source[start] == start) {
      continue;
    }
    Walker first = std::move(walkers_[start]);
    std::uint32_t slot = start;
    while (source[slot] != start) {
      walkers_[slot] = std::move(walkers_[source[slot]]);
      slot = std::exchange(source[slot], slot);
    }
    walkers_[slot] = std::move(first);
    source[slot] = slot;
  }
  changed();
}

}  // namespace cairnway::crowds
