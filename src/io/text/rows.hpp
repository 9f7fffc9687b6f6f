#pragma once

#include <cstddef>
#include <forward_list>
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
  [[gnu::always_inline]] std::string_view operator[](std::size_t column) const {
    return column < size_ ? fields_[column] : std::string_view();
  }
  /// Whether a field lies outside the table's text, and so lasts only until the next row.
  bool has_copies() const { return !unescaped_.empty(); }
  /// The line on which the row begins.
  std::size_t line() const { return line_; }

 private:
  friend class RowSplitter;

  [[gnu::always_inline]] void add(std::string_view field) {
    if (size_ == fields_.size()) {
      fields_.resize(2 * size_ + 8);
    }
    fields_[size_++] = field;
  }
  void drop_empty_end() {
    while (size_ > 0 && fields_[size_ - 1].empty()) {
      --size_;
    }
  }

  std::vector<std::string_view> fields_;
  std::size_t size_ = 0;
  std::size_t line_ = 0;
  /// Holds the fields that differ from their text, through doubled quotes or line ends.
  std::forward_list<std::string> unescaped_;
};

/// Cuts lines into fields, which may be quoted as in RFC 4180 and may then span lines. A quotation
/// mark within a field that does not begin with one is text.
class RowSplitter {
 public:
  explicit RowSplitter(char separator) : separator_(separator) {}

  char separator() const { return separator_; }
  /// Splits `line`, the last that `lines` gave. Fails on a stray or unclosed quote.
  Result<> split(std::string_view line, LineReader& lines, Row& row) const {
    row.size_ = 0;
    row.line_ = lines.number();
    row.unescaped_.clear();
    return separator_ == any_blanks ? split_at_blanks(line, lines, row)
                                    : split_at_separator(line, lines, row);
  }

 private:
  static Result<> split_at_blanks(std::string_view line, LineReader& lines, Row& row);
  Result<> split_at_separator(std::string_view line, LineReader& lines, Row& row) const;
  /// Adds the field that `rest` begins with, after its opening quote, and leaves what follows the
  /// closing one. False if there is none.
  static inline bool take_quoted(std::string_view& rest, LineReader& lines, Row& row);
  static bool take_escaped(std::string_view& rest, LineReader& lines, Row& row);

  char separator_;
};

}  // namespace cairnway::io
