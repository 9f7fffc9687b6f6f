#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/large_vector.hpp"
#include "motion/crowd/avoidance.hpp"
#include "motion/crowd/marshal.hpp"
#include "motion/crowd/neighbour_grid.hpp"
#include "motion/crowd/walker.hpp"
#include "motion/crowd/walls.hpp"

namespace cairnway::crowds {

/// How agents avoid each other.
struct Manners {
  double horizon = 0;
  std::size_t neighbours = 0;
  /// The widest gap across which they do; 0 leaves it to each agent's size and speed.
  double sight = 0;
};

/// Walkers that move together. Each step reads only what all of them were before it, so neither the
/// order in which they are moved nor the number of threads matters.
class Throng {
 public:
  Throng(const Quantiser& quantiser, const Manners& manners);

  /// Whoever adds or removes walkers, or changes their sizes, places or goals, calls `changed`.
  LargeVector<Walker>& walkers() { return walkers_; }
  const LargeVector<Walker>& walkers() const { return walkers_; }
  void changed() { is_published_ = false; }
  /// Gives newcomers their places. A step does this first.
  void take_in_changes();
  const Quantiser& quantiser() const { return quantiser_; }

  /// The number of steps so far.
  std::uint64_t tick() const { return tick_; }
  void set_tick(std::uint64_t tick) { tick_ = tick; }
  /// The most radii that any agent covers in a unit of time.
  double quickest_pace();

  /// Moves every walker. No agent should cover more than its radius in `dt`.
  void step(double dt, const Job& job);
  /// The slots of the walkers that the last step left lost or at a link, in rising order.
  std::span<const std::uint32_t> in_need() const { return in_need_; }
  /// Puts walkers that are near each other on the map near each other in memory, and looks for room
  /// for the crammed.
  void reorder();

 private:
  struct alignas(64) Worker {
    Block block{};
    std::array<Fence, block_size> fences;
    Candidates candidates;
    GroundScratch scratch;
    /// The slots of walkers that came to rest or left it, of those in need, and of leaders.
    std::vector<std::uint32_t> rest_changed;
    std::vector<std::uint32_t> in_need;
    std::vector<std::uint32_t> leaders;
  };

  /// The blocks that one worker begins with, so that it finds them in its cache at the next step.
  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  void take_census();
  void step_share(Share& share, Worker& worker);
  void publish(std::uint32_t slot, Body& body);
  void step_block(std::span<const std::uint32_t> slots, Worker& worker);
  void prepare_lane(Walker& walker, std::size_t lane, Worker& worker) const;
  void move_lane(Walker& walker, std::size_t lane, Worker& worker) const;
  void settle_lane(std::uint32_t slot, std::size_t lane, Worker& worker);
  void gather_reports();
  void clear_ways();

  Quantiser quantiser_;
  Manners manners_;
  AvoidanceRules rules_;
  double dt_ = 0;
  double steps_per_time_ = 0;
  std::uint64_t tick_ = 0;

  LargeVector<Walker> walkers_;
  bool is_published_ = false;
  bool seeks_room_ = false;
  double quickest_pace_ = 0;
  /// By slot: the bodies before and after the step, and the marks of the latest.
  LargeVector<Body> bodies_;
  LargeVector<Body> next_bodies_;
  std::vector<NeighbourGrid::Mark> marks_;
  NeighbourGrid grid_;
  std::vector<Worker> workers_;
  std::vector<Share> shares_;
  std::vector<std::uint32_t> in_need_;
  Marshal marshal_;
};

}  // namespace cairnway::crowds
