#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cairnway::cli {

/// A cost for people: whole numbers in full, others to about seven digits, "-" for infinity.
std::string cost_text(double cost);
/// A count with commas between its thousands.
std::string count_text(std::uint64_t count);
/// A count and its noun, as in "1 cell" and "1,024 cells".
std::string count_text(std::uint64_t count, std::string_view noun);
/// A time in the unit that suits it: "840 us", "12.3 ms", "1.50 s".
std::string time_text(double microseconds);
/// A size in the unit that suits it: "512 B", "1.2 MB".
std::string bytes_text(std::uint64_t bytes);

/// Rows in aligned columns, the first `left_columns` to the left and the rest to the right. The
/// cells are made printable.
std::string table_text(const std::vector<std::vector<std::string>>& rows,
                       std::size_t left_columns = 1);

}  // namespace cairnway::cli
