#include "protocol/grid/options.hpp"

namespace cairnway {

Result<> read_terrain(Json table, std::vector<TerrainCost>& terrain) {
  if (!table.is_null() && !table.is_object()) {
    return table.mismatch("'terrain'", "an object that gives tiles their costs");
  }
  for (const auto& [tile, cost] : table.members()) {
    if (!cost.is_number() && cost.text() != "wall") {
      return cost.mismatch("the cost of tile " + quote(tile), "a number above 0 or \"wall\"");
    }
    terrain.push_back({std::string(tile), cost.number().value_or(wall)});
  }
  return {};
}

std::vector<Field> movement_fields() {
  return {field::diagonal, field::metric, field::terrain, field::size, field::unit_radius};
}

Result<Movement> read_movement(const MapFile& file, const Request& request) {
  const auto coordinates = GridCoordinates::of(file, request);
  CAIRNWAY_TRY(coordinates);
  Movement movement;
  CAIRNWAY_TRY(request.read("diagonal", movement.diagonal));
  CAIRNWAY_TRY(request.read("metric", movement.metric));
  CAIRNWAY_TRY(request.read("size", movement.size));
  CAIRNWAY_TRY(request.read("radius", movement.radius));
  movement.radius = coordinates->cost_in(movement.radius);
  CAIRNWAY_TRY(read_terrain(request["terrain"], movement.terrain));
  return movement;
}

std::vector<Field> grid_request_fields() {
  return joined({movement_fields(), {field::blocked, field::cells}});
}

Result<GridRequest> read_grid_request(const MapFile& file, const Request& request) {
  const auto coordinates = GridCoordinates::of(file, request);
  CAIRNWAY_TRY(coordinates);
  auto movement = read_movement(file, request);
  CAIRNWAY_TRY(movement);
  auto blocked = coordinates->cells(request["blocked"], "blocked");
  CAIRNWAY_TRY(blocked);
  return GridRequest{*coordinates, std::move(*movement), std::move(*blocked)};
}

Result<std::vector<Cell>> read_one_or_many(const GridCoordinates& coordinates,
                                           const Request& request, std::string_view one,
                                           std::string_view many) {
  CAIRNWAY_TRY(request.require_one_of(one, many));
  if (request.has(many)) {
    return coordinates.cells(request[many], many);
  }
  const auto cell = coordinates.cell(request[one], one);
  CAIRNWAY_TRY(cell);
  return std::vector<Cell>{*cell};
}

}  // namespace cairnway
