#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/large_vector.hpp"
#include "cairnway/grid/grid.hpp"
#include "grid/moves.hpp"

namespace cairnway {

/// A cost in the fixed-point units of a `StepCosts`.
using Cost = std::uint64_t;

/// No search goes past this cost, which leaves it six spare bits in a word.
inline constexpr Cost cost_limit = Cost{1} << 57;

/// The cost of a straight step (element 0) and of a diagonal one (element 1).
using StepCost = std::array<Cost, 2>;

/// Orders sums of 1 and the square root of 2 exactly, while their counts of diagonal steps differ
/// by less than its first number. Saved indexes depend on it.
inline constexpr StepCost narrow_pell_step = {33461, 47321};

/// What each kind of tile costs to enter under one movement, as integers. Multipliers with up to
/// six decimals are exact, with a Pell ratio for the square root of 2; others are rounded by less
/// than one part in a million. Only the tiles that some cell holds count.
class StepCosts {
 public:
  static Result<StepCosts> make(const Grid& grid, const Movement& movement);

  /// Takes in the `changed` sites. False if they need another unit, or hold a tile that has no
  /// cost: then make it again.
  bool catch_up(const Grid& grid, const Movement& movement, std::span<const Site> changed);

  /// The tile's multiplier, or `wall`.
  double multiplier(TileId tile) const { return multipliers_[tile]; }
  bool is_open(TileId tile) const { return multipliers_[tile] < wall; }
  const StepCost& step(TileId tile) const { return steps_[tile]; }
  const StepCost* steps() const { return steps_.data(); }

  /// Whether all open cells cost the same.
  bool is_uniform() const { return tiles_.highest <= tiles_.lowest; }
  /// A tile that no open cell undercuts.
  const StepCost& cheapest() const { return cheapest_; }
  double cheapest_multiplier() const { return tiles_.lowest; }
  /// No step or link costs more.
  Cost dearest() const { return dearest_; }
  /// Whether the costs are so far apart that a route through many dear cells reaches `cost_limit`.
  bool may_overflow() const { return scale_.may_overflow; }

  /// The true lengths of a straight and of a diagonal step.
  const std::array<double, 2>& lengths() const { return lengths_; }
  /// The number of units in a cost of 1.
  double unit() const { return scale_.unit; }
  /// Whether straight steps and links lose nothing by being in units.
  bool is_exact() const { return scale_.decimal_factor != 0; }
  Cost to_units(double cost) const;
  /// A multiplier or a link's cost as a whole number, where that is exact, and a sum of them back.
  double to_weight(double cost) const {
    return is_exact() ? static_cast<double>(nearest_whole(cost * scale_.decimal_factor)) : cost;
  }
  double from_weight(double weight) const {
    return is_exact() ? weight / scale_.decimal_factor : weight;
  }
  std::size_t bytes() const;

 private:
  struct Scale {
    double unit = 0;
    /// Makes every multiplier whole; 0 if costs are rounded.
    double decimal_factor = 0;
    /// The steps of a whole multiplier of 1.
    StepCost whole_step{};
    bool may_overflow = false;

    friend bool operator==(const Scale&, const Scale&) = default;
  };

  /// What the choice of a scale needs to know of some costs.
  struct Range {
    double lowest = wall;
    double highest = 0;
    /// The power of ten that makes them all whole, or one that is too large.
    double decimal_factor = 1;

    void include(double cost);
  };

  static Cost nearest_whole(double value) {
    const auto below = static_cast<std::int64_t>(value);
    return below + (value - static_cast<double>(below) >= 0.5 ? 1 : 0);
  }
  bool hold(TileId tile, Range& held) const;
  bool survey(const Grid& grid);
  Scale choose_scale(const Grid& grid) const;
  StepCost step_for(double multiplier) const;
  void price_all(const Grid& grid);
  void price_held(const Grid& grid, TileId tile);
  void price_extremes();

  std::vector<double> multipliers_;
  /// Zero for a wall, and for a tile that no cell has held.
  LargeVector<StepCost> steps_;
  std::array<double, 2> lengths_{};
  Range tiles_;
  Range links_;
  Scale scale_;
  StepCost cheapest_{};
  Cost dearest_ = 0;
};

}  // namespace cairnway
