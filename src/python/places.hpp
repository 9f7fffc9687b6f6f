// Points that say whether they are x and y or a row and a column.
#pragma once

#include <span>
#include <vector>

#include "python/map.hpp"

namespace cairnway::python {

/// What `xy` and `rc` make of two numbers, and what answers hold.
struct Place {
  /// In the map's own coordinates.
  Point own;
  /// In cells. It is the same as `own`, unless a map with coordinates of its own has answered.
  Point cell;
  /// Whether `cell` is the one to go by.
  bool by_cell = false;
};

/// The place that an object is, or null.
const Place* as_place(nb::handle given);

/// A place on a grid, or a name for one. Bare pairs are refused.
Point grid_point(const Map& map, nb::handle given, std::string_view what);
Cell grid_cell(const Map& map, nb::handle given, std::string_view what);
/// One of those, a `Places`, or any number of either. A name stands for every place that has it.
std::vector<Point> grid_points(const Map& map, nb::handle given, std::string_view what);
std::vector<Cell> grid_cells(const Map& map, nb::handle given, std::string_view what);

/// A point on a mesh, which has no rows to mistake: a place, a name or a sequence of numbers.
Position mesh_position(const Map& map, nb::handle given, std::string_view what);
std::vector<Position> mesh_positions(const Map& map, nb::handle given, std::string_view what);
/// A sequence of two or three numbers, or an `xy`.
Position plain_position(nb::handle given, std::string_view what, bool has_height);
std::vector<Position> plain_positions(nb::handle given, std::string_view what, bool has_height);

nb::object place_object(const Map& map, Point cell);
/// The arrays of a `Places`: x and y in the map's own coordinates and, if those differ, in cells.
nb::tuple places_arrays(const Map& map, std::span<const Cell> cells);
nb::tuple places_arrays(const Map& map, std::span<const Point> points);

nb::tuple position_object(const Map& map, Position position);
nb::object positions_array(const Map& map, std::span<const Position> positions);

}  // namespace cairnway::python
