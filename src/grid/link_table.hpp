#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "grid/bit_plane.hpp"
#include "grid/step_costs.hpp"

namespace cairnway {

/// A link in one direction, as a search follows it.
struct LinkArc {
  Site from = 0;
  Site to = 0;
  Cost cost = 0;
  double true_cost = 0;
};

/// A grid's links by the site that they leave, either as travelled or reversed. It does not know
/// which of their ends are open.
class LinkTable {
 public:
  LinkTable() = default;
  LinkTable(const Grid& grid, const StepCosts& costs, bool reversed);

  bool empty() const { return arcs_.empty(); }
  std::span<const LinkArc> arcs() const { return arcs_; }
  std::span<const LinkArc> leaving(Site site) const {
    return !empty() && has_arcs_.test(site) ? find(site) : std::span<const LinkArc>();
  }
  /// The cheapest arc between two sites, or null.
  const LinkArc* between(Site from, Site to) const;
  std::size_t bytes() const { return arcs_.capacity() * sizeof(LinkArc) + has_arcs_.bytes(); }

 private:
  std::span<const LinkArc> find(Site site) const;

  std::vector<LinkArc> arcs_;
  BitPlane has_arcs_;
};

}  // namespace cairnway
