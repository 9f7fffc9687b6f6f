#include "grid/step_costs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cairnway/grid/wrapping.hpp"
#include "grid/cell_text.hpp"

namespace cairnway {
namespace {

/// Leaves room in a double for any sum of costs, and for the unit.
constexpr double highest_cost = 1e200;
constexpr double largest_decimal_factor = 1e6;
/// With this many units in the cheapest step, rounding changes it by less than 1 in 2,000,000.
constexpr double fewest_units_in_a_step = 1 << 20;
/// With this many in a cost of 1, it changes no step by as much as 1e-9.
constexpr double negligible_unit = 1 << 30;
/// Where routes may overflow, a step is still small enough for a search to notice in time.
constexpr double most_units_in_a_step = static_cast<double>(cost_limit >> 7);
/// A larger palette is a raster's: too long to go through after each edit.
constexpr std::size_t most_surveyed_kinds = 8192;

/// Ratios for the square root of 2, the closest first.
constexpr std::array<StepCost, 3> pell_steps = {
    {{15994428, 22619537}, {470832, 665857}, narrow_pell_step}};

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

/// Lists the kinds besides `first` that some cell holds and that still have no cost.
std::string others_without_cost(const Grid& grid, const StepCosts& costs, TileId first) {
  constexpr std::size_t most_listed = 30;
  std::vector<std::string> labels;
  for (TileId tile = 0; tile < grid.palette().size(); ++tile) {
    if (tile != first && grid.count_of(tile) > 0 && std::isnan(costs.multiplier(tile))) {
      labels.push_back(grid.palette().label(tile));
    }
  }
  // Shorter first, which puts numbers in order.
  std::ranges::sort(labels, [](const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  });
  std::string text;
  for (std::size_t index = 0; index < std::min(labels.size(), most_listed); ++index) {
    text += (index == 0 ? "; also without a cost: " : ", ") + quote(labels[index]);
  }
  return labels.size() > most_listed ? text + " and more" : text;
}

Error refusal_of_tile(const Grid& grid, const StepCosts& costs, Cell cell) {
  const Palette& palette = grid.palette();
  const TileId tile = grid.tile_at(cell);
  const std::string place = "tile " + quote(palette.label(tile)) + " at " + cell_text(cell) + ": ";
  const std::string others = others_without_cost(grid, costs, tile);
  if (!palette.advice().empty()) {
    return {place + palette.advice() + others};
  }
  return {"unknown " + place + "say with terrain what it costs, as in " +
          quote(palette.label(tile) + "=wall") + others};
}

Error tile_without_cost(const Grid& grid, const StepCosts& costs) {
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    for (std::int32_t x = 0; x < grid.width(); ++x) {
      if (std::isnan(costs.multiplier(grid.tile_at({x, y})))) {
        return refusal_of_tile(grid, costs, {x, y});
      }
    }
  }
  return {"a tile has no cost"};
}

}  // namespace

// Flattened, because a raster goes through its loop once for each cell.
[[gnu::flatten]] void StepCosts::price_all(const Grid& grid) {
  steps_.resize(multipliers_.size());
  for (TileId tile = 0; tile < steps_.size(); ++tile) {
    steps_[tile] = grid.count_of(tile) > 0 ? step_for(multipliers_[tile]) : StepCost{};
  }
}

Result<StepCosts> StepCosts::make(const Grid& grid, const Movement& movement) {
  if (grid.palette().requires_terrain() && movement.terrain.empty()) {
    return Error{grid.palette().advice()};
  }
  auto multipliers = grid.palette().costs_under(movement.terrain);
  CAIRNWAY_TRY(multipliers);
  StepCosts costs;
  costs.multipliers_ = *std::move(multipliers);
  costs.lengths_ = step_lengths(movement.metric, grid.shape().topology);
  for (const Link& link : grid.links()) {
    if (link.cost != cost_of_a_step) {
      costs.links_.include(link.cost);
    }
  }
  if (!costs.survey(grid)) {
    return tile_without_cost(grid, costs);
  }
  costs.scale_ = costs.choose_scale(grid);
  if (costs.scale_.unit == 0) {
    const double highest = std::max(costs.tiles_.highest, costs.links_.highest);
    return Error{"costs from " + number_text(costs.tiles_.lowest) + " to " + number_text(highest) +
                     " cannot be added up precisely; make the dearest a wall",
                 Status::overflow};
  }
  costs.price_all(grid);
  costs.price_extremes();
  return costs;
}

