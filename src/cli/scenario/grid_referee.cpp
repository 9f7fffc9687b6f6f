#include "cli/scenario/grid_referee.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cairnway::cli {
namespace {

constexpr double relative_rounding = 1e-9;

/// By `Diagonal`: how many of the two cells beside a diagonal step must be open.
constexpr std::array open_sides_needed = {3, 2, 1, 0};
/// By `Metric`: the lengths of a straight and of a diagonal step.
constexpr std::array<std::array<double, 2>, 3> step_lengths = {
    {{1, std::numbers::sqrt2}, {10, 14}, {1, 1}}};

}  // namespace

GridReferee::GridReferee(const GridMap& map, const Movement& movement)
    : map_(map),
      movement_(movement),
      tile_costs_(*map.grid().palette().costs_under(movement.terrain)) {}

double GridReferee::multiplier(Cell cell) const {
  return map_.grid().contains(cell) ? tile_costs_[map_.grid().tile_at(cell)] : wall;
}

std::optional<double> GridReferee::step_cost(Cell from, Cell to) const {
  const bool is_diagonal = from.x != to.x && from.y != to.y;
  if (is_diagonal) {
    const int open_sides =
        int{multiplier({from.x, to.y}) != wall} + int{multiplier({to.x, from.y}) != wall};
    if (open_sides < open_sides_needed[static_cast<std::size_t>(movement_.diagonal)]) {
      return std::nullopt;
    }
  }
  if (multiplier(to) == wall) {
    return std::nullopt;
  }
  return multiplier(to) * step_lengths[static_cast<std::size_t>(movement_.metric)][is_diagonal];
}

Result<double> GridReferee::price(std::span<const Cell> turns) const {
  double total = 0;
  Cell at = turns.front();
  for (const Cell turn : turns) {
    const Cell leg = {turn.x - at.x, turn.y - at.y};
    if (leg.x != 0 && leg.y != 0 && std::abs(leg.x) != std::abs(leg.y)) {
      return Error{fmt::format("the path jumps from {},{} to {},{}", at.x, at.y, turn.x, turn.y)};
    }
    while (at != turn) {
      const Cell next = {at.x + std::clamp(leg.x, -1, 1), at.y + std::clamp(leg.y, -1, 1)};
      const auto cost = step_cost(at, next);
      if (!cost) {
        return Error{
            fmt::format("the step from {},{} to {},{} is illegal", at.x, at.y, next.x, next.y)};
      }
      total += *cost;
      at = next;
    }
  }
  return total;
}

/// Paths at any angle come from a mesh, so the grid's own line of sight is a second opinion.
Result<double> GridReferee::price(std::span<const Point> points) const {
  const Passage passage = map_.check_path(points, movement_);
  if (!passage) {
    return Error{"a segment of the path is blocked"};
  }
  return passage.cost;
}

std::string GridReferee::fault_in(const GridPath& path, Trip trip) const {
  const bool has_points = !path.points.empty();
  const bool joins_ends = has_points ? path.points.front() == centre_of(trip.start) &&
                                           path.points.back() == centre_of(trip.goal)
                                     : !path.cells.empty() && path.cells.front() == trip.start &&
                                           path.cells.back() == trip.goal;
  if (!joins_ends) {
    return "the path does not join the start to the goal";
  }
  const Result<double> cost = has_points ? price(path.points) : price(path.cells);
  if (!cost) {
    return cost.error().message;
  }
  if (std::abs(*cost - path.cost) > relative_rounding * *cost) {
    return fmt::format("the path costs {:.10g}, but the answer says {:.10g}", *cost, path.cost);
  }
  return "";
}

}  // namespace cairnway::cli
