#include <recastnavigation/DetourCrowd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include "../meshes/peers.hpp"
#include "cairnway/core/random.hpp"
#include "cairnway/core/stopwatch.hpp"
#include "cairnway/engine/crowd.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/mesh/build.hpp"
#include "support/grid_workload.hpp"
#include "tables.hpp"

namespace cairnway::bench {
namespace {

constexpr std::size_t agent_count = 1000;
constexpr int frames = 300;
constexpr float frame_time = 1.0F / 30;
constexpr float agent_radius = 0.4F;
constexpr float agent_speed = 3.5F;

/// The mean time of a step, and how many agents still lack a whole path at the end.
struct Outcome {
  double milliseconds = 0;
  std::size_t unplanned = 0;
};

/// Trips between cells drawn at random from those near `inside`.
std::vector<Trip> random_trips(const GridMap& map, Cell inside) {
  // DetourCrowd ends the program on a corridor of 256 polygons, which longer trips can have.
  std::vector<ReachedCell> cells = map.distances(std::array{inside}, {.max_cost = 100}).reached();
  Random random(1);
  const auto draw = [&] {
    std::swap(cells[random.below(cells.size())], cells.back());
    const Cell cell = cells.back().cell;
    cells.pop_back();
    return cell;
  };
  std::vector<Trip> trips;
  while (trips.size() < agent_count && cells.size() >= 2) {
    trips.push_back({draw(), draw()});
  }
  return trips;
}

template <class Map>
Outcome run_ours(const Map& map, std::span<const Trip> trips) {
  Crowd crowd = *Crowd::create(map);
  const auto position = [](Cell cell) { return Position{centre_of(cell).x, centre_of(cell).y}; };
  for (const Trip& trip : trips) {
    if (!crowd.add(position(trip.start), position(trip.goal),
                   {.radius = agent_radius, .speed = agent_speed})) {
      std::abort();
    }
  }
  const Stopwatch watch;
  for (int step = 0; step < frames; ++step) {
    if (!crowd.step(frame_time)) {
      std::abort();
    }
  }
  const double milliseconds = watch.microseconds() / 1000 / frames;
  return {milliseconds, crowd.summary().planning + crowd.summary().unreachable};
}

/// The settings of Detour's own sample, with the avoidance that a new `dtCrowd` has.
dtCrowdAgentParams detour_agent() {
  dtCrowdAgentParams agent{};
  agent.radius = agent_radius;
  agent.height = 2;
  agent.maxAcceleration = 8;
  agent.maxSpeed = agent_speed;
  agent.collisionQueryRange = 12 * agent_radius;
  agent.pathOptimizationRange = 30 * agent_radius;
  agent.separationWeight = 2;
  agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                      DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
  return agent;
}

/// Detour needs the radius baked into its mesh.
Outcome run_detour(const Mesh& mesh, std::span<const Trip> trips) {
  const DetourPeer peer(*eroded_mesh(mesh, agent_radius, {}));
  const std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd(dtAllocCrowd(), dtFreeCrowd);
  crowd->init(static_cast<int>(trips.size()), agent_radius, peer.nav_mesh());
  const dtCrowdAgentParams agent = detour_agent();
  const auto on_floor = [](Cell cell) {
    return std::array{static_cast<float>(cell.x), 0.0F, static_cast<float>(cell.y)};
  };
  for (const Trip& trip : trips) {
    const int id = crowd->addAgent(on_floor(trip.start).data(), &agent);
    dtPolyRef polygon = 0;
    std::array<float, 3> goal{};
    crowd->getNavMeshQuery()->findNearestPoly(on_floor(trip.goal).data(), crowd->getQueryExtents(),
                                              crowd->getFilter(0), &polygon, goal.data());
    crowd->requestMoveTarget(id, polygon, goal.data());
  }
  const Stopwatch watch;
  for (int step = 0; step < frames; ++step) {
    crowd->update(frame_time, nullptr);
  }
  Outcome outcome = {watch.microseconds() / 1000 / frames};
  for (int id = 0; id < std::ssize(trips); ++id) {
    const dtCrowdAgent& walker = *crowd->getAgent(id);
    outcome.unplanned += walker.corridor.getLastPoly() != walker.targetRef ? 1 : 0;
  }
  return outcome;
}

}  // namespace

void print_real_maps(const Arguments& arguments) {
  bool has_header = false;
  for (const GridWorkload& workload : load_grid_workloads(arguments, "maps")) {
    const GridMap grid(*Grid::from_rows(workload.rows));
    // Detour numbers a tile's corners in 16 bits, which mazes and noise exceed.
    constexpr std::size_t most_polygons = 6000;
    const MeshMap mesh(*mesh_from_grid(grid));
    if (mesh.mesh().walkable_count() > most_polygons || workload.trips.empty()) {
      continue;
    }
    if (!std::exchange(has_header, true)) {
      std::puts(
          "\n| map | ms a step, mesh | grid | DetourCrowd | speed-up, mesh | grid |"
          " without a whole path at the end | DetourCrowd's |\n| --- | --- | --- | --- | --- | --- "
          "| --- | --- |");
    }
    const std::vector<Trip> trips = random_trips(grid, workload.trips.back().start);
    const Outcome on_mesh = run_ours(mesh, trips);
    const Outcome on_grid = run_ours(grid, trips);
    const Outcome theirs = run_detour(mesh.mesh(), trips);
    std::printf("| %s | %.2f | %.2f | %.2f | %.1fx | %.1fx | %zu | %zu |\n", workload.name.c_str(),
                on_mesh.milliseconds, on_grid.milliseconds, theirs.milliseconds,
                theirs.milliseconds / on_mesh.milliseconds,
                theirs.milliseconds / on_grid.milliseconds,
                std::max(on_mesh.unplanned, on_grid.unplanned), theirs.unplanned);
  }
}

}  // namespace cairnway::bench
