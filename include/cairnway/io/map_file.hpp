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
  std::string topic;
  std::string text;
};

/// A named point of a level, which can be a start or a goal. On a grid it is in cells.
struct NamedPlace {
  std::string name;
  Point point;
};

/// How a grid's cells lie in the file's own coordinates.
struct GridFrame {
  /// Where the centre of cell [0, 0] is.
  Point origin;
  /// The change from one column to the next and from one row to the next; y is negative if it
  /// points up the map.
  Point step{1, 1};
  /// The length of a straight step, by which costs are multiplied on their way out.
  double cell_length = 1;
  /// What the coordinates are, for people: "metres", "cells from -16,-16".
  std::string unit;
  /// The map projection, if the file names one.
  std::string projection;

  Point to_file(Point cells) const {
    return {origin.x + cells.x * step.x, origin.y + cells.y * step.y};
  }
  Point to_cells(Point point) const {
    return {(point.x - origin.x) / step.x, (point.y - origin.y) / step.y};
  }
};

/// A map, ready to be searched, and what its file said about it.
struct MapFile {
  /// In the order of `MapKind`, and never null.
  std::variant<std::shared_ptr<GridMap>, std::shared_ptr<GraphMap>, std::shared_ptr<MeshMap>> map;
  /// The name of the format that it was read as.
  std::string format;
  std::vector<Note> notes;
  std::vector<NamedPlace> places;
  /// Only for a grid whose points are not plain cells.
  std::optional<GridFrame> frame;

  MapKind kind() const { return static_cast<MapKind>(map.index()); }
  /// The map, which must be of that kind.
  GridMap& grid() const { return *std::get<0>(map); }
  GraphMap& graph() const { return *std::get<1>(map); }
  MeshMap& mesh() const { return *std::get<2>(map); }
};

}  // namespace cairnway
