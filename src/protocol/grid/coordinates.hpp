#pragma once

#include <string_view>
#include <vector>

#include "cairnway/io/grid_units.hpp"
#include "cairnway/io/json_writer.hpp"
#include "cairnway/io/map_file.hpp"
#include "protocol/field.hpp"
#include "protocol/request.hpp"

namespace cairnway {

namespace field {
inline constexpr Field cells{"cells", Syntax::flag, "",
                             "Points and costs are in cells, not in the file's own coordinates"};
}

/// Converts between cells and the places and costs of one request. Those are in the file's own
/// coordinates, unless the request says `cells`; a place may also be one that the file names.
class GridCoordinates : public GridUnits {
 public:
  static Result<GridCoordinates> of(const MapFile& file, const Request& request);

  /// `what` names the value in messages.
  Result<Point> point(Json place, std::string_view what) const;
  Result<Cell> cell(Json place, std::string_view what) const;
  /// A list of places, which is empty if it is absent. A name stands for every place that has it.
  Result<std::vector<Cell>> cells(Json places, std::string_view what) const;

  /// Writes x and y, without brackets.
  void write_coordinates(Cell cell, JsonWriter& out) const {
    if (are_cells()) {
      out.value(cell.x).value(cell.y);
    } else {
      const Point point = point_out(centre_of(cell));
      out.value(point.x).value(point.y);
    }
  }
  void write(Cell cell, JsonWriter& out) const {
    write_coordinates(cell, out.begin_list());
    out.end_list();
  }

  /// The cell at a pair of numbers that are part of a longer list.
  Result<Cell> cell_at(Json x, Json y, std::string_view what) const;

 private:
  GridCoordinates(const MapFile& file, GridUnits units) : GridUnits(units), file_(&file) {}

  const MapFile* file_;
};

}  // namespace cairnway
