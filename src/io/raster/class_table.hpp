#pragma once

#include <map>
#include <optional>

#include "cairnway/grid/palette.hpp"
#include "io/formats.hpp"

namespace cairnway::io {

/// The names and the cost of each class of a raster, by its code.
using ClassTable = std::map<double, Tile>;

/// Reads the table that the options name, if they name one.
Result<std::optional<ClassTable>> read_class_table(const Source& source);

}  // namespace cairnway::io
