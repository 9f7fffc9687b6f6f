#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "cairnway/core/pool.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "engine/mesh/journal.hpp"
#include "hierarchy/mesh/mesh_index.hpp"
#include "mesh/search/any_angle.hpp"
#include "mesh/search/corridor.hpp"
#include "mesh/search/disc.hpp"

namespace cairnway {

/// A point of a path in the plane, with what is needed to price the segment that follows it.
struct PricedPoint {
  Spot spot;
  double multiplier = 1;
  std::uint32_t link = no_id;
  /// False if it is there only to follow the floor.
  bool is_needed = true;
};

struct MeshSearch::State {
  RouteEnd start;
  RouteEnd goal;
  std::vector<double> costs;
  MeshRoute route;

  AnyAngleSearch any_angle;
  CorridorSearch corridor;
  DiscSearch disc;
  MeshIndex::Search indexed;
  MeshProbe probe;
  SearchJournal journal;

  MeshRoute guide;
  MeshRoute leg;
  RouteEnd leg_start;
  RouteEnd leg_goal;
  Marks marks;
  std::vector<PolygonId> pending;
  std::vector<PricedPoint> priced;
};

/// What follows from the mesh is made when it is first needed, under `mutex`, and dropped by an
/// edit.
struct MeshMap::State {
  explicit State(Mesh source);

  /// The index, which is built if there is none. Fails at once if it has failed before.
  Result<const MeshIndex*> ensure_index(const Job& job);
  /// For each walkable polygon, the least one that it is connected to, with links taken both ways.
  const std::vector<PolygonId>& ensure_parts();
  /// The mesh with walls in place of the areas that `costs` shuts, less a margin of `radius`.
  Result<std::shared_ptr<const Mesh>> variant(AreaCosts costs, double radius, const Job& job = {});
  void forget_derived();

  Mesh mesh;
  std::uint64_t revision = 0;
  /// The areas that polygons have. The others are kinds of link.
  std::vector<AreaId> ground_areas;
  Pool<MeshSearch> searches;
  /// Whether `auto` uses the index. One that a query built on its way does not change later
  /// answers.
  bool is_prepared = false;

  std::mutex mutex;
  std::optional<Result<MeshIndex>> index;
  std::atomic<const MeshIndex*> ready_index = nullptr;
  std::vector<PolygonId> parts;
  std::atomic<bool> has_parts = false;

  struct Variant {
    std::vector<bool> shut;
    double radius = 0;
    std::shared_ptr<const Mesh> mesh;
  };
  std::vector<Variant> variants;
};

}  // namespace cairnway
