#include "grid/search/search_memory.hpp"

namespace cairnway {

namespace {

/// Whether a link between two neighbours is cheaper than the step. A search that ignores costs may
/// have taken the step, but a list of cells stands for the cheaper way.
bool link_undercuts(const GridView& view, Site from, Site to, Direction step) {
  const LinkArc* const link = view.links().between(from, to);
  const Site entered = view.is_reversed() ? from : to;
  return link != nullptr && link->cost < view.grid().step_onto(entered)[step / 4];
}

}  // namespace

void SearchTree::trace(const GridView& view, Site site, Route& route) {
  const NodeWords::Access nodes = words.access();
  const bool has_links = view.grid().has_links();
  route.clear();
  for (unsigned previous = step_word::by_link;;) {
    unsigned arrival = step_word::arrival(nodes[site]);
    const Site from = arrival == step_word::origin ? site : parent(view, site, arrival);
    if (has_links && arrival < direction_count && link_undercuts(view, from, site, arrival)) {
      arrival = step_word::by_link;
    }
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
    site = from;
  }
  if (!view.is_reversed()) {
    route.reverse();
  }
}

}  // namespace cairnway
