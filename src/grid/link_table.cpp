#include "grid/link_table.hpp"

#include <algorithm>
#include <tuple>

#include "cairnway/grid/wrapping.hpp"

namespace cairnway {

LinkTable::LinkTable(const Grid& grid, const StepCosts& costs, bool reversed) {
  if (grid.links().empty()) {
    return;
  }
  has_arcs_ = BitPlane(grid.lattice().size(), 0);
  const auto add = [&](Cell from, Cell to, double cost) {
    if (cost == cost_of_a_step) {
      // An edit at either end has the table made again, so a step into a wall can be left out.
      if (!costs.is_open(grid.tile_at(to))) {
        return;
      }
      cost = costs.multiplier(grid.tile_at(to)) * costs.lengths()[0];
    }
    const Site tail = grid.lattice().site_of(reversed ? to : from);
    const Site head = grid.lattice().site_of(reversed ? from : to);
    arcs_.push_back({tail, head, costs.to_units(cost), cost});
  };
  for (const Link& link : grid.links()) {
    add(link.from, link.to, link.cost);
    if (link.two_way) {
      add(link.to, link.from, link.cost);
    }
  }
  std::sort(arcs_.begin(), arcs_.end(), [](const LinkArc& a, const LinkArc& b) {
    return std::tie(a.from, a.to, a.true_cost) < std::tie(b.from, b.to, b.true_cost);
  });
  for (const LinkArc& arc : arcs_) {
    has_arcs_.assign(arc.from, true);
  }
}

std::span<const LinkArc> LinkTable::find(Site site) const {
  const auto [first, end] =
      std::equal_range(arcs_.begin(), arcs_.end(), LinkArc{.from = site},
                       [](const LinkArc& a, const LinkArc& b) { return a.from < b.from; });
  return {first, end};
}

const LinkArc* LinkTable::between(Site from, Site to) const {
  for (const LinkArc& arc : leaving(from)) {
    if (arc.to == to) {
      return &arc;
    }
  }
  return nullptr;
}

}  // namespace cairnway
