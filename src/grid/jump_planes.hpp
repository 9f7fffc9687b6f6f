#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "grid/bit_plane.hpp"
#include "grid/moves.hpp"

namespace cairnway {

/// Renumbers the sites so that a step in one direction is a step to the next bit. The flat array,
/// cut into rows as long as that direction's offset, is transposed.
class Heading {
 public:
  Heading() = default;
  Heading(std::size_t site_count, std::int32_t offset);

  std::int64_t position(Site site) const {
    const auto along = static_cast<std::int64_t>((site * reciprocal_) >> reciprocal_bits_);
    return origin_ + site * per_site_ + along * per_step_;
  }

  /// The distance between the sites of one step.
  std::int32_t offset() const { return offset_; }

  /// A plane in site order, renumbered.
  BitPlane arrange(const BitPlane& plane) const;

 private:
  std::int64_t origin_ = 0;
  std::int64_t per_site_ = 0;
  std::int64_t per_step_ = 0;
  std::uint64_t reciprocal_ = 0;
  std::int32_t reciprocal_bits_ = 0;
  std::int32_t offset_ = 0;
  std::int64_t line_length_ = 0;
};

/// What makes a jump one load and a bit count.
///
/// A shortest path can be drawn as sweeps that each shoot two rays from every site: diagonal sweeps
/// with a ray along each part of the diagonal or, without diagonals, vertical sweeps with rays east
/// and west. For every direction a plane marks where a move stops. For every sweep two more mark
/// the sites whose ray finds a jump point, so that rays into walls are never shot.
class JumpPlanes {
 public:
  struct Line {
    Heading heading;
    /// The sites that are jump points when entered this way, or that cannot be entered this way.
    BitPlane stops;
    /// For a sweep: the directions of its rays, and the sites where each finds a jump point.
    std::array<Direction, 2> rays{};
    std::array<BitPlane, 2> finds;
  };

  struct SiteState {
    bool is_open;
    DirectionSet neighbours;
  };

  JumpPlanes(const Lattice& lattice, StepRule rule, const BitPlane& open);

  const Line& line(Direction direction) const { return lines_[direction]; }
  DirectionSet sweeps() const { return sweeps_; }
  DirectionSet rays() const { return rays_; }
  /// Whether the ray from an open site finds a jump point.
  bool finds(Direction ray, Site site) const {
    const Slot slot = slots_[ray][0];
    const Line& sweep = lines_[slot.sweep];
    return sweep.finds[slot.ray].test(sweep.heading.position(site));
  }
  std::size_t bytes() const;

  /// Notes that a site's own state, or its set of open neighbours, has changed.
  void site_changed(Site site, SiteState before, SiteState after);
  /// Carries the noted changes back along the rays. Call it once after a batch of them.
  void repair(const BitPlane& open, const DirectionSet* neighbours);

 private:
  /// Where a ray's plane is kept: a sweep, and which of its two rays.
  struct Slot {
    Direction sweep;
    std::size_t ray;
  };

  DirectionSet entries(SiteState state) const;
  Site copy_backwards(Direction ray, Site site);
  bool refresh(Direction ray, Site site, const BitPlane& open, const DirectionSet* neighbours);

  const MoveTable* table_;
  SiteOffsets offsets_;
  DirectionSet sweeps_;
  DirectionSet rays_;
  std::array<Line, direction_count> lines_;
  /// Each ray belongs to two sweeps.
  std::array<std::array<Slot, 2>, 4> slots_{};
  std::vector<std::pair<Site, DirectionSet>> changed_rays_;
};

}  // namespace cairnway
