#include "grid/search/closest.hpp"

#include <algorithm>
#include <cmath>

namespace cairnway {

namespace {

/// Rows of hexagons are closer together, by the square root of three quarters. It rounds down.
std::int64_t squared_rise(const Lattice& lattice, std::int64_t rows) {
  return (is_hexagonal(lattice.shape().topology) ? 3 : 4) * rows * rows / 4;
}

}  // namespace

void ClosestSites::offer(const Lattice& lattice, Site site, Site goal) {
  const std::int64_t distance = squared_distance(lattice, site, goal);
  if (distance < best_) {
    best_ = distance;
    sites_.clear();
  }
  if (distance == best_) {
    sites_.push_back(site);
  }
}

void ClosestSites::offer_part(const GridView& view, const SealProbe& probe, Site start, Site goal) {
  const Lattice& lattice = view.lattice();
  const Parts::Label part = view.grid().part_of(start);
  const std::int32_t middle = lattice.coordinates_of(goal).y;
  offer(lattice, start, goal);
  for (std::int32_t away = 0; away < lattice.rows() && squared_rise(lattice, away) <= best_;
       ++away) {
    if (middle - away >= 0) {
      offer_row(view, probe, part, goal, middle - away);
    }
    if (away > 0 && middle + away < lattice.rows()) {
      offer_row(view, probe, part, goal, middle + away);
    }
  }
}

/// Offers the nearest site of the part on each side of the goal, skipping other parts run by run.
void ClosestSites::offer_row(const GridView& view, const SealProbe& probe, Parts::Label part,
                             Site goal, std::int32_t y) {
  const Lattice& lattice = view.lattice();
  const BitPlane& open = view.grid().open();
  const Cell centre = lattice.coordinates_of(goal);
  const std::int32_t shear = is_hexagonal(lattice.shape().topology) ? (centre.y - y) >> 1 : 0;
  const std::int64_t row = lattice.site_at({0, y});
  const auto [first_column, end_column] = lattice.kept_columns(y);
  const std::int64_t middle = row + std::clamp(centre.x + shear, first_column, end_column - 1);
  // Only the chord of the best circle so far can hold a site that is as near.
  const std::int64_t room = std::max<std::int64_t>(0, best_ - squared_rise(lattice, centre.y - y));
  const auto radius = static_cast<std::int64_t>(std::sqrt(static_cast<double>(room))) + 3;

  const auto scan = [&](std::int64_t site, std::int64_t end, std::int64_t step, auto find) {
    while (site = (open.*find)(site, end, true), (end - site) * step > 0) {
      if (view.grid().part_of(static_cast<Site>(site)) != part) {
        site = (open.*find)(site, end, false);
      } else if (view.is_open(static_cast<Site>(site)) &&
                 !probe.is_sealed_off(static_cast<Site>(site))) {
        offer(lattice, static_cast<Site>(site), goal);
        return;
      } else {
        site += step;
      }
    }
  };
  scan(middle, std::max(row + first_column - 1, middle - radius), -1, &BitPlane::find_previous);
  scan(middle + 1, std::min(row + end_column, middle + radius), 1, &BitPlane::find_next);
}

}  // namespace cairnway