bool StepCosts::catch_up(const Grid& grid, const Movement& movement,
                         std::span<const Site> changed) {
  for (auto tile = static_cast<TileId>(multipliers_.size()); tile < grid.palette().size(); ++tile) {
    const double cost = *grid.palette().cost(tile);
    multipliers_.push_back(grid.palette().unnamed_cost_under(cost, movement.terrain));
  }
  while (steps_.size() < multipliers_.size()) {
    steps_.push_back(StepCost{});
  }
  const auto hold_at = [&](Site site) { return hold(grid.tile_at_site(site), tiles_); };
  const bool all_have_costs = multipliers_.size() <= most_surveyed_kinds
                                  ? survey(grid)
                                  : std::ranges::all_of(changed, hold_at);
  if (!all_have_costs || choose_scale(grid) != scale_) {
    return false;
  }
  for (const Site site : changed) {
    price_held(grid, grid.tile_at_site(site));
  }
  price_extremes();
  return true;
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

void StepCosts::Range::include(double cost) {
  // With a branch, a raster's kinds need not wait for each other.
  if (cost < lowest || cost > highest) [[unlikely]] {
    lowest = std::min(lowest, cost);
    highest = std::max(highest, cost);
  }
  while (decimal_factor <= largest_decimal_factor &&
         std::round(cost * decimal_factor) / decimal_factor != cost) {
    decimal_factor *= 10;
  }
}

/// Notes that a cell holds the tile. False if it has no cost.
bool StepCosts::hold(TileId tile, Range& held) const {
  if (is_open(tile)) {
    held.include(multipliers_[tile]);
  }
  return !std::isnan(multipliers_[tile]);
}

bool StepCosts::survey(const Grid& grid) {
  Range held;
  for (TileId tile = 0; tile < multipliers_.size(); ++tile) {
    if (grid.count_of(tile) > 0 && !hold(tile, held)) {
      return false;
    }
  }
  tiles_ = held;
  return true;
}

/// The first that is precise enough: a unit at which no route can overflow, or else one at which
/// the searches must watch for it. Its unit is 0 if there is none.
StepCosts::Scale StepCosts::choose_scale(const Grid& grid) const {
  const double highest = std::max({tiles_.highest, links_.highest, 1 / highest_cost});
  const double factor = std::max(tiles_.decimal_factor, links_.decimal_factor);
  if (highest > highest_cost) {
    return {};
  }
  // `room` is the most units that a step onto a multiplier of 1 may take.
  const auto exact_within = [&](double room) -> Scale {
    const bool is_irrational = lengths_[1] == std::numbers::sqrt2;
    const StepCost plain = {static_cast<Cost>(lengths_[0]), static_cast<Cost>(lengths_[1])};
    for (const StepCost step : is_irrational ? pell_steps : std::span<const StepCost>(&plain, 1)) {
      if (factor <= largest_decimal_factor && static_cast<double>(step[1]) * factor <= room) {
        return {static_cast<double>(step[0]) / lengths_[0] * factor, factor, step};
      }
    }
    return {};
  };

  const double cells = static_cast<double>(grid.width()) * grid.height() + 8;
  const double safe_room = static_cast<double>(cost_limit) / cells / power_of_two_above(highest);
  if (const Scale exact = exact_within(safe_room); exact.unit != 0) {
    return exact;
  }
  const double safe_unit = power_of_two_above(safe_room / lengths_[1]) / 2;
  const double needed_unit = fewest_units_in_a_step / (tiles_.lowest * lengths_[0]);
  // A raster of random floats has a few values near 0, which must not set the unit for the rest.
  const bool is_raster = multipliers_.size() > most_surveyed_kinds && highest >= 0.01;
  if (safe_unit >= needed_unit || (is_raster && safe_unit >= negligible_unit)) {
    return {.unit = safe_unit};
  }

  // The coarsest unit that will do leaves the most room for a route.
  const double room = most_units_in_a_step / highest;
  Scale scale = exact_within(std::min(room, static_cast<double>(pell_steps.back()[1]) * factor));
  if (scale.unit == 0 && needed_unit * lengths_[1] <= room / 2) {
    scale.unit = power_of_two_above(needed_unit);
  }
  scale.may_overflow = true;
  return scale;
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

void StepCosts::price_held(const Grid& grid, TileId tile) {
  if (steps_[tile][0] == 0 && grid.count_of(tile) > 0) {
    steps_[tile] = step_for(multipliers_[tile]);
  }
}

void StepCosts::price_extremes() {
  cheapest_ = step_for(tiles_.lowest);
  dearest_ = step_for(std::max(tiles_.highest, links_.highest))[1];
}

}  // namespace cairnway
