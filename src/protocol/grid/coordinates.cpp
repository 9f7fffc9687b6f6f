#include "protocol/grid/coordinates.hpp"

#include <cmath>

#include "cairnway/io/grid_input.hpp"
#include "cairnway/io/places.hpp"

namespace cairnway {
namespace {

Error about(std::string_view what, const Error& error) {
  return {std::string(what) + ": " + error.message, error.status};
}

Error not_a_place(Json place, std::string_view what) {
  return place.mismatch(what, "two numbers, x and y");
}

}  // namespace

Result<GridCoordinates> GridCoordinates::of(const MapFile& file, const Request& request) {
  bool in_cells = false;
  CAIRNWAY_TRY(request.read("cells", in_cells));
  return GridCoordinates(file, in_cells ? GridUnits() : GridUnits(file.frame));
}

Result<Point> GridCoordinates::point(Json place, std::string_view what) const {
  if (const auto name = place.text()) {
    auto found = find_place(*file_, *name);
    return found ? found : about(what, found.error());
  }
  const auto x = place.at(0).number();
  const auto y = place.at(1).number();
  if (!x || !y || place.size() != 2) {
    return not_a_place(place, what);
  }
  return point_in({*x, *y});
}

Result<Cell> GridCoordinates::cell_at(Json x, Json y, std::string_view what) const {
  for (const Json coordinate : {x, y}) {
    const auto number = coordinate.number();
    if (!number || (are_cells() && *number != std::floor(*number))) {
      return coordinate.mismatch("each coordinate of " + std::string(what),
                                 are_cells() ? "a whole number" : "a number");
    }
  }
  const Point given{*x.number(), *y.number()};
  if (are_cells()) {
    return cell_holding(given, what);
  }
  auto cell = cell_at_point(*file_, given);
  return cell ? cell : about(what, cell.error());
}

Result<Cell> GridCoordinates::cell(Json place, std::string_view what) const {
  if (place.is_list() && place.size() == 2) {
    return cell_at(place.at(0), place.at(1), what);
  }
  const auto position = point(place, what);
  CAIRNWAY_TRY(position);
  return cell_holding(*position, what);
}

Result<std::vector<Cell>> GridCoordinates::cells(Json places, std::string_view what) const {
  std::vector<Cell> found;
  if (places.is_null()) {
    return found;
  }
  if (!places.is_list()) {
    return places.mismatch(quote(what), "a list of cells");
  }
  const std::string one = "a cell of " + quote(what);
  const auto add = [&](const Result<Cell>& next) -> Result<> {
    CAIRNWAY_TRY(next);
    found.push_back(*next);
    return {};
  };
  for (const Json place : places.items()) {
    if (!place.is_text()) {
      CAIRNWAY_TRY(add(cell(place, one)));
      continue;
    }
    const auto points = find_places(*file_, *place.text());
    if (!points) {
      return about(what, points.error());
    }
    for (const Point position : *points) {
      CAIRNWAY_TRY(add(cell_holding(position, one)));
    }
  }
  return found;
}

}  // namespace cairnway
