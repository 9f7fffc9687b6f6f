#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "io/text/scanning.hpp"

namespace cairnway::io {

/// The separator of a table whose fields are set apart by runs of spaces and tabs.
inline constexpr char any_blanks = ' ';

/// The fields of one row, without quotes, padding or empty fields at the end.
class Row {
 public:
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  /// Empty for a column that the row does not reach.
  std::string_view operator[](std::size_t column) const {
    return column < size_ ? fields_[column] : std::string_view();
  }
  /// The line on which the row begins.
  std::size_t line() const { return line_; }

 private:
  friend class RowSplitter;

  void add(std::string_view field) {
    if (size_ == fields_.size()) {
      fields_.resize(2 * size_ + 8);
    }
    fields_[size_++] = field;
  }

  std::vector<std::string_view> fields_;
  std::size_t size_ = 0;
  std::size_t line_ = 0;
  /// Holds the fields of a row that had quotes.
  std::vector<std::string> unquoted_;
};

/// Cuts lines into fields. Rows with escaped quotes or fields that span lines go through libcsv.
class RowSplitter {
 public:
  explicit RowSplitter(char separator) : separator_(separator) {}

  char separator() const { return separator_; }
  /// Splits `line`, the last that `lines` gave. Fails on a stray or unclosed quote.
  Result<> split(std::string_view line, LineReader& lines, Row& row) const;
  /// The same for a line that needs no unescaping, which is the quick case. False for others.
  bool split_plain(std::string_view line, std::size_t line_number, Row& row) const;

 private:
  bool split_at_blanks(std::string_view line, Row& row) const;
  bool split_at_separator(std::string_view line, Row& row) const;
  Result<> split_quoted(std::string_view line, LineReader& lines, Row& row) const;

  char separator_;
};

}  // namespace cairnway::io
