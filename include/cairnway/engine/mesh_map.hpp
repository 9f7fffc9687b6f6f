#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/engine/mesh_path.hpp"
#include "cairnway/mesh/build.hpp"

namespace cairnway {

class ByteReader;
class ByteWriter;
class GridMap;

/// The mesh of where a unit can stand on a square grid. There is an area for each multiplier,
/// named after its tile or, if several tiles have it, after the number.
Result<Mesh> mesh_from_grid(const GridMap& map, const Movement& movement = {},
                            const CellPlacement& placement = {});

/// The reusable state of searches on meshes. One thread uses it at a time, with any map.
class MeshSearch {
 public:
  MeshSearch();
  ///@{
  /// It can be moved, but not copied.
  MeshSearch(MeshSearch&&) noexcept;
  MeshSearch& operator=(MeshSearch&&) noexcept;
  ///@}
  ~MeshSearch();

  /// What the engine's own sources share.
  struct State;
  /// For the engine alone.
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

/// A navigation mesh, ready to be searched. Points are in the mesh's own coordinates. Any number of
/// threads may call its `const` members at once; the others need the map to themselves.
class MeshMap {
 public:
  /// Takes the mesh, which can be searched at once.
  explicit MeshMap(Mesh mesh);
  ///@{
  /// It can be moved, but not copied.
  MeshMap(MeshMap&&) noexcept;
  MeshMap& operator=(MeshMap&&) noexcept;
  ///@}
  ~MeshMap();

  /// With every edit so far.
  const Mesh& mesh() const;
  /// The number of edits since the map was made.
  std::uint64_t revision() const;
  /// The number of connected parts, with links taken both ways.
  std::size_t part_count() const;

  /// The path from `start` to `goal`. Here and below, `job` can cancel what a query builds on its
  /// way: an index, or the ground that a radius leaves.
  MeshPath find_path(Position start, Position goal, const MeshPathOptions& options = {},
                     const Job& job = {}) const;
  /// The same with the caller's search state and answer. Once both are warm it allocates nothing.
  Status find_path(Position start, Position goal, const MeshPathOptions& options,
                   MeshSearch& search, MeshPath& path, const Job& job = {}) const;
  /// The path to the cheapest of `goals`. Blocked goals are passed over.
  MeshPath find_path_to_nearest(Position start, std::span<const Position> goals,
                                const MeshPathOptions& options = {}, const Job& job = {}) const;
  /// The paths of many trips, spread over the workers of `job`.
  std::vector<MeshPath> find_paths(std::span<const MeshTrip> trips,
                                   const MeshPathOptions& options = {}, const Job& job = {}) const;

  /// The nearest point where the agent can stand, no farther away than `agent.snap` if that is set.
  MeshPlace nearest(Position position, const MeshAgent& agent = {}, const Job& job = {}) const;
  /// The point of the floor that is straight above or below `position`, and nearest to it.
  MeshPlace height(Position position, const MeshAgent& agent = {}) const;
  /// Walks straight from `start` towards `goal`, and stops at the first wall.
  MeshLine line(Position start, Position goal, const MeshAgent& agent = {}) const;
  /// Where a move from `start` towards `goal` ends if it slides along the walls in its way.
  MeshPlace slide(Position start, Position goal, const MeshAgent& agent = {}) const;
  /// A point that can be reached from `start` and is within `range` of it, uniform by area. The
  /// same seed gives the same point.
  MeshPlace random_point(Position start, std::uint64_t seed, double range = endless,
                         const MeshAgent& agent = {}, const Job& job = {}) const;
  /// The multiplier of each of the mesh's areas for `agent`, as `MeshProbe` takes them.
  Result<std::vector<double>> area_costs(const MeshAgent& agent) const;

  /// Applies every change or none, and returns the numbers of the new obstacles. It sets the index
  /// aside.
  Result<std::vector<ObstacleId>> edit(const MeshEdit& edit);
  /// The same, but a large edit can be cancelled, and then changes nothing.
  Result<std::vector<ObstacleId>> edit(const MeshEdit& edit, const Job& job);
  ///@{
  /// An `edit` that makes only this change.
  Result<ObstacleId> add_obstacle(const Obstacle& obstacle);
  Result<> remove_obstacle(ObstacleId obstacle);
  Result<> set_links(std::vector<MeshLink> links);
  ///@}

  /// Builds the index of `indexed`, unless there is one, and returns its size in bytes. From then
  /// on `auto` uses it.
  Result<std::size_t> prepare(const Job& job = {});
  /// The size of the index that `auto` uses, or 0 without one.
  std::size_t index_bytes() const;

  /// Writes the mesh with its obstacles, links and index.
  void save(ByteWriter& writer) const;
  /// Reads what `save` wrote, and checks it.
  static Result<MeshMap> load(ByteReader& reader);

  /// What the engine's own sources share.
  struct State;
  /// For the engine alone.
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace cairnway
