#include "engine/grid/index_list.hpp"

#include "engine/grid/grid_indexes.hpp"
#include "engine/grid/map_state.hpp"

namespace cairnway {

std::vector<ListedIndex> list_indexes(const GridMap& map) {
  std::vector<ListedIndex> listed;
  for (const auto& rules : map.state().rules.all()) {
    if (rules->has_indexes && rules->indexes->exact.revision == map.revision()) {
      listed.push_back({Method::indexed, rules->compiled.movement()});
    }
    if (rules->has_indexes && rules->indexes->clusters.revision == map.revision()) {
      listed.push_back({Method::hpa, rules->compiled.movement()});
    }
  }
  return listed;
}

}  // namespace cairnway
