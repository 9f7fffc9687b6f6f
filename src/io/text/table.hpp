#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/io/network_options.hpp"
#include "io/text/number.hpp"
#include "io/text/rows.hpp"
#include "io/text/table_layout.hpp"
#include "io/text/wording.hpp"

namespace cairnway::io {

/// The position of the column that a user calls `name`: by its name, in any letter case, or by its
/// number, counting from 1. The error suggests a name.
Result<std::size_t> find_column(std::span<const std::string> columns, std::string_view name,
                                std::string_view noun = "column");

/// A table as people save it, read row by row. It finds the separator, the title and the header by
/// itself, and passes over comments and empty rows. It borrows its text.
class Table {
 public:
  static Result<Table> open(std::string_view text, const TableOptions& options = {});

  const TableLayout& layout() const { return layout_; }
  bool has_header() const { return !layout_.header.empty(); }
  std::size_t width() const { return layout_.width; }
  /// The header's names or, without one, the columns' numbers.
  const std::vector<std::string>& columns() const { return columns_; }
  /// The columns that have a name or, without a header, values. Others are margins or row numbers.
  std::vector<std::size_t> used_columns() const;

  /// Moves to the next row of data. False at the end or on a fault, which `finish` then gives.
  bool next();
  /// The lines that `next` has not reached, for a caller that can read some of them faster.
  LineReader& lines() { return lines_; }
  const Row& row() const { return row_; }
  /// The number in a column of the present row.
  std::optional<Number> number(std::size_t column) {
    return numbers_.read(row_[column], row_.line());
  }
  /// The same for the short numbers that most are, faster. If it is false, ask `number`.
  [[gnu::always_inline]] bool short_number(std::size_t column, Number& number) const {
    return has_room(row_[column]) && numbers_.read_short(row_[column], number);
  }
  Error error(std::string_view cause) const { return error_at_line(row_.line(), cause); }
  /// Whether all rows were well formed and their numbers unambiguous.
  Result<> finish() const;

 private:
  Table(std::string_view text, TableLayout layout, const TableOptions& options);
  /// Whether the quick readers can look past the field. One that was unescaped is outside the text.
  bool has_room(std::string_view field) const {
    const std::less<const char*> is_before;
    return is_before(text_start_, field.data()) && is_before(field.data(), last_short_start_);
  }
  bool is_comment(std::string_view line);
  bool repeats_header() const;
  bool fail(Error error);

  TableLayout layout_;
  std::vector<std::string> columns_;
  std::optional<bool> has_comments_;
  const char* text_start_;
  const char* last_short_start_;
  LineReader lines_;
  RowSplitter splitter_;
  NumberReader numbers_;
  Row row_;
  std::optional<Error> fault_;
};

}  // namespace cairnway::io
