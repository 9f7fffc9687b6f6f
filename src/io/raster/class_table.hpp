#pragma once

#include <map>
#include <optional>

#include "cairnway/grid/palette.hpp"
#include "cairnway/io/load_map.hpp"

namespace cairnway::io {

/// The names and the cost of each class of a raster, by its code.
using ClassTable = std::map<double, Tile>;

/// Reads the table that the options name, if they name one.
Result<std::optional<ClassTable>> read_class_table(const ReadOptions& options);

}  // namespace cairnway::io
