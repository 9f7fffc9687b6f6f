#pragma once

#include <deque>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "engine/crowd/venue.hpp"
#include "motion/crowd/throng.hpp"

namespace cairnway {
namespace crowds {

/// The least and the most that a radius, speed, acceleration, horizon or time step can be.
inline constexpr double least_quantity = 1e-6;
inline constexpr double most_quantity = 1e6;

/// Refuses a quantity that is outside those.
Result<> check_quantity(std::string_view name, double value);
Result<> check_options(const CrowdOptions& options);

AgentState state_of(const Walker& walker);
/// Where the walker stands for a goal, which may be too near to a wall for it.
Spot target_for(const Walker& walker, Spot goal, GroundScratch& scratch);

/// A gathering and the place that it is at.
struct Destination : Gathering {
  Spot goal;
  std::size_t kind = 0;
  /// It is in the queue for a flow field.
  bool awaits_flow = false;
};

}  // namespace crowds

struct Crowd::State {
  using Walker = crowds::Walker;
  using Destination = crowds::Destination;
  /// An agent's id and its slot among the walkers, which is `no_id` once it has been removed.
  struct Listing {
    AgentId id = 0;
    std::uint32_t slot = 0;
  };

  State(std::unique_ptr<crowds::Venue> place, const CrowdOptions& settings);

  // The roll of agents: crowd_state.cpp.
  Result<> check_radius(double radius) const;
  /// The number of a kind, whose country is made if it is new.
  Result<std::size_t> number_of(const crowds::Kind& kind);
  std::size_t kind_of(const Walker& walker) const;
  crowds::Country& country_of(const Walker& walker) const { return *countries[kind_of(walker)]; }
  Result<AgentId> enrol(Walker walker);
  void strike_off(Walker& walker);
  /// Null if there is none with that id.
  Walker* find(AgentId id);
  /// Brings the roll up to date after the walkers have been reordered.
  void list_slots();
  void join(Walker& walker, Spot goal);
  void leave_gathering(Walker& walker);
  Agent describe(const Walker& walker) const;

  // Planning and stepping: planning.cpp.
  /// Takes in the map's edits, which make every plan doubtful.
  Result<> catch_up();
  void ask_for_plan(Walker& walker, bool is_urgent);
  void plan_within_budget(const Job& job);
  void serve_next(std::uint64_t budget);
  void advance_errand(std::uint64_t budget, const Job& job);
  /// For an agent that has new orders, or has been moved or removed.
  void drop_errand_of(const Walker& walker);
  void advance_floods(std::uint64_t budget);
  bool join_flow(Walker& walker, Spot target, std::uint64_t budget);
  void aim_at(Walker& walker, Point target);
  void step_once(double dt, const Job& job);

  std::unique_ptr<crowds::Venue> venue;
  CrowdOptions options;
  /// The revision that the countries and plans are for; nothing if they are for another map.
  std::optional<std::uint64_t> revision;
  std::vector<crowds::Kind> kinds;
  std::vector<std::unique_ptr<crowds::Country>> countries;
  std::map<std::tuple<std::size_t, double, double, double>, Destination> destinations;
  crowds::Throng throng;

  /// In the order of the ids.
  std::vector<Listing> roll;
  AgentId next_id = 0;

  /// Agents with no usable plan are served before those whose plan may only be out of date.
  std::deque<AgentId> urgent;
  std::deque<AgentId> routine;
  /// The search that is under way, and how many edits have cut short since one was finished.
  std::optional<crowds::Errand> errand;
  std::uint32_t setbacks = 0;
  /// The destinations that wait for flow fields, and the first one's if it has been begun.
  std::deque<Destination*> flood_queue;
  std::unique_ptr<crowds::Flood> flood;
  /// What earlier steps have overdrawn.
  std::uint64_t debt = 0;
  CrowdSummary work;

  crowds::Plan plan;
  crowds::GroundScratch scratch;
};

}  // namespace cairnway
