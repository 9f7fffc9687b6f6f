#include "cli/own_terrain.hpp"

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/grid/terrain.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway::cli {

Result<> apply_own_terrain(Invocation& invocation) {
  const Json table = invocation.options()[own_terrain_option.name];
  if (table.is_null()) {
    return {};
  }
  if (!invocation.options().has("map")) {
    return Error{"--terrain needs a MAP"};
  }
  MapFile& file = invocation.file();
  if (file.kind() != MapKind::grid) {
    return Error{"--terrain needs a grid here, and " + quote(invocation.open_map().name) +
                 " is a " + std::string(name_of(file.kind()))};
  }
  std::vector<TerrainCost> terrain;
  CAIRNWAY_TRY(read_terrain(table, terrain));
  auto grid = with_terrain(file.grid().grid(), terrain);
  CAIRNWAY_TRY(grid);
  file.map = std::make_shared<GridMap>(*std::move(grid));
  return {};
}

}  // namespace cairnway::cli
