#include "engine/crowd/grid_country.hpp"

#include <algorithm>
#include <cmath>

#include "engine/grid/map_state.hpp"

namespace cairnway::crowds {

GridCountry::GridCountry(const GridMap& map, const Kind& kind)
    : map_(map),
      options_{.movement = {.terrain = kind.terrain, .size = kind.size},
               .closest = true,
               .turns_only = true},
      to_centre_{(kind.size - 1) / 2.0, (kind.size - 1) / 2.0},
      cells_(map.grid().shape()),
      units_(map.grid().shape()) {}

Result<> GridCountry::catch_up() {
  RulesCache& cache = map_.state().rules;
  const auto cells = cache.get(map_.grid(), {.terrain = options_.movement.terrain});
  CAIRNWAY_TRY(cells);
  const auto units = cache.get(map_.grid(), options_.movement);
  CAIRNWAY_TRY(units);
  cells_.use(*cells);
  units_.use(*units);
  is_open_field_ = is_uniform() && map_.grid().links().empty() && !cells_.has_walls();
  links_.clear();
  for (const Link& link : map_.grid().links()) {
    const Point from = centre_of_unit(link.from);
    const Point to = centre_of_unit(link.to);
    links_.insert({from.x, from.y, to.x, to.y});
    if (link.two_way) {
      links_.insert({to.x, to.y, from.x, from.y});
    }
  }
  return {};
}

std::span<const WallSegment> GridCountry::walls_near(MeshPoint point, double range,
                                                     GroundScratch& scratch) const {
  cells_.list_walls(Box{point.at, point.at}.grown(range), scratch.walls);
  return scratch.walls;
}

std::optional<MeshPoint> GridCountry::walk(MeshPoint from, Point to,
                                           GroundScratch& /*scratch*/) const {
  if (is_open(to) && cells_.line_cost(from.at, to) < wall) {
    return MeshPoint{to};
  }
  return std::nullopt;
}

bool GridCountry::is_clear(MeshPoint from, Point to, double radius, GroundScratch& scratch) const {
  cells_.list_walls(box_of(std::array{from.at, to}).grown(radius), scratch.walls);
  return std::ranges::none_of(scratch.walls, [&](const WallSegment& face) {
    return squared_distance_between_segments(face.from, face.to, from.at, to) <
           radius * radius * (1 - 1e-7);
  });
}

std::optional<Cell> GridCountry::unit_at(Point centre) const {
  return units_.nearest_open(centre - to_centre_, options_.movement.size - 1);
}

double GridCountry::line_cost(Point from, Point to, double radius) const {
  // A wide disc can be nearer to a corner than its square unit can.
  const auto for_unit = [&](Point centre) {
    const Point point = centre - to_centre_;
    const Cell cell = units_.cell_holding(point);
    return units_.is_open(cell) ? point : units_.centre(unit_at(centre).value_or(cell));
  };
  from = for_unit(from);
  to = for_unit(to);
  const auto cost_beside = [&](Point shift) { return units_.line_cost(from + shift, to + shift); };
  if (radius == 0 || from == to) {
    return cost_beside({});
  }
  // The two edges of its track are less than a cell apart, so no wall fits between them.
  const Point side = left_of(unit(to - from)) * (0.8 * (radius - to_centre_.x));
  const double left = cost_beside(side);
  return left < wall ? (left + cost_beside(side * -1)) / 2 : wall;
}

bool GridCountry::leads_to(MeshPoint from, Spot to, GroundScratch& /*scratch*/) const {
  return line_cost(from.at, to.at) < wall;
}

bool GridCountry::saves(Point from, Point via, Point to, double radius, double slack) const {
  const double direct = line_cost(from, to, radius);
  return direct < wall && (is_uniform() || direct <= line_cost(from, via) + line_cost(via, to) +
                                                         slack * least_cost());
}

bool GridCountry::is_shortcut(MeshPoint from, Point via, Spot to, double radius,
                              GroundScratch& /*scratch*/) const {
  return saves(from.at, via, to.at, radius, 2);
}

std::optional<MeshPoint> GridCountry::nearest(Spot spot, double reach) const {
  if (is_open(spot.at)) {
    return MeshPoint{spot.at};
  }
  const auto cell = cells_.nearest_open(
      spot.at, static_cast<std::int32_t>(std::min<double>(reach, max_grid_side)));
  return cell ? std::optional(MeshPoint{cells_.centre(*cell)}) : std::nullopt;
}

Result<MeshPoint> GridCountry::locate(Position position, std::string_view role,
                                      Status blocked) const {
  const Point point = cells_.layout().centre({position.x, position.y});
  if (const auto place = nearest({point}, 0)) {
    return *place;
  }
  const std::string name = "the " + std::string(role) + " " + MeshFrame().describe(position);
  const Grid& grid = map_.grid();
  if (grid.contains(cells_.cell_holding(point))) {
    return Error{name + " is in a wall", blocked};
  }
  return Error{name + " is outside the " + std::to_string(grid.width()) + " x " +
                   std::to_string(grid.height()) + " map",
               Status::out_of_bounds};
}

/// Unlike a taut path's, these legs never graze a corner, which a disc would catch on.
void GridCountry::extend(std::vector<Waypoint>& route, Point point, double radius) const {
  const Point last = route.back().spot.at;
  if (is_link(last, point)) {
    route.back().starts_link = 1;
  } else if (point == last) {
    return;
  }
  while (route.size() > 1 && route.back().starts_link == 0) {
    const Waypoint& before = route[route.size() - 2];
    if (before.starts_link != 0 ||
        !saves(before.spot.at, route.back().spot.at, point, radius, 0.1)) {
      break;
    }
    route.pop_back();
  }
  route.push_back({{point}});
}

void GridCountry::begin_plan(const Errand& errand) {
  const auto from = unit_at(errand.start.at);
  is_searching_ = from && !is_open_field_;
  if (is_searching_) {
    const Grid& grid = map_.grid();
    const Cell under_goal = units_.cell_holding(errand.goal.at - to_centre_);
    const Cell on_map = {std::clamp(under_goal.x, 0, grid.width() - 1),
                         std::clamp(under_goal.y, 0, grid.height() - 1)};
    search_.start(map_, *from, unit_at(errand.goal.at).value_or(on_map), options_);
  }
}

bool GridCountry::advance_plan(const Errand& errand, std::uint64_t budget, const Job& /*job*/,
                               Plan& plan) {
  const Point start = errand.start.at;
  if (!is_searching_) {
    plan.reaches_goal = is_open_field_;
    if (is_open_field_) {
      plan.route = {{{start}}, {errand.goal}};
    }
    return true;
  }
  const std::uint64_t before = search_.path().expanded;
  const Status status = search_.run(budget);
  plan.expanded = search_.path().expanded - before;
  if (status == Status::out_of_budget) {
    return false;
  }
  plan.reaches_goal = status == Status::ok && is_open(errand.goal.at);
  plan.route.push_back({{start}});
  for (const Cell cell : search_.path().cells) {
    extend(plan.route, centre_of_unit(cell), errand.radius);
  }
  if (plan.reaches_goal) {
    extend(plan.route, errand.goal.at, errand.radius);
  }
  // Jumps and lines of sight expand no nodes, but take time in proportion to their length.
  plan.expanded += static_cast<std::uint64_t>(distance(start, plan.route.back().spot.at) / 2);
  return true;
}

std::uint64_t GridCountry::flow_cells() const {
  return static_cast<std::uint64_t>(map_.grid().width()) * map_.grid().height();
}

}  // namespace cairnway::crowds
