#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cairnway/core/names.hpp"
#include "cairnway/core/point.hpp"
#include "cairnway/io/edge_shapes.hpp"
#include "cairnway/io/grid_frame.hpp"

namespace cairnway {

class GridMap;
class GraphMap;
class MeshMap;

/// The three kinds of map.
enum class MapKind : std::uint8_t { grid, graph, mesh };

template <>
struct EnumNames<MapKind> {
  static constexpr std::string_view what = "kind of map";
  static constexpr auto values = std::to_array<std::string_view>({"grid", "graph", "mesh"});
};

/// Something that a reader found or decided, such as which column is the weight.
struct Note {
  std::string topic;  ///< A word or two, such as "walls".
  std::string text;   ///< For people to read.
};

/// A named point of a level, which can be a start or a goal. On a grid it is in cells.
struct NamedPlace {
  std::string name;  ///< Several places may share it.
  Point point;       ///< It need not be walkable.
};

/// Names of tiles that are of one sort, such as "layers" or "colours".
struct TileNames {
  std::string heading;             ///< What `info` calls the sort.
  std::vector<std::string> names;  ///< Each can be given in `terrain`.
};

/// A map, ready to be searched, and what its file said about it.
struct MapFile {
  /// In the order of `MapKind`, and never null.
  std::variant<std::shared_ptr<GridMap>, std::shared_ptr<GraphMap>, std::shared_ptr<MeshMap>> map;
  /// The name of the format that it was read as.
  std::string format;
  std::vector<Note> notes;         ///< What users should know of how it was read.
  std::vector<NamedPlace> places;  ///< The named points of a level.
  /// Only for a grid whose points are not plain cells.
  std::optional<GridFrame> frame;
  /// What `terrain` can name on a grid whose tiles have several names each.
  std::vector<TileNames> tile_names;
  EdgeShapes shapes;       ///< For a graph, the lines of its edges if its file draws them.
  std::string projection;  ///< For a graph, that of its coordinates if its file names one.
  /// The other files that were read for it, such as a picture or a node table.
  std::vector<std::string> other_files;

  /// Which of `grid`, `graph` and `mesh` may be called.
  MapKind kind() const { return static_cast<MapKind>(map.index()); }
  ///@{
  /// The map, which must be of that kind.
  GridMap& grid() const { return *std::get<0>(map); }
  GraphMap& graph() const { return *std::get<1>(map); }
  MeshMap& mesh() const { return *std::get<2>(map); }
  ///@}
};

}  // namespace cairnway
