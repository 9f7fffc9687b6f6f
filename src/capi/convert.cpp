#include "capi/convert.hpp"

namespace cairnway::capi {

void read_terrain(Call& call, const cairnway_terrain* terrain, std::size_t count,
                  std::vector<TerrainCost>& costs) {
  costs.resize(call.list(terrain, count, "terrain").size());
  for (std::size_t index = 0; index < costs.size(); ++index) {
    costs[index].tile = call.text(terrain[index].name, "terrain.name");
    costs[index].cost = terrain[index].cost;
  }
}

void read_movement(Call& call, const cairnway_movement& movement, Movement& rules) {
  rules.diagonal = call.enumerator<Diagonal>(movement.diagonal);
  rules.metric = call.enumerator<Metric>(movement.metric);
  rules.size = movement.size;
  rules.radius = movement.radius;
  read_terrain(call, movement.terrain, movement.terrain_count, rules.terrain);
}

Movement read_movement(Call& call, const cairnway_movement* movement) {
  Movement rules;
  if (movement != nullptr) {
    read_movement(call, *movement, rules);
  }
  return rules;
}

}  // namespace cairnway::capi
