#pragma once

#include <string>

#include "cairnway/grid/lattice.hpp"

namespace cairnway {

/// A cell as messages write it: "3,4".
inline std::string cell_text(Cell cell) {
  return std::to_string(cell.x) + "," + std::to_string(cell.y);
}

/// "<what> 3,4 is outside the 2 x 2 map".
inline std::string outside_message(std::string_view what, Cell cell, GridShape shape) {
  return std::string(what) + " " + cell_text(cell) + " is outside the " +
         std::to_string(shape.width) + " x " + std::to_string(shape.height) + " map";
}

}  // namespace cairnway
