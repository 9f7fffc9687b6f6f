#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"

namespace cairnway::cli {

/// The fields of one edit or link.
using ValueRow = std::vector<std::string>;

/// Rows as they are typed in an option: `3,4,#;5,6,8`.
std::vector<ValueRow> typed_rows(std::string_view text);

/// The rows of a file, as they are typed or as a spreadsheet saves them. After the first `names`
/// fields of each, numbers are given a decimal point.
Result<std::vector<ValueRow>> saved_rows(std::string_view text, std::size_t names);

}  // namespace cairnway::cli
