#include "engine/mesh/map_state.hpp"

#include <algorithm>
#include <utility>

#include "cairnway/mesh/build.hpp"
#include "core/disjoint_sets.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_variants = 4;

/// Puts one more obstacle on every area that is shut.
Result<Mesh> with_areas_shut(const Mesh& mesh, const std::vector<bool>& shut) {
  MeshData data = mesh.data();
  data.obstacles.push_back(data.next_obstacle++);
  for (Surface& surface : data.surfaces) {
    if (shut[surface.area]) {
      surface.obstacles.push_back(data.obstacles.back());
    }
  }
  return Mesh::assemble(std::move(data));
}

/// The eroded mesh, with the links that are open and have room at both ends.
Result<Mesh> with_margin(const Mesh& mesh, AreaCosts costs, double radius, const Job& job) {
  auto eroded = eroded_mesh(mesh, radius, costs, job);
  CAIRNWAY_TRY(eroded);
  std::vector<OffMeshLink> links;
  std::vector<PolygonId> holders;
  const auto has_room = [&](LinkEnd end) {
    locate(*eroded, mesh.link_end(end).at, {}, holders);
    return !holders.empty();
  };
  for (LinkEnd end = 0; end < 2 * mesh.links().size(); end += 2) {
    if (cost_of_link(mesh, end, costs) != endless && has_room(end) && has_room(end + 1)) {
      links.push_back(mesh.links()[end / 2]);
      links.back().area = 0;
    }
  }
  eroded->set_links(std::move(links));
  return eroded;
}

}  // namespace

MeshSearch::MeshSearch() : state_(std::make_unique<State>()) {}
MeshSearch::MeshSearch(MeshSearch&&) noexcept = default;
MeshSearch& MeshSearch::operator=(MeshSearch&&) noexcept = default;
MeshSearch::~MeshSearch() = default;

MeshMap::State::State(Mesh source) : mesh(std::move(source)) {
  std::vector<bool> is_ground(mesh.areas().size());
  for (const MeshPolygon& polygon : mesh.polygons()) {
    if (polygon.count > 0 && !is_ground[polygon.area]) {
      is_ground[polygon.area] = true;
      ground_areas.push_back(polygon.area);
    }
  }
}

Result<const MeshIndex*> MeshMap::State::ensure_index(const Job& job) {
  if (const MeshIndex* ready = ready_index.load(std::memory_order_acquire)) {
    return ready;
  }
  const std::lock_guard lock(mutex);
  if (!index || (!*index && index->error().status == Status::cancelled)) {
    index = MeshIndex::build(mesh, job);
  }
  CAIRNWAY_TRY(*index);
  ready_index.store(&**index, std::memory_order_release);
  return &std::as_const(**index);
}

const std::vector<PolygonId>& MeshMap::State::ensure_parts() {
  if (has_parts.load(std::memory_order_acquire)) {
    return parts;
  }
  const std::lock_guard lock(mutex);
  if (has_parts) {
    return parts;
  }
  parts.resize(mesh.polygons().size());
  DisjointSets sets(parts);
  const auto unite = [&](PolygonId a, PolygonId b) {
    if (mesh.polygons()[a].walkable && mesh.polygons()[b].walkable) {
      sets.unite(a, b);
    }
  };
  for (PolygonId polygon = 0; polygon < parts.size(); ++polygon) {
    for (const MeshEdge& edge : mesh.edges_of(polygon)) {
      if (edge.neighbour < polygon) {
        unite(polygon, edge.neighbour);
      }
    }
  }
  for (LinkEnd end = 0; end < 2 * mesh.links().size(); end += 2) {
    unite(mesh.link_end(end).polygon, mesh.link_end(end + 1).polygon);
  }
  sets.flatten();
  has_parts.store(true, std::memory_order_release);
  return parts;
}

Result<std::shared_ptr<const Mesh>> MeshMap::State::variant(AreaCosts costs, double radius,
                                                            const Job& job) {
  std::vector<bool> shut(mesh.areas().size());
  for (AreaId area = 0; area < shut.size(); ++area) {
    shut[area] = cost_of(costs, area) == endless;
  }
  const std::lock_guard lock(mutex);
  for (const Variant& known : variants) {
    if (known.shut == shut && known.radius == radius) {
      return known.mesh;
    }
  }
  auto made = radius > 0 ? with_margin(mesh, costs, radius, job) : with_areas_shut(mesh, shut);
  CAIRNWAY_TRY(made);
  if (variants.size() == most_variants) {
    variants.erase(variants.begin());
  }
  variants.push_back({std::move(shut), radius, std::make_shared<const Mesh>(*std::move(made))});
  return variants.back().mesh;
}

void MeshMap::State::forget_derived() {
  is_prepared = false;
  ready_index = nullptr;
  index.reset();
  has_parts = false;
  variants.clear();
}

MeshMap::MeshMap(Mesh mesh) : state_(std::make_unique<State>(std::move(mesh))) {}
MeshMap::MeshMap(MeshMap&&) noexcept = default;
MeshMap& MeshMap::operator=(MeshMap&&) noexcept = default;
MeshMap::~MeshMap() = default;

const Mesh& MeshMap::mesh() const {
  return state_->mesh;
}

std::uint64_t MeshMap::revision() const {
  return state_->revision;
}

std::size_t MeshMap::part_count() const {
  const std::vector<PolygonId>& parts = state_->ensure_parts();
  std::size_t count = 0;
  for (PolygonId polygon = 0; polygon < parts.size(); ++polygon) {
    count += parts[polygon] == polygon && mesh().polygons()[polygon].walkable ? 1 : 0;
  }
  return count;
}

Result<std::size_t> MeshMap::prepare(const Job& job) {
  if (mesh().frame().is_level()) {
    return Error{"a 3D level has no index: corridor serves it as it is"};
  }
  CAIRNWAY_TRY(state_->ensure_index(job));
  state_->is_prepared = true;
  return index_bytes();
}

std::size_t MeshMap::index_bytes() const {
  return state_->is_prepared ? state_->ready_index.load()->bytes() : 0;
}

}  // namespace cairnway
