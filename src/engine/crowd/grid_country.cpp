#include "engine/crowd/grid_country.hpp"

#include <algorithm>
#include <cmath>

#include "engine/grid/map_state.hpp"
#include "grid/sight.hpp"

namespace cairnway::crowds {
namespace {

/// The cell that holds a coordinate, or the one just beyond an edge of `count` cells.
std::int32_t cell_along(double coordinate, std::int32_t count) {
  return static_cast<std::int32_t>(std::clamp(coordinate + 1.5, 0.0, count + 1.0)) - 1;
}

Cell cell_holding(const CompiledGrid& grid, Point point) {
  return {cell_along(point.x, grid.lattice().columns()),
          cell_along(point.y, grid.lattice().rows())};
}

bool is_open(const CompiledGrid& grid, Cell cell) {
  return grid.lattice().contains(cell) && grid.open().test(grid.lattice().site_at(cell));
}

/// The open cell whose centre is nearest to `point`, among those within `rings` cells of it.
std::optional<Cell> nearest_open(const CompiledGrid& grid, Point point, std::int32_t rings) {
  const Cell middle = cell_holding(grid, point);
  if (is_open(grid, middle)) {
    return middle;
  }
  rings = std::min(rings, std::max(grid.lattice().columns(), grid.lattice().rows()));
  std::optional<Cell> best;
  double least = endless;
  for (std::int32_t ring = 1; ring <= rings && ring - 0.5 < least; ++ring) {
    for (std::int32_t y = -ring; y <= ring; ++y) {
      for (std::int32_t x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Cell cell = {middle.x + x, middle.y + y};
        if (is_open(grid, cell) && distance(point, centre_of(cell)) < least) {
          least = distance(point, centre_of(cell));
          best = cell;
        }
      }
    }
  }
  return best;
}

bool has_walls(const CompiledGrid& grid) {
  for (std::size_t kind = 0; kind < grid.grid().palette().size(); ++kind) {
    const auto tile = static_cast<TileId>(kind);
    if (grid.grid().count_of(tile) > 0 && !grid.costs().is_open(tile)) {
      return true;
    }
  }
  return false;
}

/// Appends the faces that a wall cell turns to open cells.
void add_faces(const CompiledGrid& grid, Cell cell, std::vector<WallSegment>& walls) {
  for (const Cell side : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
    if (is_open(grid, {cell.x + side.x, cell.y + side.y})) {
      const Point outward = centre_of(side) * 0.5;
      const Point middle = centre_of(cell) + outward;
      walls.push_back({middle + left_of(outward), middle - left_of(outward)});
    }
  }
}

}  // namespace

GridCountry::GridCountry(const GridMap& map, const Kind& kind)
    : map_(map),
      options_{.movement = {.terrain = kind.terrain, .size = kind.size},
               .closest = true,
               .turns_only = true},
      to_centre_{(kind.size - 1) / 2.0, (kind.size - 1) / 2.0} {}

Result<> GridCountry::catch_up() {
  RulesCache& cache = map_.state().rules;
  const auto cells = cache.get(map_.grid(), {.terrain = options_.movement.terrain});
  CAIRNWAY_TRY(cells);
  const auto units = cache.get(map_.grid(), options_.movement);
  CAIRNWAY_TRY(units);
  cells_ = *cells;
  units_ = *units;
  is_open_field_ = is_uniform() && map_.grid().links().empty() && !has_walls(cells_->compiled);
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

std::span<const WallSegment> GridCountry::walls_in(const Box& box, GroundScratch& scratch) const {
  const CompiledGrid& grid = cells_->compiled;
  const Cell first = cell_holding(grid, box.low);
  const Cell last = cell_holding(grid, box.high);
  scratch.walls.clear();
  // The lattice has a border of walls, which the cells just beyond the map's edge fall on.
  for (std::int32_t y = first.y; y <= last.y; ++y) {
    const std::int64_t row = grid.lattice().site_at({0, y});
    const std::int64_t end = row + last.x + 1;
    for (std::int64_t site = grid.open().find_next(row + first.x, end, false); site < end;
         site = grid.open().find_next(site + 1, end, false)) {
      add_faces(grid, {static_cast<std::int32_t>(site - row), y}, scratch.walls);
    }
  }
  return scratch.walls;
}

std::span<const WallSegment> GridCountry::walls_near(MeshPoint point, double range,
                                                     GroundScratch& scratch) const {
  return walls_in(Box{point.at, point.at}.grown(range), scratch);
}

Point GridCountry::on_map(Point point) const {
  constexpr double edge = 0.4999;
  const GridShape shape = cells_->compiled.lattice().shape();
  return Box{{-edge, -edge}, {shape.width - 1 + edge, shape.height - 1 + edge}}.clamp(point);
}

std::optional<MeshPoint> GridCountry::walk(MeshPoint from, Point to,
                                           GroundScratch& /*scratch*/) const {
  const CompiledGrid& grid = cells_->compiled;
  if (is_open(grid, cell_holding(grid, to)) &&
      follow_line(GridView(grid), on_map(from.at), on_map(to)).is_clear) {
    return MeshPoint{to};
  }
  return std::nullopt;
}

bool GridCountry::is_clear(MeshPoint from, Point to, double radius, GroundScratch& scratch) const {
  const auto walls = walls_in(box_of(std::array{from.at, to}).grown(radius), scratch);
  return std::ranges::none_of(walls, [&](const WallSegment& face) {
    return squared_distance_between_segments(face.from, face.to, from.at, to) <
           radius * radius * (1 - 1e-7);
  });
}

std::optional<Cell> GridCountry::unit_at(Point centre) const {
  return nearest_open(units_->compiled, centre - to_centre_, options_.movement.size - 1);
}

double GridCountry::line_cost(Point from, Point to, double radius) const {
  const CompiledGrid& grid = units_->compiled;
  // A wide disc can be nearer to a corner than its square unit can.
  const auto for_unit = [&](Point centre) {
    const Point point = centre - to_centre_;
    return is_open(grid, cell_holding(grid, point))
               ? point
               : centre_of(unit_at(centre).value_or(cell_holding(grid, point)));
  };
  from = for_unit(from);
  to = for_unit(to);
  const auto cost_beside = [&](Point shift) {
    const Sight sight = follow_line(GridView(grid), on_map(from + shift), on_map(to + shift));
    return sight.is_clear ? sight.cost : wall;
  };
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
  const CompiledGrid& grid = cells_->compiled;
  if (is_open(grid, cell_holding(grid, spot.at))) {
    return MeshPoint{spot.at};
  }
  const auto cell = nearest_open(grid, spot.at,
                                 static_cast<std::int32_t>(std::min<double>(reach, max_grid_side)));
  return cell ? std::optional(MeshPoint{centre_of(*cell)}) : std::nullopt;
}

Result<MeshPoint> GridCountry::locate(Position position, std::string_view role,
                                      Status blocked) const {
  const Point point = {position.x, position.y};
  if (const auto place = nearest({point}, 0)) {
    return *place;
  }
  const std::string name = "the " + std::string(role) + " " + MeshFrame().describe(position);
  const Grid& grid = map_.grid();
  if (grid.contains(cell_holding(cells_->compiled, point))) {
    return Error{name + " is in a wall", blocked};
  }
  return Error{name + " is outside the " + std::to_string(grid.width()) + " x " +
                   std::to_string(grid.height()) + " map",
               Status::out_of_bounds};
}

/// Unlike a taut path's, these legs never graze a corner, which a disc would catch on.
void GridCountry::extend(std::vector<Waypoint>& route, Point point, double radius) const {
  const Point last = route.back().spot.at;
  if (links_.contains({last.x, last.y, point.x, point.y})) {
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

void GridCountry::plan(MeshPoint start, Spot goal, double radius, Plan& plan) {
  const auto from = unit_at(start.at);
  if (!from) {
    return;
  }
  if (is_open_field_) {
    plan.route = {{{start.at}}, {goal}};
    plan.reaches_goal = true;
    return;
  }
  const auto to = unit_at(goal.at);
  const Cell last = to.value_or(cell_holding(units_->compiled, on_map(goal.at - to_centre_)));
  plan.reaches_goal = map_.find_path(*from, last, options_, search_, path_) == Status::ok;
  plan.expanded = path_.expanded;
  plan.route.push_back({{start.at}});
  for (const Cell cell : path_.cells) {
    extend(plan.route, centre_of_unit(cell), radius);
  }
  if (plan.reaches_goal) {
    extend(plan.route, goal.at, radius);
  }
  // Jumps and lines of sight expand no nodes, but take time in proportion to their length.
  plan.expanded += static_cast<std::uint64_t>(distance(start.at, plan.route.back().spot.at) / 2);
}

std::uint64_t GridCountry::flow_cost() const {
  const Grid& grid = map_.grid();
  return links_.empty() ? static_cast<std::uint64_t>(grid.width()) * grid.height() : 0;
}

}  // namespace cairnway::crowds
