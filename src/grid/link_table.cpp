#include "grid/link_table.hpp"

#include <algorithm>
#include <tuple>

namespace cairnway {

LinkTable::LinkTable(const Grid& grid, const StepCosts& costs, bool reversed) {
  if (grid.links().empty()) {
    return;
  }
  has_arcs_ = BitPlane(grid.lattice().size(), 0);
  for (const Link& link : grid.links()) {
    const Site from = grid.lattice().site_of(reversed ? link.to : link.from);
    const Site to = grid.lattice().site_of(reversed ? link.from : link.to);
    arcs_.push_back({from, to, costs.to_units(link.cost), link.cost});
    if (link.two_way) {
      arcs_.push_back({to, from, arcs_.back().cost, link.cost});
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
