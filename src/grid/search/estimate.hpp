#pragma once

#include <algorithm>
#include <cstdlib>

#include "grid/obstacles.hpp"
#include "grid/search/landmark_bounds.hpp"

namespace cairnway {

/// The cost of crossing open ground of the cheapest kind, which no route without links undercuts.
struct OpenGround {
  Cost straight = 0;
  /// What a diagonal step saves over two straight ones.
  Cost saving = 0;

  /// For a square lattice: `across` and `down` may have either sign.
  Cost cost(std::int32_t across, std::int32_t down) const {
    const auto x = static_cast<std::uint32_t>(std::abs(across));
    const auto y = static_cast<std::uint32_t>(std::abs(down));
    return (x + y) * straight - std::min(x, y) * saving;
  }

  static OpenGround of(StepRule rule, StepCost step) {
    const bool has_diagonals = rule != StepRule::never && rule != StepRule::hexagonal;
    return {step[0], has_diagonals ? 2 * step[0] - step[1] : 0};
  }
};

/// A consistent lower bound on the cost to one target, for any topology and with links. The default
/// one is zero, which turns A* into Dijkstra's search.
class Estimate {
 public:
  Estimate() = default;
  Estimate(const GridView& view, Site target, LandmarkBounds landmarks = {});

  Cell target() const { return target_; }
  const OpenGround& ground() const { return ground_; }

  Cost operator()(Cell from) const {
    if (landmarks_.rows == nullptr) {
      return by_geometry(from);
    }
    return std::max(by_geometry(from),
                    landmarks_.between(lattice_->site_at(from), lattice_->site_at(target_)));
  }

 private:
  Cost by_geometry(Cell from) const {
    const Cost direct = walk(target_.x - from.x, target_.y - from.y);
    if (via_link_ == cost_limit) {
      return direct;
    }
    const std::int32_t across = std::clamp(from.x, entrances_[0].x, entrances_[1].x) - from.x;
    const std::int32_t down = std::clamp(from.y, entrances_[0].y, entrances_[1].y) - from.y;
    const Cost to_entrance = std::max(std::abs(across), std::abs(down)) * ground_.straight;
    return std::min(direct, to_entrance + via_link_);
  }

  Cost walk(std::int32_t across, std::int32_t down) const {
    // Hexagons have the two diagonals on which the coordinates move in opposite ways.
    if (is_hexagonal_ && (across ^ down) < 0) {
      return std::max(std::abs(across), std::abs(down)) * ground_.straight;
    }
    return ground_.cost(across, down);
  }

  OpenGround ground_;
  Cell target_;
  bool is_hexagonal_ = false;
  /// The box around the entrances of the links, and the least that can be left from any of them.
  std::array<Cell, 2> entrances_{};
  Cost via_link_ = cost_limit;
  LandmarkBounds landmarks_;
  const Lattice* lattice_ = nullptr;
};

inline Estimate::Estimate(const GridView& view, Site target, LandmarkBounds landmarks)
    : ground_(OpenGround::of(view.grid().rule(), view.grid().costs().cheapest())),
      target_(view.lattice().coordinates_of(target)),
      is_hexagonal_(view.grid().rule() == StepRule::hexagonal),
      landmarks_(landmarks),
      lattice_(&view.lattice()) {
  auto& [low, high] = entrances_;
  low = {view.lattice().columns(), view.lattice().rows()};
  for (const LinkArc& arc : view.links().arcs()) {
    const Cell from = view.lattice().coordinates_of(arc.from);
    const Cell to = view.lattice().coordinates_of(arc.to);
    low = {std::min(low.x, from.x), std::min(low.y, from.y)};
    high = {std::max(high.x, from.x), std::max(high.y, from.y)};
    via_link_ = std::min(via_link_, arc.cost + walk(target_.x - to.x, target_.y - to.y));
  }
}

}  // namespace cairnway
