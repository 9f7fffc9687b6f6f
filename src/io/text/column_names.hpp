#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cairnway::io {

/// Two columns whose names differ as those of an edge's ends do.
struct ColumnPair {
  std::size_t from = 0;
  std::size_t to = 0;
  /// Whether the names have words such as `from` and `to`, rather than 1 and 2 or a and b.
  bool has_direction = false;
  /// Whether what they share is a usual word for a node.
  bool names_nodes = false;
};

/// The leftmost pair such as `from_stop` and `to_stop`, `city1` and `city2` or `node_a` and
/// `node_b`. Pairs of dates, coordinates and weights do not count.
std::optional<ColumnPair> find_column_pair(std::span<const std::string> names);

/// Whether a column of that name numbers the rows.
bool is_index_name(std::string_view name);

}  // namespace cairnway::io
