#include "grid/step_costs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grid/cell_text.hpp"

namespace cairnway {
namespace {

/// Leaves room in a double for any sum of costs, and for the unit.
constexpr double highest_cost = 1e200;
constexpr double largest_decimal_factor = 1e6;
/// Below this many units, rounding could change the cheapest step by more than 1 in 2,000.
constexpr Cost fewest_units_in_a_step = 1024;
/// A larger palette is a raster's: too long to go through after each edit.
constexpr std::size_t most_surveyed_kinds = 8192;

/// Each orders sums of 1 and the square root of 2 exactly, while their counts of diagonal steps
/// differ by less than its first number.
constexpr std::array<StepCost, 3> pell_steps = {
    {{15994428, 22619537}, {470832, 665857}, {33461, 47321}}};

std::array<double, 2> step_lengths(Metric metric, Topology topology) {
  const double straight = metric == Metric::ten_fourteen ? 10 : 1;
  if (is_hexagonal(topology) || metric == Metric::uniform) {
    return {straight, straight};
  }
  return {straight, metric == Metric::octile ? std::numbers::sqrt2 : 14};
}

double power_of_two_above(double value) {
  return std::ldexp(1, std::ilogb(value) + 1);
}

Error tile_without_cost(const Grid& grid, const StepCosts& costs) {
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    for (std::int32_t x = 0; x < grid.width(); ++x) {
      if (const TileId tile = grid.tile_at({x, y}); std::isnan(costs.multiplier(tile))) {
        const std::string label = quote(grid.palette().label(tile));
        if (!grid.palette().advice().empty()) {
          return {"tile " + label + " at " + cell_text({x, y}) + ": " + grid.palette().advice()};
        }
        return {"unknown tile " + label + " at " + cell_text({x, y}) +
                ": say with terrain what it costs, as in " +
                quote(grid.palette().label(tile) + "=wall")};
      }
    }
  }
  return {"a tile has no cost"};
}

}  // namespace

Result<StepCosts> StepCosts::make(const Grid& grid, const Movement& movement) {
  if (grid.palette().requires_terrain() && movement.terrain.empty()) {
    return Error{grid.palette().advice()};
  }
  auto multipliers = grid.palette().costs_under(movement.terrain);
  CAIRNWAY_TRY(multipliers);
  StepCosts costs;
  costs.multipliers_ = *std::move(multipliers);
  costs.lengths_ = step_lengths(movement.metric, grid.shape().topology);
  for (const double multiplier : costs.multipliers_) {
    costs.include(multiplier);
  }
  for (const Link& link : grid.links()) {
    costs.include_link(link.cost);
  }
  if (costs.highest_ > highest_cost) {
    return Error{"a cost of " + number_text(costs.highest_) + " is too large; make it a wall",
                 Status::overflow};
  }
  costs.scale_ = costs.choose_scale(grid);
  costs.add_steps();
  if (!costs.is_precise()) {
    return Error{"costs from " + number_text(costs.lowest_) + " to " + number_text(costs.highest_) +
                     " are too far apart to add up on a map of this size; make the dearest a wall",
                 Status::overflow};
  }
  if (!costs.survey(grid)) {
    return tile_without_cost(grid, costs);
  }
  return costs;
}

bool StepCosts::catch_up(const Grid& grid, const Movement& movement) {
  if (grid.palette().size() > multipliers_.size()) {
    for (auto tile = static_cast<TileId>(multipliers_.size()); tile < grid.palette().size();
         ++tile) {
      const double cost = *grid.palette().cost(tile);
      multipliers_.push_back(grid.palette().unnamed_cost_under(cost, movement.terrain));
      include(multipliers_.back());
    }
    if (highest_ > highest_cost || choose_scale(grid) != scale_) {
      return false;
    }
    add_steps();
  }
  return is_precise() && survey(grid);
}

