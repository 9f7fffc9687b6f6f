#include <algorithm>
#include <cmath>

#include "engine/grid/path_query.hpp"
#include "grid/cell_text.hpp"
#include "grid/sight.hpp"

namespace cairnway {
namespace {

/// The cell that holds a point of the map, which may be on its last edge.
Cell cell_on_map(GridShape shape, Point point) {
  const Cell cell = cell_under(point);
  return {std::min(cell.x, shape.width - 1), std::min(cell.y, shape.height - 1)};
}

Result<> check_points(const Grid& grid, std::span<const Point> points) {
  const GridShape shape = grid.shape();
  if (shape.topology != Topology::square) {
    return Error{"straight lines need a square grid, but this one is " +
                 std::string(name_of(shape.topology))};
  }
  for (const auto [x, y] : points) {
    if (!(x >= -0.5 && y >= -0.5 && x <= shape.width - 0.5 && y <= shape.height - 0.5)) {
      return Error{"point " + number_text(x) + "," + number_text(y) + " is outside the " +
                       std::to_string(shape.width) + " x " + std::to_string(shape.height) + " map",
                   Status::out_of_bounds};
    }
  }
  return {};
}

/// Takes a link from one cell to the other in place of `walk`, if there is one and it is better.
Sight with_link(const GridView& view, Sight walk, Cell from, Cell to) {
  const Site end = view.lattice().site_of(to);
  const LinkArc* link = view.links().between(view.lattice().site_of(from), end);
  if (link == nullptr || (walk.is_clear && walk.cost <= link->true_cost)) {
    return walk;
  }
  return {view.is_open(end), link->true_cost, to};
}

/// Walks from one cell to another that lies in one of the eight directions.
Sight walk_leg(const GridView& view, Cell from, Cell to) {
  const Lattice& lattice = view.lattice();
  Site site = lattice.site_of(from);
  const Site end = lattice.site_of(to);
  const Cell first = lattice.coordinates_of(site);
  const Cell last = lattice.coordinates_of(end);
  const Cell delta = {last.x - first.x, last.y - first.y};
  if (delta.x != 0 && delta.y != 0 && std::abs(delta.x) != std::abs(delta.y)) {
    return {.is_clear = false, .hit = to};
  }
  const Direction direction = direction_of(delta) % direction_count;
  const SiteOffsets& offsets = view.grid().offsets();
  Sight sight;
  for (; site != end; site += offsets[direction]) {
    if (!holds(view.moves(site), direction)) {
      for (const Direction cause : {direction, direction & 3, (direction + 1) & 3}) {
        if (!holds(view.neighbours(site), cause)) {
          return {.is_clear = false, .hit = lattice.cell_of(site + offsets[cause])};
        }
      }
      return {.is_clear = false, .hit = lattice.cell_of(site + offsets[direction])};
    }
    sight.cost += view.grid().multiplier(site + offsets[direction]) *
                  view.grid().costs().lengths()[direction / 4];
  }
  return sight;
}

Sight walk_segment(const GridView& view, Point from, Point to, bool may_take_link) {
  const Cell first = cell_on_map(view.lattice().shape(), from);
  const Cell last = cell_on_map(view.lattice().shape(), to);
  if (from != centre_of(first) || to != centre_of(last)) {
    return follow_line(view, from, to, Corners::may_graze);
  }
  const Sight sight = follow_line(view, from, to);
  return may_take_link ? with_link(view, sight, first, last) : sight;
}

/// Adds up a path of `count` points. `follow(view, from, to)` looks along one leg, by position.
template <class Follow>
Passage follow_path(const GridMap& map, const Movement& movement, std::span<const Cell> blocked,
                    Cell start, std::size_t count, Follow follow) {
  const auto loan = map.state().workspaces.borrow();
  GridWorkspace& workspace = loan->state().query.workspace;
  if (const Result<> entered = workspace.enter(map, movement, blocked, {&start, 1}); !entered) {
    return failed<Passage>(entered.error());
  }
  Passage passage = {.status = Status::ok};
  for (std::size_t index = 0; index < count; ++index) {
    const Sight sight = follow(workspace.view(), index == 0 ? 0 : index - 1, index);
    if (!sight.is_clear) {
      passage.status = Status::unreachable;
      passage.hit = sight.hit;
      break;
    }
    passage.cost += sight.cost;
    ++passage.clear_points;
  }
  return passage;
}

Passage follow_points(const GridMap& map, std::span<const Point> points, const Movement& movement,
                      std::span<const Cell> blocked, bool may_take_links) {
  if (const Result<> checked = check_points(map.grid(), points); !checked) {
    return failed<Passage>(checked.error());
  }
  const Cell start = cell_on_map(map.grid().shape(), points.front());
  return follow_path(map, movement, blocked, start, points.size(),
                     [&](const GridView& view, std::size_t from, std::size_t to) {
                       return walk_segment(view, points[from], points[to],
                                           may_take_links && to > 0);
                     });
}

Passage empty_path() {
  return failed<Passage>({"the path has no points"});
}

}  // namespace

Passage GridMap::line(Point start, Point goal, const Movement& movement,
                      std::span<const Cell> blocked) const {
  return follow_points(*this, std::array{start, goal}, movement, blocked, false);
}

Passage GridMap::check_path(std::span<const Point> points, const Movement& movement,
                            std::span<const Cell> blocked) const {
  return points.empty() ? empty_path() : follow_points(*this, points, movement, blocked, true);
}

Passage GridMap::check_path(std::span<const Cell> cells, const Movement& movement,
                            std::span<const Cell> blocked) const {
  if (cells.empty()) {
    return empty_path();
  }
  if (const Result<> on_map = check_on_map(grid(), "cell", cells); !on_map) {
    return failed<Passage>(on_map.error());
  }
  return follow_path(*this, movement, blocked, cells.front(), cells.size(),
                     [&](const GridView& view, std::size_t from, std::size_t to) {
                       if (to == 0) {
                         return Sight{view.is_open(view.lattice().site_of(cells[0])), 0, cells[0]};
                       }
                       return with_link(view, walk_leg(view, cells[from], cells[to]), cells[from],
                                        cells[to]);
                     });
}

}  // namespace cairnway
