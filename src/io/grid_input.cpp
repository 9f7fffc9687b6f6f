#include "cairnway/io/grid_input.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace cairnway {

Result<Cell> cell_holding(Point point, std::string_view what) {
  constexpr double farthest = 2e9;
  if (!(std::abs(point.x) < farthest && std::abs(point.y) < farthest)) {
    return Error{std::string(what) + " " + number_text(point.x) + "," + number_text(point.y) +
                     " is outside the map",
                 Status::out_of_bounds};
  }
  return cell_under(point);
}

decltype(TileEdit::tile) tile_of_whole_number(const Palette& palette, std::int64_t number) {
  const std::string name = std::to_string(number);
  if (const auto kind = palette.find(name)) {
    return std::string_view(*std::ranges::find(palette.names(*kind), name));
  }
  return static_cast<double>(number);
}

}  // namespace cairnway