Cost StepCosts::to_units(double cost) const {
  if (!is_exact()) {
    return nearest_whole(cost * scale_.unit);
  }
  const auto whole = nearest_whole(cost * scale_.decimal_factor);
  return whole * static_cast<Cost>(scale_.unit / scale_.decimal_factor);
}

std::size_t StepCosts::bytes() const {
  return multipliers_.capacity() * sizeof(double) + steps_.capacity() * sizeof(StepCost);
}

void StepCosts::include(double multiplier) {
  has_unknown_tiles_ |= std::isnan(multiplier);
  if (multiplier < wall) {
    lowest_ = std::min(lowest_, multiplier);
    include_link(multiplier);
  }
}

void StepCosts::include_link(double cost) {
  highest_ = std::max(highest_, cost);
  while (decimal_factor_ <= largest_decimal_factor &&
         std::round(cost * decimal_factor_) / decimal_factor_ != cost) {
    decimal_factor_ *= 10;
  }
}

/// Depends on the palette and not on the order of edits, so the same map gives the same paths.
StepCosts::Scale StepCosts::choose_scale(const Grid& grid) const {
  const double cells = static_cast<double>(grid.width()) * grid.height() + 8;
  const double room = static_cast<double>(cost_limit) / cells /
                      power_of_two_above(std::max(highest_, 1 / highest_cost));
  if (decimal_factor_ <= largest_decimal_factor) {
    const bool irrational = lengths_[1] == std::numbers::sqrt2;
    const StepCost plain = {static_cast<Cost>(lengths_[0]), static_cast<Cost>(lengths_[1])};
    for (const StepCost step : irrational ? pell_steps : std::span<const StepCost>(&plain, 1)) {
      if (static_cast<double>(step[1]) * decimal_factor_ <= room) {
        const double unit = static_cast<double>(step[0]) / lengths_[0] * decimal_factor_;
        return {unit, decimal_factor_, step};
      }
    }
  }
  return {.unit = power_of_two_above(room / lengths_[1]) / 2};
}

/// A raster of random floats has a few values near 0, whose rounding is lost among the rest.
bool StepCosts::is_precise() const {
  return coarse_kinds_ * 100 <= steps_.size();
}

StepCost StepCosts::step_for(double multiplier) const {
  if (!(multiplier < wall)) {
    return {};
  }
  if (!is_exact()) {
    return {std::max<Cost>(1, to_units(multiplier * lengths_[0])),
            std::max<Cost>(1, to_units(multiplier * lengths_[1]))};
  }
  const auto whole = nearest_whole(multiplier * scale_.decimal_factor);
  return {whole * scale_.whole_step[0], whole * scale_.whole_step[1]};
}

void StepCosts::add_steps() {
  if (steps_.empty()) {
    steps_.reserve(multipliers_.size());
  }
  while (steps_.size() < multipliers_.size()) {
    const Cost straight = steps_.emplace_back(step_for(multipliers_[steps_.size()]))[0];
    coarse_kinds_ += !is_exact() && straight > 0 && straight < fewest_units_in_a_step ? 1 : 0;
  }
  dearest_ = step_for(highest_)[1];
}

/// Looks at which tiles the cells hold now. False if one of them has no cost.
bool StepCosts::survey(const Grid& grid) {
  double lowest = lowest_;
  double highest = highest_;
  if (multipliers_.size() <= most_surveyed_kinds || has_unknown_tiles_) {
    lowest = wall;
    highest = 0;
    for (TileId tile = 0; tile < multipliers_.size(); ++tile) {
      if (grid.count_of(tile) == 0 || multipliers_[tile] == wall) {
        continue;
      }
      if (std::isnan(multipliers_[tile])) {
        return false;
      }
      lowest = std::min(lowest, multipliers_[tile]);
      highest = std::max(highest, multipliers_[tile]);
    }
  }
  uniform_ = highest <= lowest;
  cheapest_multiplier_ = lowest;
  cheapest_ = step_for(lowest);
  return true;
}

}  // namespace cairnway
