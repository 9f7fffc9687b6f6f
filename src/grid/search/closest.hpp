#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "grid/search/seal_probe.hpp"

namespace cairnway {

/// Collects the sites that are nearest, in a straight line, to any of some goals.
class ClosestSites {
 public:
  void clear() {
    sites_.clear();
    best_ = std::numeric_limits<std::int64_t>::max();
  }
  std::span<const Site> sites() const { return sites_; }
  std::size_t bytes() const { return bytes_held(sites_); }

  void offer(const Lattice& lattice, Site site, Site goal);

  /// Offers the open sites in the part of `start` that can be nearest to `goal`. It works outwards
  /// from the goal and searches nothing. Sites that `probe` found sealed off are passed over.
  void offer_part(const GridView& view, const SealProbe& probe, Site start, Site goal);

 private:
  void offer_row(const GridView& view, const SealProbe& probe, Parts::Label part, Site goal,
                 std::int32_t y);

  std::vector<Site> sites_;
  /// Their distance, squared.
  std::int64_t best_ = 0;
};

}  // namespace cairnway
