#include "engine/mesh/grid_mesh.hpp"

#include <map>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_areas = 4096;

template <class AreaOf>
Result<Mesh> trace(const CompiledGrid& grid, CellRaster raster, AreaOf area_of) {
  raster.width = grid.grid().width();
  raster.height = grid.grid().height();
  raster.joins_corners = grid.movement().diagonal == Diagonal::always;
  return mesh_from_cells(std::move(raster), [&](std::int32_t y, std::span<AreaId> row) {
    Site site = grid.lattice().site_at({0, y});
    for (AreaId& area : row) {
      area = grid.open().test(site) ? area_of(site) : no_id;
      ++site;
    }
  });
}

/// The area of each kind of tile that is open and on the grid.
Result<std::vector<AreaId>> number_areas(const CompiledGrid& grid, std::vector<Area>& areas) {
  const Palette& palette = grid.grid().palette();
  std::vector<AreaId> area_of(palette.size(), no_id);
  std::map<double, AreaId> numbers;
  areas.clear();
  for (TileId tile = 0; tile < palette.size(); ++tile) {
    if (grid.grid().count_of(tile) == 0 || !grid.costs().is_open(tile)) {
      continue;
    }
    const double cost = grid.costs().multiplier(tile);
    const auto [entry, is_new] = numbers.emplace(cost, static_cast<AreaId>(areas.size()));
    if (is_new) {
      areas.push_back({palette.label(tile), cost * grid.costs().lengths()[0]});
    } else {
      areas[entry->second].name = number_text(cost);
    }
    if (areas.size() > most_areas) {
      return Error{"a mesh can be made of a grid with at most " + std::to_string(most_areas) +
                   " different costs: search this one as a grid"};
    }
    area_of[tile] = entry->second;
  }
  return area_of;
}

}  // namespace

Result<Mesh> mesh_of_open_cells(const CompiledGrid& grid) {
  return trace(grid, {}, [](Site) { return AreaId{0}; });
}

Result<Mesh> mesh_from_grid(const GridMap& map, const Movement& movement,
                            const CellPlacement& placement) {
  const auto grid = CompiledGrid::make(map.grid(), movement);
  CAIRNWAY_TRY(grid);
  if (!grid->lattice().is_square()) {
    return Error{"a mesh needs a square grid, but this one is " +
                 std::string(name_of(map.grid().shape().topology))};
  }
  CellRaster raster{.placement = placement};
  const auto area_of = number_areas(*grid, raster.areas);
  CAIRNWAY_TRY(area_of);
  auto mesh = trace(*grid, std::move(raster),
                    [&](Site site) { return (*area_of)[map.grid().tile_at_site(site)]; });
  CAIRNWAY_TRY(mesh);
  if (mesh->walkable_count() == 0) {
    return Error{"the grid has no open cell"};
  }
  const auto spot_of = [&](Cell cell) { return Spot{placement.place_of(centre_of(cell))}; };
  std::vector<OffMeshLink> links;
  for (const Link& link : map.grid().links()) {
    if (grid->open().test(grid->lattice().site_of(link.from)) &&
        grid->open().test(grid->lattice().site_of(link.to))) {
      links.push_back({spot_of(link.from), spot_of(link.to), link.cost * length(placement.across),
                       mesh->area_named(MeshLink{}.kind), link.two_way});
    }
  }
  mesh->set_links(std::move(links));
  return mesh;
}

}  // namespace cairnway
