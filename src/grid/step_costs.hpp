#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/grid/grid.hpp"
#include "grid/moves.hpp"

namespace cairnway {

/// A cost in the fixed-point units of a `StepCosts`.
using Cost = std::uint64_t;

/// No route on a grid costs this much, which leaves a search six spare bits in a word.
inline constexpr Cost cost_limit = Cost{1} << 57;

/// The cost of a straight step (element 0) and of a diagonal one (element 1).
using StepCost = std::array<Cost, 2>;

/// What each kind of tile costs to enter under one movement, as integers. Multipliers with up to
/// six decimals are exact, with a Pell ratio for the square root of 2; others are rounded to the
/// finest unit at which no route on the grid can overflow.
class StepCosts {
 public:
  static Result<StepCosts> make(const Grid& grid, const Movement& movement);

  /// Takes in edits that the grid has logged. False if they need another unit, or add a tile that
  /// has no cost: then make it again.
  bool catch_up(const Grid& grid, const Movement& movement);

  /// The tile's multiplier, or `wall`.
  double multiplier(TileId tile) const { return multipliers_[tile]; }
  bool is_open(TileId tile) const { return multipliers_[tile] < wall; }
  const StepCost& step(TileId tile) const { return steps_[tile]; }
  const StepCost* steps() const { return steps_.data(); }

  /// Whether all open cells cost the same.
  bool is_uniform() const { return uniform_; }
  /// A tile that no open cell undercuts.
  const StepCost& cheapest() const { return cheapest_; }
  double cheapest_multiplier() const { return cheapest_multiplier_; }
  /// No step or link costs more.
  Cost dearest() const { return dearest_; }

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

    friend bool operator==(const Scale&, const Scale&) = default;
  };

  static Cost nearest_whole(double value) {
    const auto below = static_cast<std::int64_t>(value);
    return below + (value - static_cast<double>(below) >= 0.5 ? 1 : 0);
  }
  void include(double multiplier);
  void include_link(double cost);
  bool is_precise() const;
  Scale choose_scale(const Grid& grid) const;
  StepCost step_for(double multiplier) const;
  void add_steps();
  bool survey(const Grid& grid);

  std::vector<double> multipliers_;
  std::vector<StepCost> steps_;
  std::array<double, 2> lengths_{};
  Scale scale_;
  /// Over the palette and the links, whether or not a cell holds them now.
  double highest_ = 0;
  double decimal_factor_ = 1;
  /// Over the palette.
  double lowest_ = wall;
  bool has_unknown_tiles_ = false;
  /// The kinds whose steps are so few units that rounding matters.
  std::size_t coarse_kinds_ = 0;

  bool uniform_ = true;
  double cheapest_multiplier_ = 1;
  StepCost cheapest_{};
  Cost dearest_ = 0;
};

}  // namespace cairnway
