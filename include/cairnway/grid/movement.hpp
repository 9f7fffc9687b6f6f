#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/names.hpp"

namespace cairnway {

/// The cost of a tile that cannot be entered.
inline constexpr double wall = std::numeric_limits<double>::infinity();

/// When a unit may step diagonally, given the two cells beside the step.
enum class Diagonal : std::uint8_t { never, no_corner_cutting, one_side_open, always };

/// The lengths of a straight and of a diagonal step.
enum class Metric : std::uint8_t {
  octile,        ///< 1 and the square root of 2.
  ten_fourteen,  ///< 10 and 14.
  uniform,       ///< 1 and 1.
};

/// The multiplier, or `wall`, for every tile that has the name `tile`.
struct TerrainCost {
  std::string tile;  ///< On a mesh, the name of an area or of a kind of link.
  double cost = 1;   ///< Above 0.

  /// Compares the name and the cost.
  friend bool operator==(const TerrainCost&, const TerrainCost&) = default;
};

/// The rules of one kind of unit. A step costs its length times the multiplier of the cell entered.
struct Movement {
  /// Hexagonal grids have no diagonals, and ignore the default.
  Diagonal diagonal = Diagonal::no_corner_cutting;
  Metric metric = Metric::octile;  ///< On hexagons every step has the straight length.
  /// Overrides the costs of the tiles that it names. Where several entries match, the last wins.
  std::vector<TerrainCost> terrain;
  /// The side of a square unit in cells. Its position, which sets its costs, is its top-left cell.
  std::int32_t size = 1;
  /// The radius of a round unit in cells: it keeps off the cells whose centres are this near to the
  /// centre of a wall, or nearer. The map's edge is not a wall.
  double radius = 0;

  /// Movements that are equal, with their terrain in the same order, share their compiled rules and
  /// index.
  friend bool operator==(const Movement&, const Movement&) = default;
};

template <>
struct EnumNames<Diagonal> {
  static constexpr std::string_view what = "diagonal rule";
  static constexpr auto values =
      std::to_array<std::string_view>({"never", "no-corner-cutting", "one-side-open", "always"});
};

template <>
struct EnumNames<Metric> {
  static constexpr std::string_view what = "metric";
  static constexpr auto values = std::to_array<std::string_view>({"octile", "10-14", "uniform"});
};

}  // namespace cairnway
