#include "cairnway/engine/negative_cycle.hpp"

namespace cairnway {

GraphAnswer find_negative_cycle(const GraphMap& map, const Job& job) {
  if (map.graph().node_count() == 0) {
    return {.status = Status::ok};
  }
  // Starting from every node puts every cycle within reach.
  const GraphDistances found = map.distances(map.all_nodes(), {}, job);
  return static_cast<const GraphAnswer&>(found);
}

}  // namespace cairnway
