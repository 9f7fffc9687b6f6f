#include "motion/crowd/throng.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <utility>

#include "motion/crowd/berths.hpp"

namespace cairnway::crowds {
namespace {

/// Workers take this many walkers at a time.
constexpr std::size_t walkers_per_turn = 4 * block_size;
/// Fewer than this are not worth waking a thread for.
constexpr std::size_t fewest_for_a_worker = 128;

}  // namespace

Throng::Throng(const Quantiser& quantiser, const Manners& manners)
    : quantiser_(quantiser),
      manners_(manners),
      rules_{.horizon = static_cast<float>(manners.horizon),
             .quantum = static_cast<float>(quantiser.quantum()),
             .avoided = manners.neighbours,
             .tracked = std::max(manners.neighbours, fewest_tracked),
             .has_floors = quantiser.has_floors()},
      workers_(1) {}

void Throng::take_census() {
  quickest_pace_ = 0;
  rules_.has_priorities = false;
  double narrowest = endless;
  double widest = 0;
  for (const Walker& walker : walkers_) {
    narrowest = std::min(narrowest, walker.radius);
    widest = std::max(widest, walker.radius);
    rules_.has_priorities |= walker.priority != walkers_.front().priority;
    if (walker.order != Order::be_obstacle) {
      quickest_pace_ = std::max(quickest_pace_, walker.speed / walker.radius);
    }
    if (walker.gathering != nullptr) {
      walker.gathering->at_rest = 0;
      walker.gathering->squared_radius = 0;
    }
  }
  rules_.has_priorities |= widest > giant_in_radii * narrowest;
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
  marks_.resize(walkers_.size());
  for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
    bodies_[slot].disc.radius = static_cast<float>(walkers_[slot].radius);
  }
  grid_.fit(bodies_, quantiser_.map(), quantiser_.quantum());
  std::vector<std::uint32_t> newcomers;
  for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
    publish(slot, bodies_[slot]);
    if (walkers_[slot].entry != Entry::placed) {
      // Looking for room is dear, so the crammed wait their turn.
      if (walkers_[slot].entry != Entry::crammed || seeks_room_) {
        newcomers.push_back(slot);
      }
      marks_[slot] = grid_.hidden_mark();
    }
  }
  if (!newcomers.empty()) {
    grid_.sort(marks_);
    Worker& worker = workers_.front();
    give_berths(walkers_, newcomers,
                {bodies_, grid_, quantiser_, worker.candidates, worker.scratch});
    for (const std::uint32_t slot : newcomers) {
      publish(slot, bodies_[slot]);
      if (walkers_[slot].entry == Entry::crammed) {
        marks_[slot] = grid_.hidden_mark();
      }
    }
  }
  is_published_ = true;
  seeks_room_ = false;
}

double Throng::quickest_pace() {
  if (!is_published_) {
    take_census();
  }
  return quickest_pace_;
}

void Throng::step_share(Share& share, Worker& worker) {
  const std::span<const std::uint32_t> order = grid_.order().first(share.end);
  const auto block_at = [&](std::size_t first) {
    first = std::min(first, order.size());
    return order.subspan(first, std::min(block_size, order.size() - first));
  };
  const auto take_turn = [&] {
    return share.next.fetch_add(walkers_per_turn, std::memory_order_relaxed);
  };
  for (std::size_t first = take_turn(); first < order.size(); first = take_turn()) {
    const std::size_t end = std::min(order.size(), first + walkers_per_turn);
    for (; first < end; first += block_size) {
      for (const std::uint32_t slot : block_at(first + block_size)) {
        hwy::Prefetch(&walkers_[slot].place);
        hwy::Prefetch(&walkers_[slot].ground);
        hwy::Prefetch(&walkers_[slot].velocity);
        hwy::Prefetch(&walkers_[slot].falls_short);
        hwy::Prefetch(&marks_[slot]);
        hwy::Prefetch(&bodies_[slot]);
        hwy::Prefetch(&next_bodies_[slot]);
      }
      step_block(block_at(first), worker);
    }
  }
}

void Throng::step(double dt, const Job& job) {
  in_need_.clear();
  if (walkers_.empty()) {
    return;
  }
  take_in_changes();
  dt_ = dt;
  steps_per_time_ = 1 / dt;
  rules_.dt = static_cast<float>(dt);
  grid_.sort(marks_);
  const std::size_t moving = grid_.visible_count();
  workers_.resize(std::max<std::size_t>(workers_.size(), job.worker_count()));
  const std::size_t count =
      std::clamp<std::size_t>(moving / fewest_for_a_worker, 1, job.worker_count());
  if (shares_.size() != count) {
    shares_ = std::vector<Share>(count);
  }
  // Blocks begin at the same walkers however many shares there are.
  const std::size_t share_size = (moving / count / block_size + 1) * block_size;
  for (std::size_t index = 0; index < count; ++index) {
    shares_[index].next.store(index * share_size, std::memory_order_relaxed);
    shares_[index].end = std::min(moving, (index + 1) * share_size);
  }
  // A step that stopped half-way could not be resumed, so it is not cancelled.
  const Job uncancelled{job.executor};
  uncancelled.for_each("", count, [&](std::size_t /*task*/, unsigned worker) {
    for (std::size_t index = 0; index < count; ++index) {
      step_share(shares_[(worker + index) % count], workers_[worker]);
    }
  });
  bodies_.swap(next_bodies_);
  gather_reports();
  clear_ways();
  ++tick_;
}

void Throng::clear_ways() {
  Worker& first = workers_.front();
  for (Worker& worker : std::span(workers_).subspan(1)) {
    first.leaders.insert(first.leaders.end(), worker.leaders.begin(), worker.leaders.end());
    worker.leaders.clear();
  }
  if (!first.leaders.empty()) {
    marshal_.direct({walkers_, grid_, quantiser_, first.candidates, first.scratch, tick_},
                    first.leaders);
    first.leaders.clear();
  }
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
  grid_.sort(marks_);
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
  seeks_room_ = true;
}

}  // namespace cairnway::crowds
