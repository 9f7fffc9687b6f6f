#pragma once

#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/graph/adjacency.hpp"
#include "cairnway/io/geography.hpp"
#include "cairnway/io/map_file.hpp"

namespace cairnway {

/// The cells that a name stands for on a grid: the file's places of that name or, if it has none,
/// the cells whose tile has it, row after row. `NAME#2` is the second of those.
Result<std::vector<Point>> find_places(const MapFile& file, std::string_view name);

/// The same where one cell is wanted. The error for several says how to pick one.
Result<Point> find_place(const MapFile& file, std::string_view name);

/// The cell that holds a point in the file's own coordinates, or `out_of_bounds`.
Result<Cell> cell_at_point(const MapFile& file, Point point);

/// Names of tiles that are of one sort, each with the number of cells that answer to it.
struct TileNameCounts {
  std::string_view heading;  ///< That of the `TileNames`, whose text it borrows.
  std::vector<std::pair<std::string_view, std::size_t>> counts;  ///< The commonest first.
};

/// What `terrain` can name on a grid: up to `most` names of each sort, the commonest first.
std::vector<TileNameCounts> count_tile_names(const MapFile& file, std::size_t most);

/// Snaps points to the nearest nodes of a graph, whose file must outlast it.
class NodeFinder {
 public:
  /// Indexes the nodes' coordinates, so keep it for many points.
  explicit NodeFinder(const MapFile& file);

  /// Takes x and y, or a longitude and a latitude. A point far from the whole network is
  /// `out_of_bounds`, since it is more likely a mistake than meant.
  Result<NodeId> find(Point point) const;

 private:
  const MapFile& file_;
  NearestPoint nearest_;
};

/// The size in cells of the raster that a graph was made from, if it was made from one.
std::optional<Cell> raster_size(const MapFile& file);

}  // namespace cairnway
