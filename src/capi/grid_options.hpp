#pragma once

#include "cairnway/engine/grid_map.hpp"
#include "capi/convert.hpp"

namespace cairnway::capi {

inline cairnway_status on_grid(const cairnway_map* map, FunctionRef<void(Call&, GridMap&)> body) {
  return on_kind<GridMap>(map, body);
}

inline std::size_t cell_count(GridShape shape) {
  return static_cast<std::size_t>(shape.width) * static_cast<std::size_t>(shape.height);
}

/// The next cell, going row after row.
inline Cell cell_after(Cell cell, GridShape shape) {
  return cell.x + 1 < shape.width ? Cell{cell.x + 1, cell.y} : Cell{0, cell.y + 1};
}

/// The caller's options, or the defaults.
inline cairnway_grid_options or_default(const cairnway_grid_options* options) {
  return options != nullptr ? *options : cairnway_default_grid_options();
}

/// For one path. It overwrites `options`, whose memory is reused.
void read_path_options(Call& call, const cairnway_grid_options& given, PathOptions& options);
/// For calls that take no `search` and keep no `trace`.
PathOptions read_batch_options(Call& call, const cairnway_grid_options& given);
/// For calls that search for no path.
FieldOptions read_field_options(Call& call, const cairnway_grid_options& given);

/// Fills the outputs of a call that finds one path, and ends it.
void write_grid_path(Call& call, const GridPath& found, cairnway_path* path, cairnway_cells* cells,
                     cairnway_points* points);
cairnway_path grid_summary(const GridPath& path);

}  // namespace cairnway::capi
