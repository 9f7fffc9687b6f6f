#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cairnway::io {

/// One of the first rows of a table, from which its layout is worked out.
struct SampleRow {
  std::vector<std::string> fields;
  /// The lines on which it begins and ends.
  std::size_t line = 0;
  std::size_t last_line = 0;

  std::string_view operator[](std::size_t column) const {
    return column < fields.size() ? fields[column] : std::string_view();
  }
};

/// How a table is written, and where its data begins.
struct TableLayout {
  char separator = ',';
  /// The columns' names. Empty if the table has no header.
  std::vector<std::string> header;
  /// Whether the first row was taken for data although nothing shows that it is.
  bool header_is_in_doubt = false;
  std::size_t width = 0;
  /// The first rows of data, and whether they are all that there are.
  std::vector<SampleRow> sample;
  bool sample_is_whole = false;
  /// How many lines the title, the header and the comments above them take.
  std::size_t lines_before_data = 0;
  /// The first line that was passed over as a title, or 0.
  std::size_t title_line = 0;
};

/// Whether a line begins with `#` or `%`.
bool has_comment_mark(std::string_view line);

/// A column's name as it is compared: in lower case, without spaces, dots, dashes and underscores.
std::string column_key(std::string_view name);

/// The two columns whose names say that they hold the ends of an edge, if there are such.
std::optional<std::pair<std::size_t, std::size_t>> find_end_columns(
    std::span<const std::string> names);

/// Whether a column of that name is a weight even if the user does not say so.
bool is_weight_name(std::string_view name);

/// Finds the separator, title and header of a table. `has_header` is the user's word on the last.
TableLayout find_layout(std::string_view text, std::optional<bool> has_header);

}  // namespace cairnway::io
