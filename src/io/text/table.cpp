#include "io/text/table.hpp"

#include <algorithm>

namespace cairnway::io {
namespace {

char mark_of(std::optional<DecimalMark> decimal) {
  if (!decimal) {
    return 0;
  }
  return *decimal == DecimalMark::comma ? ',' : '.';
}

}  // namespace

Result<std::size_t> find_column(std::span<const std::string> columns, std::string_view name,
                                std::string_view noun) {
  name = trimmed(name);
  for (const bool is_exact : {true, false}) {
    const auto matches = [&](const std::string& column) {
      return is_exact ? column == name : column_key(column) == column_key(name);
    };
    const auto count = std::ranges::count_if(columns, matches);
    if (count == 1) {
      return std::ranges::find_if(columns, matches) - columns.begin();
    }
    if (count > 1) {
      return Error{"more than one " + std::string(noun) + " is called " + quote(name) +
                   "; give its number"};
    }
  }
  if (const std::int64_t number = plain_digits(name);
      number >= 1 && static_cast<std::size_t>(number) <= columns.size()) {
    return number - 1;
  }
  const std::vector<std::string_view> names(columns.begin(), columns.end());
  return Error{unknown_name_message(noun, name, names)};
}

Result<Table> Table::open(std::string_view text, const TableOptions& options) {
  TableLayout layout = find_layout(text, options.header);
  if (layout.width == 0) {
    return Error{"the table is empty"};
  }
  return Table(text, std::move(layout), options);
}

Table::Table(std::string_view text, TableLayout layout, const TableOptions& options)
    : layout_(std::move(layout)),
      columns_(layout_.header),
      has_comments_(options.comments),
      text_start_(text.data()),
      last_short_start_(text.data() +
                        std::max(std::ssize(text) - short_decimal_reach, std::ptrdiff_t{0})),
      lines_(text),
      splitter_(layout_.separator),
      numbers_(mark_of(options.decimal), layout_.separator == ';' ? ',' : '.') {
  while (columns_.size() < layout_.width) {
    columns_.push_back(std::to_string(columns_.size() + 1));
  }
  std::string_view line;
  while (lines_.number() < layout_.lines_before_data && lines_.next(line)) {
  }
}

std::vector<std::size_t> Table::used_columns() const {
  std::vector<std::size_t> used;
  for (std::size_t column = 0; column < width(); ++column) {
    const bool has_values = std::ranges::any_of(
        layout_.sample, [column](const SampleRow& row) { return !row[column].empty(); });
    const bool is_row_number = column == 0 && width() > 2;
    if (has_header() ? !columns_[column].empty() || (has_values && !is_row_number) : has_values) {
      used.push_back(column);
    }
  }
  return used;
}

bool Table::next() {
  for (std::string_view line; lines_.next(line);) {
    if (line.empty() || (line.front() <= '%' && is_comment(line))) {
      if (fault_) {
        return false;
      }
      continue;
    }
    if (const auto split = splitter_.split(line, lines_, row_); !split) {
      return fail(split.error());
    }
    if (row_.size() > width()) {
      return fail(error("the row has " + std::to_string(row_.size()) + " fields, but the table " +
                        "has " + std::to_string(width()) +
                        " columns; put quotes round a field that holds the separator"));
    }
    if (!row_.empty() && !repeats_header()) {
      return true;
    }
  }
  return false;
}

bool Table::is_comment(std::string_view line) {
  if (!has_comment_mark(line)) {
    return false;
  }
  line = trimmed(line);
  const bool could_be_data =
      layout_.separator != any_blanks && line.size() > 1 && !is_blank(line[1]) &&
      static_cast<std::size_t>(std::ranges::count(line, layout_.separator)) + 1 >= width();
  if (could_be_data && !has_comments_) {
    fail(error_at_line(lines_.number(), quote(line) +
                                            " may be a comment or a row of data; say which with " +
                                            "--comments yes or --comments no"));
  }
  return !could_be_data || has_comments_ != false;
}

// Files that were joined end to end have their header again.
bool Table::repeats_header() const {
  if (!has_header()) {
    return false;
  }
  for (std::size_t column = width(); column-- > 0;) {
    if (row_[column] != layout_.header[column]) {
      return false;
    }
  }
  return true;
}

bool Table::fail(Error error) {
  fault_ = std::move(error);
  return false;
}

Result<> Table::finish() const {
  return fault_ ? Result<>(*fault_) : numbers_.finish();
}

}  // namespace cairnway::io
