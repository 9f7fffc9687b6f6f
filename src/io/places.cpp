#include "cairnway/io/places.hpp"

#include <algorithm>
#include <unordered_map>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "io/text/number.hpp"
#include "io/text/wording.hpp"

namespace cairnway {
namespace {

std::vector<Point> cells_with_tile(const Grid& grid, std::string_view name) {
  // A lone number is more likely half a point than the number of a tile.
  if (parse_number(name) || !grid.palette().find(name)) {
    return {};
  }
  std::vector<char> has_name(grid.palette().size());
  for (TileId tile = 0; tile < has_name.size(); ++tile) {
    const auto names = grid.palette().names(tile);
    has_name[tile] = static_cast<char>(std::ranges::find(names, name) != names.end());
  }
  std::vector<Point> points;
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    for (std::int32_t x = 0; x < grid.width(); ++x) {
      if (has_name[grid.tile_at({x, y})] != 0) {
        points.push_back(centre_of({x, y}));
      }
    }
  }
  return points;
}

std::vector<Point> places_called(const MapFile& file, std::string_view name) {
  std::vector<Point> points;
  for (const NamedPlace& place : file.places) {
    if (place.name == name) {
      points.push_back(place.point);
    }
  }
  return points.empty() ? cells_with_tile(file.grid().grid(), name) : points;
}

Error unknown_place(const MapFile& file, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(file.places.size());
  for (const NamedPlace& place : file.places) {
    names.emplace_back(place.name);
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  if (names.empty()) {
    return Error{"a place must be two numbers, x and y, or a tile's name, not " + quote(name)};
  }
  return Error{unknown_name_message("place", name, names)};
}

Result<Cell> cell_within(const GridFrame& frame, Cell size, Point point) {
  const Point cell = frame.cell_at(point);
  if (cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y) {
    return Cell{static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y)};
  }
  return Error{io::point_text(point) + " is outside the map, whose cells run from " +
                   io::point_text(frame.to_file({0, 0})) + " to " +
                   io::point_text(frame.to_file(centre_of({size.x - 1, size.y - 1}))) +
                   (frame.unit.empty() ? "" : " (" + frame.unit + ")"),
               Status::out_of_bounds};
}

}  // namespace

Result<std::vector<Point>> find_places(const MapFile& file, std::string_view name) {
  std::vector<Point> points = places_called(file, name);
  if (!points.empty()) {
    return points;
  }
  const std::size_t mark = name.rfind('#');
  const std::int64_t rank =
      mark == std::string_view::npos ? -1 : io::plain_digits(name.substr(mark + 1));
  points = rank < 0 ? points : places_called(file, name.substr(0, mark));
  if (points.empty()) {
    return unknown_place(file, name);
  }
  if (rank < 1 || rank > std::ssize(points)) {
    return Error{"there is no " + quote(name) + ": they count from 1 to " +
                 std::to_string(points.size())};
  }
  return std::vector{points[rank - 1]};
}

Result<Point> find_place(const MapFile& file, std::string_view name) {
  const auto points = find_places(file, name);
  CAIRNWAY_TRY(points);
  if (points->size() > 1) {
    return Error{std::to_string(points->size()) + " places are called " + quote(name) +
                 "; pick one, from " + quote(std::string(name) + "#1") + " to " +
                 quote(std::string(name) + "#" + std::to_string(points->size()))};
  }
  return points->front();
}

Result<Cell> cell_at_point(const MapFile& file, Point point) {
  const Grid& grid = file.grid().grid();
  const GridFrame cells;
  return cell_within(file.frame ? *file.frame : cells, {grid.width(), grid.height()}, point);
}

std::vector<TileNameCounts> count_tile_names(const MapFile& file, std::size_t most) {
  const Grid& grid = file.grid().grid();
  std::unordered_map<std::string_view, std::size_t> cells;
  for (TileId tile = 0; tile < grid.palette().size(); ++tile) {
    for (const std::string& name : grid.palette().names(tile)) {
      cells[name] += grid.count_of(tile);
    }
  }
  std::vector<TileNameCounts> groups;
  for (const TileNames& names : file.tile_names) {
    TileNameCounts& group = groups.emplace_back(TileNameCounts{names.heading});
    for (const std::string& name : names.names) {
      if (cells[name] > 0) {
        group.counts.emplace_back(name, cells[name]);
      }
    }
    std::stable_sort(group.counts.begin(), group.counts.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    group.counts.resize(std::min(group.counts.size(), most));
  }
  return groups;
}

std::optional<Cell> raster_size(const MapFile& file) {
  const std::vector<Point>& points = file.graph().graph().header().coordinates;
  if (!file.frame || points.empty()) {
    return std::nullopt;
  }
  const auto columns =
      std::ranges::find_if(points, [&](Point point) { return point.y != points[0].y; }) -
      points.begin();
  return Cell{static_cast<std::int32_t>(std::max<std::ptrdiff_t>(columns, 1)),
              static_cast<std::int32_t>(std::ssize(points) / std::max<std::ptrdiff_t>(columns, 1))};
}

NodeFinder::NodeFinder(const MapFile& file)
    : file_(file),
      nearest_(file.frame ? std::span<const Point>() : file.graph().graph().header().coordinates,
               file.graph().graph().header().geographic) {}

Result<NodeId> NodeFinder::find(Point point) const {
  if (const auto size = raster_size(file_)) {
    const auto cell = cell_within(*file_.frame, *size, point);
    CAIRNWAY_TRY(cell);
    return static_cast<NodeId>(cell->y) * size->x + cell->x;
  }
  const bool geographic = file_.graph().graph().header().geographic;
  const auto is_near = [&](Point place) {
    return (!geographic || is_on_globe(place)) && !nearest_.is_far_outside(place);
  };
  const auto node = nearest_.find(is_near(point) ? point : Point());
  if (!node) {
    return Error{
        "the nodes have no coordinates, so a point cannot stand for one; name a node, or "
        "add --node-table"};
  }
  if (is_near(point)) {
    return static_cast<NodeId>(*node);
  }
  const Point swapped{point.y, point.x};
  const Point example = file_.graph().graph().header().coordinates[*node];
  return Error{io::point_text(point) + " is far from every node; " +
                   (geographic && is_near(swapped)
                        ? "the longitude comes first, as in " + io::point_text(swapped)
                        : "one of them is at " + io::point_text(example)),
               Status::out_of_bounds};
}

}  // namespace cairnway
