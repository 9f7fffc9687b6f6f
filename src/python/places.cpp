#include "python/places.hpp"

#include <algorithm>
#include <cmath>

#include "cairnway/io/grid_input.hpp"
#include "python/arrays.hpp"

namespace cairnway::python {
namespace {

constexpr std::string_view wanted_place = "xy(x, y), rc(row, col) or the name of a place";
constexpr std::string_view wanted_places = "given as xy(...), rc(...) or names of places";

std::string point_text(Point point) {
  return number_text(point.x) + "," + number_text(point.y);
}

/// Whether a place counts by its cell. One that a raster has answered keeps its position on the
/// ground when it is given to a raster whose cells lie otherwise.
bool goes_by_cell(const Map& map, const Place& place) {
  const GridUnits units = map.units();
  return place.by_cell &&
         (place.own == place.cell || units.are_cells() || units.point_out(place.cell) == place.own);
}

Cell cell_of(const Map& map, Point point, bool by_cell, std::string_view what) {
  if (!by_cell && !map.units().are_cells()) {
    return checked(map.read([point](const MapFile& file) { return cell_at_point(file, point); }));
  }
  const Cell cell = checked(cell_holding(point, what));
  if (centre_of(cell) != point) {
    refuse({std::string(what) + " needs whole numbers to name a cell, not " + point_text(point)});
  }
  return cell;
}

Point named_point(const Map& map, nb::handle given, std::string_view what) {
  if (!PyUnicode_Check(given.ptr())) {
    mismatch(what, wanted_place, given);
  }
  const auto name = read<std::string>(given, what);
  return checked(map.read([&](const MapFile& file) { return find_place(file, name); }));
}

/// How a point was given.
enum class Given : std::uint8_t { own, cell, name };

using PlaceVisitor = FunctionRef<void(Point, Given)>;

/// False if `given` is none of a place, a name and a `Places`.
bool visit_places(const Map& map, nb::handle given, PlaceVisitor visit) {
  const auto visit_one = [&](const Place& place) {
    goes_by_cell(map, place) ? visit(place.cell, Given::cell) : visit(place.own, Given::own);
  };
  if (const Place* const place = as_place(given)) {
    visit_one(*place);
  } else if (PyUnicode_Check(given.ptr())) {
    const auto name = read<std::string>(given, "a name");
    for (const Point point :
         checked(map.read([&](const MapFile& file) { return find_places(file, name); }))) {
      visit(point, Given::name);
    }
  } else if (nb::hasattr(given, "_as_given")) {
    const nb::object parts = given.attr("_as_given")();
    const auto own = items_of<double>(parts[0]);
    const auto cells = items_of<double>(parts[1]);
    const bool by_cell = read<bool>(parts[2], "by_cell");
    for (std::size_t at = 0; at + 1 < std::min(own.size(), cells.size()); at += 2) {
      visit_one({{own[at], own[at + 1]}, {cells[at], cells[at + 1]}, by_cell});
    }
  } else {
    return false;
  }
  return true;
}

void for_each_place(const Map& map, nb::handle given, std::string_view what, PlaceVisitor visit) {
  if (visit_places(map, given, visit)) {
    return;
  }
  if (!nb::isinstance<nb::iterable>(given)) {
    mismatch(what, wanted_places, given);
  }
  for (const nb::handle item : given) {
    if (!visit_places(map, item, visit)) {
      mismatch(what, wanted_places, given);
    }
  }
}

template <class Item>
nb::tuple arrays_of(const Map& map, std::span<const Item> items, ItemType type) {
  const nb::object cells = copy_array(type, {items.size(), 2}, items.data());
  const GridUnits units = map.units();
  if (units.are_cells()) {
    return nb::make_tuple(cells, nb::none());
  }
  const NewArray<double> outward({items.size(), 2});
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Point point = units.point_out({1.0 * items[index].x, 1.0 * items[index].y});
    outward.items[2 * index] = point.x;
    outward.items[2 * index + 1] = point.y;
  }
  return nb::make_tuple(outward.object, cells);
}

nb::object coordinate_object(double value) {
  const bool is_whole = std::abs(value) < 0x1p53 && value == std::floor(value);
  return cost_object(is_whole ? GraphCost(static_cast<std::int64_t>(value)) : GraphCost(value));
}

nb::object place_repr(const Place& place) {
  if (place.by_cell && place.own == place.cell) {
    return nb::str("rc({}, {})")
        .format(coordinate_object(place.cell.y), coordinate_object(place.cell.x));
  }
  return nb::str("xy({}, {})")
      .format(coordinate_object(place.own.x), coordinate_object(place.own.y));
}

nb::list named_places(const Map& map) {
  nb::list places;
  for (const NamedPlace& place : map.facts().places) {
    places.append(nb::make_tuple(text_object(place.name), place_object(map, place.point)));
  }
  return places;
}

void bind_place_class(nb::module_& module) {
  nb::class_<Place>(module, "Place",
                    "One point, as xy(x, y) or rc(row, col) make it and as answers hold it.")
      .def("__init__", [](Place* place, double x, double y, double col, double row,
                          bool by_cell) { new (place) Place{{x, y}, {col, row}, by_cell}; })
      .def_prop_ro("x", [](const Place& place) { return coordinate_object(place.own.x); })
      .def_prop_ro("y", [](const Place& place) { return coordinate_object(place.own.y); })
      .def_prop_ro("row", [](const Place& place) { return coordinate_object(place.cell.y); })
      .def_prop_ro("col", [](const Place& place) { return coordinate_object(place.cell.x); })
      .def_prop_ro("index",
                   [](const Place& place) {
                     const Cell cell = checked(cell_holding(place.cell, "the place"));
                     return nb::make_tuple(cell.y, cell.x);
                   })
      .def(
          "__eq__", [](const Place& a, const Place& b) { return a.own == b.own; },
          nb::is_operator())
      .def("__hash__",
           [](const Place& place) { return nb::hash(nb::make_tuple(place.own.x, place.own.y)); })
      .def("__reduce__",
           [](const Place& place) {
             const auto& [own, cell, by_cell] = place;
             return nb::make_tuple(nb::type<Place>(),
                                   nb::make_tuple(own.x, own.y, cell.x, cell.y, by_cell));
           })
      .def("__repr__", place_repr);
}

}  // namespace

