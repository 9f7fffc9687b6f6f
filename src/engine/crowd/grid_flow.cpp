#include <array>

#include "engine/crowd/grid_country.hpp"
#include "grid/sliced_flood.hpp"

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
      return country_.is_uniform() && !country_.has_links()
                 ? direct < wall
                 : direct <= cost - cost_there + 2 * country_.least_cost();
    };
    if (distance(point, goal_) < goal_in_view && is_worth(goal_, 0)) {
      return Aim{goal_, true};
    }
    std::array<Cell, lookahead + 1> cells = {*start};
    std::size_t last = 0;
    std::optional<Point> link_end;
    for (auto next = field_.next(*start); next && last < lookahead; next = field_.next(*next)) {
      if (country_.has_links() && country_.is_link(centre(cells[last]), centre(*next))) {
        link_end = centre(*next);
        break;
      }
      cells[++last] = *next;
    }
    if (last == 0 && !link_end) {
      return Aim{goal_, true};
    }
    while (last > 1 && !is_worth(centre(cells[last]), field_.cost(cells[last]))) {
      last /= 2;
      link_end.reset();
    }
    return Aim{centre(cells[last]), false, link_end};
  }

 private:
  Point centre(Cell unit) const { return country_.centre_of_unit(unit); }

  /// Both are in cells.
  static constexpr std::size_t lookahead = 12;
  static constexpr double goal_in_view = 48;

  const GridCountry& country_;
  CostField field_;
  Point goal_;
};

class GridFlood final : public Flood {
 public:
  GridFlood(const GridCountry& country, const CompiledGrid& grid, Point goal)
      : country_(country), goal_(goal) {
    if (const auto cell = country.unit_at(goal); cell && country.is_open(goal)) {
      flood_.emplace(GridView(grid, nullptr, true), grid.lattice().site_of(*cell));
    }
  }

  /// The field of a blocked goal reaches no cell.
  std::unique_ptr<Flow> advance(std::uint64_t budget) override {
    auto field = flood_ ? flood_->run(budget) : CostField();
    return field ? std::make_unique<GridFlow>(country_, *std::move(field), goal_) : nullptr;
  }
  std::uint64_t expanded() const override { return flood_ ? flood_->expanded() : 0; }

 private:
  const GridCountry& country_;
  Point goal_;
  std::optional<SlicedFlood> flood_;
};

}  // namespace

std::unique_ptr<Flood> GridCountry::begin_flood(Point goal) const {
  return std::make_unique<GridFlood>(*this, units_.grid(), goal);
}

}  // namespace cairnway::crowds
