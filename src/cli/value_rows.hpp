#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/graph/graph.hpp"

namespace cairnway::cli {

/// The fields of one edit or link.
using ValueRow = std::vector<std::string>;

/// A row on a graph begins with two nodes, whose names may look like numbers, as `007` does.
inline std::size_t leading_names(const Graph* graph) {
  return graph != nullptr ? 2 : 0;
}

/// Rows as they are typed in an option: `3,4,#;5,6,8`.
std::vector<ValueRow> typed_rows(std::string_view text);

/// The rows of a file, as they are typed or as a spreadsheet saves them. Their numbers are given
/// a decimal point. `graph` is null on other maps.
Result<std::vector<ValueRow>> saved_rows(std::string_view text, const Graph* graph);

}  // namespace cairnway::cli
