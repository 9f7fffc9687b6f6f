#include "grid/search/search_memory.hpp"

namespace cairnway {

void SearchTree::trace(const GridView& view, Site site, Route& route) {
  const NodeWords::Access nodes = words.access();
  route.clear();
  for (unsigned previous = step_word::by_link;;) {
    const unsigned arrival = step_word::arrival(nodes[site]);
    if (arrival != previous || arrival == step_word::by_link) {
      route.turns.push_back(view.lattice().coordinates_of(site));
    }
    if (arrival == step_word::origin) {
      break;
    }
    if (arrival == step_word::by_link) {
      route.link_legs.push_back(route.turns.size() - 1);
    }
    previous = arrival;
    site = parent(view, site, arrival);
  }
  if (!view.is_reversed()) {
    route.reverse();
  }
}

}  // namespace cairnway
