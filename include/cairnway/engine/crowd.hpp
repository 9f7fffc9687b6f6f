#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/grid/movement.hpp"
#include "cairnway/mesh/frame.hpp"

namespace cairnway {

class ByteReader;
class ByteWriter;
class GridMap;
class MeshMap;

/// Names an agent or a moving obstacle. Numbers count from 0 and are never used twice.
using AgentId = std::uint32_t;

/// The most agents and obstacles that a crowd holds at once.
inline constexpr std::size_t max_crowd_size = std::size_t{1} << 24;

/// What is the same for a whole crowd.
struct CrowdOptions {
  /// How far ahead agents avoid each other, in units of time.
  double horizon = 2;
  /// How many of its nearest neighbours an agent steers round, up to 32. It overlaps none anyway.
  std::uint32_t neighbours = 10;
  /// The widest gap across which it does. By default, what two like it close within the horizon, up
  /// to eight diameters.
  std::optional<double> sight;
  /// The nodes that planning may expand for each step. A longer search goes on at the next.
  std::uint64_t budget = 50'000;
  /// On a grid, this many agents with one goal share a flow field.
  std::uint32_t flow_field_from = 16;
};

/// One kind of agent. Lengths are in cells on a grid, and in the mesh's units on a mesh.
struct AgentOptions {
  /// By default 0.4, or 0.25 on a hexagonal or staggered grid, or what a 3D level was baked for.
  std::optional<double> radius;
  double speed = 1.5;  ///< Its top speed, in lengths for each unit of time.
  /// By default it reaches its speed in an eighth of a unit of time. It may brake harder than this
  /// so as not to hit something.
  std::optional<double> acceleration;
  /// An agent gives way to those with a higher priority.
  double priority = 0;
  /// Whether it brakes so as to stop on its goal (arrive), or runs at it (seek).
  bool slow_down = true;
  /// Overrides the multipliers that its routes are planned by; `wall` shuts a tile or an area.
  std::vector<TerrainCost> terrain;
  /// Whether a goal in a wall, or off a mesh, is taken for one that is `unreachable`. Otherwise it
  /// is an error.
  bool closest = false;
};

/// What an agent is doing.
enum class AgentState : std::uint8_t {
  idle,      ///< It has no goal, and steps aside for others.
  planning,  ///< It is waiting for its first route to a goal.
  moving,
  arrived,      ///< It is on its goal, or at rest beside those who got there first.
  unreachable,  ///< No route leads to its goal. It goes as near as it can, and waits for an edit.
  obstacle,
};

template <>
struct EnumNames<AgentState> {
  static constexpr std::string_view what = "state";
  static constexpr auto values = std::to_array<std::string_view>(
      {"idle", "planning", "moving", "arrived", "unreachable", "obstacle"});
};

/// An agent or a moving obstacle, as it is now.
struct Agent {
  AgentId id = 0;     ///< As `add` or `add_obstacle` returned it.
  Position position;  ///< Of its centre.
  /// Along x and y, or x and z on a 3D level. On a map in degrees it is in metres, east and north.
  Point velocity;
  double radius = 0;                    ///< With its default filled in.
  AgentState state = AgentState::idle;  ///< `obstacle` tells an obstacle from an agent.
};

/// How many agents there are in each state, and what planning has done so far.
struct CrowdSummary {
  /// Without the obstacles.
  std::size_t agents = 0;
  ///@{
  /// The agents that are in this state now. The rest are idle.
  std::size_t planning = 0;
  std::size_t moving = 0;
  std::size_t arrived = 0;
  std::size_t unreachable = 0;
  ///@}
  std::uint64_t paths = 0;        ///< Single routes searched for since the crowd was made.
  std::uint64_t flow_fields = 0;  ///< Shared fields built since then.
  std::uint64_t expanded = 0;     ///< The work of both, in the units of the budget.
};

/// Round agents that find their ways across a grid or a mesh, and round each other. The same
/// calls give the same positions, bit for bit, on any processor and number of threads. One thread
/// uses it at a time. The map must outlive it and stay where it is, and may be edited between
/// calls.
class Crowd {
 public:
  ///@{
  /// An empty crowd that borrows `map`. Fails if an option is out of range.
  static Result<Crowd> create(const GridMap& map, const CrowdOptions& options = {});
  static Result<Crowd> create(const MeshMap& map, const CrowdOptions& options = {});
  ///@}
  ///@{
  /// It can be moved, but not copied.
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ///@}
  ~Crowd();

  /// Adds an idle agent. If its centre is in a wall that is an error; if only its edge is, it is
  /// moved clear. Agents that overlap part within half a unit of time.
  Result<AgentId> add(Position start, const AgentOptions& options = {});
  /// Adds an agent with a goal, or nothing if either is wrong.
  Result<AgentId> add(Position start, Position goal, const AgentOptions& options);
  /// Adds a disc that keeps its velocity, through walls too, and gives way to nobody.
  Result<AgentId> add_obstacle(Position position, double radius, Point velocity = {});
  /// Takes out an agent or an obstacle. An unknown id is an error, here and in every other call.
  Result<> remove(AgentId id);

  /// Sends an agent to a goal by the cheapest route.
  Result<> set_goal(AgentId id, Position goal);
  /// Sends it through these points in straight lines. Nothing is planned.
  Result<> follow(AgentId id, std::span<const Position> path);
  /// Sets an obstacle's velocity, or the one that an agent keeps as well as it can.
  Result<> set_velocity(AgentId id, Point velocity);
  /// Makes an agent idle, or halts an obstacle.
  Result<> stop(AgentId id);
  /// Puts an agent or an obstacle somewhere else at once. An agent keeps its orders.
  Result<> place(AgentId id, Position position);
  /// Changes an agent's top speed, and its acceleration in proportion.
  Result<> set_speed(AgentId id, double speed);

  /// Plans within the budget and moves everybody. A `dt` in which an agent would cover more than
  /// 0.6 of its radius is taken in several parts.
  Result<> step(double dt, const Job& job = {});
  /// Refuses a `dt` that no crowd could take.
  static Result<> check_dt(double dt);

  /// The number of agents and obstacles.
  std::size_t size() const;
  /// A copy of how one agent or obstacle is now.
  Result<Agent> agent(AgentId id) const;
  /// All the agents and obstacles, in the order of their ids.
  std::vector<Agent> agents() const;
  /// The same into the caller's list, which allocates nothing once it is large enough.
  void agents(std::vector<Agent>& list) const;
  /// It visits every agent to count the states.
  CrowdSummary summary() const;
  /// Whether every agent is idle, has arrived or has come as near to its goal as it can.
  bool is_at_rest() const;

  /// Writes everything that later steps depend on, apart from the map.
  void save(ByteWriter& writer) const;
  ///@{
  /// Reads what `save` wrote, and checks it. On an equal map the crowd goes on exactly as the saved
  /// one does. On one that has been edited since, it plans again.
  static Result<Crowd> restore(const GridMap& map, ByteReader& reader);
  static Result<Crowd> restore(const MeshMap& map, ByteReader& reader);
  ///@}

  /// What the engine's own sources share.
  struct State;

 private:
  explicit Crowd(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace cairnway