const Place* as_place(nb::handle given) {
  static const nb::handle type = nb::type<Place>();
  return given.type().is(type) && nb::inst_ready(given) ? nb::inst_ptr<Place>(given) : nullptr;
}

Point grid_point(const Map& map, nb::handle given, std::string_view what) {
  if (const Place* const place = as_place(given)) {
    return goes_by_cell(map, *place) ? place->cell : map.units().point_in(place->own);
  }
  return named_point(map, given, what);
}

Cell grid_cell(const Map& map, nb::handle given, std::string_view what) {
  if (const Place* const place = as_place(given)) {
    const bool by_cell = goes_by_cell(map, *place);
    return cell_of(map, by_cell ? place->cell : place->own, by_cell, what);
  }
  return checked(cell_holding(named_point(map, given, what), what));
}

std::vector<Point> grid_points(const Map& map, nb::handle given, std::string_view what) {
  std::vector<Point> points;
  for_each_place(map, given, what, [&](Point point, Given how) {
    points.push_back(how == Given::own ? map.units().point_in(point) : point);
  });
  return points;
}

std::vector<Cell> grid_cells(const Map& map, nb::handle given, std::string_view what) {
  std::vector<Cell> cells;
  for_each_place(map, given, what, [&](Point point, Given how) {
    cells.push_back(how == Given::name ? checked(cell_holding(point, what))
                                       : cell_of(map, point, how == Given::cell, what));
  });
  return cells;
}

Position plain_position(nb::handle given, std::string_view what, bool has_height) {
  const Place* const place = as_place(given);
  if (place != nullptr && !has_height && !(place->by_cell && place->own == place->cell)) {
    return {place->own.x, place->own.y};
  }
  if (PySequence_Size(given.ptr()) != (has_height ? 3 : 2) || PyUnicode_Check(given.ptr())) {
    mismatch(what, has_height ? "a point (x, y, z), with y up" : "a point (x, y)", given);
  }
  return {read<double>(given[0], "x"), read<double>(given[1], "y"),
          has_height ? read<double>(given[2], "z") : 0};
}

std::vector<Position> plain_positions(nb::handle given, std::string_view what, bool has_height) {
  std::vector<Position> positions;
  const nb::object items =
      nb::hasattr(given, "tolist") ? given.attr("tolist")() : nb::borrow(given);
  for (const nb::handle item : items) {
    positions.push_back(plain_position(item, what, has_height));
  }
  return positions;
}

Position mesh_position(const Map& map, nb::handle given, std::string_view what) {
  if (!PyUnicode_Check(given.ptr()) || map.is_level()) {
    return plain_position(given, what, map.is_level());
  }
  const auto name = read<std::string>(given, what);
  std::vector<std::string_view> names;
  for (const NamedPlace& place : map.facts().places) {
    names.emplace_back(place.name);
  }
  if (std::ranges::find(names, name) == names.end()) {
    refuse({unknown_name_message("place", name, names)});
  }
  const Point point = checked(find_place(map.facts(), name));
  return {point.x, point.y};
}

std::vector<Position> mesh_positions(const Map& map, nb::handle given, std::string_view what) {
  if (PyUnicode_Check(given.ptr()) || as_place(given) != nullptr) {
    return {mesh_position(map, given, what)};
  }
  const std::string each = "each of " + std::string(what);
  if (nb::hasattr(given, "tolist")) {
    return plain_positions(given, each, map.is_level());
  }
  std::vector<Position> positions;
  for (const nb::handle item : given) {
    positions.push_back(mesh_position(map, item, each));
  }
  return positions;
}

nb::object place_object(const Map& map, Point cell) {
  return nb::cast(Place{map.units().point_out(cell), cell, !map.units().are_cells()});
}

nb::tuple places_arrays(const Map& map, std::span<const Cell> cells) {
  return arrays_of(map, cells, ItemType::int32);
}

nb::tuple places_arrays(const Map& map, std::span<const Point> points) {
  return arrays_of(map, points, ItemType::float64);
}

nb::tuple position_object(const Map& map, Position position) {
  return map.is_level() ? nb::make_tuple(position.x, position.y, position.z)
                        : nb::make_tuple(position.x, position.y);
}

nb::object positions_array(const Map& map, std::span<const Position> positions) {
  if (map.is_level()) {
    return copy_array(ItemType::float64, {positions.size(), 3}, positions.data());
  }
  const NewArray<double> array({positions.size(), 2});
  for (std::size_t index = 0; index < positions.size(); ++index) {
    array.items[2 * index] = positions[index].x;
    array.items[2 * index + 1] = positions[index].y;
  }
  return array.object;
}

void bind_places(nb::module_& module) {
  bind_place_class(module);
  module.def("place",
             [](double x, double y, bool by_cell) { return Place{{x, y}, {x, y}, by_cell}; });
  module.def("named_places", named_places);
  module.def("mesh_locate", [](const Map& map, nb::handle points) {
    return positions_array(map, mesh_positions(map, points, "the points"));
  });
  module.def("grid_locate", [](const Map& map, nb::handle places) {
    return places_arrays(map, grid_cells(map, places, "places"));
  });
}

}  // namespace cairnway::python
