#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cairnway/core/names.hpp"

namespace cairnway {

/// What stands between a number's whole part and its fraction.
enum class DecimalMark : std::uint8_t { point, comma };

/// Settles what a table leaves in doubt. What is unset is worked out from the table.
struct TableOptions {
  /// Whether the first row names the columns.
  std::optional<bool> header;
  /// Whether a full row that begins with `#` or `%` is a comment.
  std::optional<bool> comments;
  std::optional<DecimalMark> decimal;  ///< In doubt where `1,234` could be either.
};

/// What is done to a column's values to make them weights.
enum class WeightTransform : std::uint8_t {
  reciprocal,    ///< One over the value, for conductances and speeds.
  negative_log,  ///< Minus its natural logarithm, for probabilities.
};

/// What a weight of 0 stands for.
enum class Zeros : std::uint8_t { edge, no_edge };

/// What the two coordinates of a point are.
enum class Coordinates : std::uint8_t {
  planar,
  geographic,  ///< Longitude and latitude, in degrees.
};

/// How to read a graph. A column is given by its name or by its number, counting from 1.
struct NetworkOptions {
  /// A column or attribute; `none` for 1 on every edge; or `straight-line` (also `great-circle`)
  /// for the distance between an edge's ends.
  std::string weight;
  std::optional<WeightTransform> transform;  ///< Without one, the values are the weights.
  std::optional<Zeros> zeros;  ///< By default an edge, unless a matrix shows otherwise.
  /// Makes every edge run both ways.
  bool undirected = false;
  /// Makes every edge run only as it is written, whatever the file declares.
  bool directed = false;
  ///@{
  /// The columns of an edge's ends. If empty, they are worked out from the table.
  std::string from_column;
  std::string to_column;
  ///@}
  /// Leaves out edges that lack an end, a weight or needed coordinates, which are otherwise errors.
  bool skip_missing = false;

  /// A table of the nodes' names and coordinates, or a DIMACS `.co` file.
  std::string node_table;
  ///@{
  /// The node table's columns. If empty, they are found by their usual names.
  std::string id_column;
  std::string name_column;
  std::string x_column;
  std::string y_column;
  ///@}
  std::optional<Coordinates> coordinates;  ///< Overrides what is worked out from the file.
};

template <>
struct EnumNames<DecimalMark> {
  static constexpr std::string_view what = "decimal mark";
  static constexpr auto values = std::to_array<std::string_view>({"point", "comma"});
};

template <>
struct EnumNames<WeightTransform> {
  static constexpr std::string_view what = "transform";
  static constexpr auto values = std::to_array<std::string_view>({"reciprocal", "negative-log"});
};

template <>
struct EnumNames<Zeros> {
  static constexpr std::string_view what = "meaning of zeros";
  static constexpr auto values = std::to_array<std::string_view>({"edge", "no-edge"});
};

template <>
struct EnumNames<Coordinates> {
  static constexpr std::string_view what = "kind of coordinates";
  static constexpr auto values = std::to_array<std::string_view>({"planar", "geographic"});
};

}  // namespace cairnway
