#include <array>

#include "engine/crowd/grid_country.hpp"

namespace cairnway::crowds {
namespace {

/// Follows a flow field some cells ahead, and aims at the farthest that is a straight walk away. A
/// field has only eight directions, which would otherwise draw agents into single file.
class GridFlow final : public Flow {
 public:
  GridFlow(const GridCountry& country, CostField field, Point goal)
      : country_(country), field_(std::move(field)), goal_(goal) {}

  std::optional<Aim> aim_from(Point point, double radius) const override {
    const auto start = country_.unit_at(point);
    const double cost = start ? field_.cost(*start) : wall;
    if (cost == wall) {
      return std::nullopt;
    }
    const auto is_worth = [&](Point aim, double cost_there) {
      const double direct = country_.line_cost(point, aim, radius);
      return country_.is_uniform() ? direct < wall
                                   : direct <= cost - cost_there + 2 * country_.least_cost();
    };
    if (distance(point, goal_) < goal_in_view && is_worth(goal_, 0)) {
      return Aim{goal_, true};
    }
    std::array<Cell, lookahead + 1> cells = {*start};
    std::size_t last = 0;
    for (auto next = field_.next(*start); next && last < lookahead; next = field_.next(*next)) {
      cells[++last] = *next;
    }
    if (last == 0) {
      return Aim{goal_, true};
    }
    while (last > 1 && !is_worth(country_.centre_of_unit(cells[last]), field_.cost(cells[last]))) {
      last /= 2;
    }
    return Aim{country_.centre_of_unit(cells[last])};
  }

 private:
  /// Both are in cells.
  static constexpr std::size_t lookahead = 12;
  static constexpr double goal_in_view = 48;

  const GridCountry& country_;
  CostField field_;
  Point goal_;
};

}  // namespace

std::unique_ptr<Flow> GridCountry::make_flow(Point goal) const {
  const auto cell = unit_at(goal);
  if (!cell) {
    return nullptr;
  }
  CostField field = map_.flow_field(std::array{*cell}, {options_.movement});
  return std::make_unique<GridFlow>(*this, std::move(field), goal);
}

}  // namespace cairnway::crowds
