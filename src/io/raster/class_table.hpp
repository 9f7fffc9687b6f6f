#pragma once

#include <map>
#include <optional>
#include <span>

#include "cairnway/grid/palette.hpp"
#include "io/formats.hpp"

namespace cairnway::io {

/// The names and the cost of each class of a raster, by its code.
using ClassTable = std::map<double, Tile>;

/// Reads the table that the options name, if they name one.
Result<std::optional<ClassTable>> read_class_table(const Source& source);

/// Whether the values, apart from NaN, are several of the codes of a well-known map of land cover.
/// A format that cannot say so would otherwise have water, as class 11, for its cheapest ground.
bool are_land_cover_codes(std::span<const double> values);

}  // namespace cairnway::io
