#include "cli/value_rows.hpp"

#include <algorithm>
#include <optional>

#include "cairnway/io/text.hpp"
#include "io/text/table.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t fewest_fields = 3;

/// Nodes can be called anything, so only these words make a row a header.
bool is_header_of_edits(std::span<const std::string> columns, const Graph* graph) {
  if (columns.size() < fewest_fields || columns[2] == "null" || parse_number(columns[2]) ||
      io::looks_like_number(columns[2])) {
    return false;
  }
  const std::string start = io::column_key(columns[0]) + "," + io::column_key(columns[1]);
  if (start != "x,y" && start != "x1,y1" && start != "from,to" && start != "source,target") {
    return false;
  }
  const bool names_nodes = graph != nullptr && graph->find(columns[0]) && graph->find(columns[1]);
  const std::string third = io::column_key(columns[2]);
  return !names_nodes || third == "weight" || third == "cost";
}

/// A lone quotation mark is a tile.
bool is_as_typed(std::string_view line) {
  const std::size_t semicolon = line.find(';');
  const bool has_several_rows = semicolon != line.npos && !line.starts_with('"') &&
                                split(line.substr(0, semicolon), ',').size() >= fewest_fields;
  return has_several_rows || std::ranges::count(line, '"') % 2 != 0;
}

/// Commas come last, since beside the others they may be in names and numbers.
char separator_of(std::string_view line) {
  for (const char separator : {';', '\t'}) {
    const bool pads_commas = separator == '\t' && line.find(",\t") != line.npos;
    if (!pads_commas && split(line, separator).size() >= fewest_fields) {
      return separator;
    }
  }
  return ',';
}

class SavedRows {
 public:
  explicit SavedRows(std::size_t names) : names_(names) {}

  Result<> add_table(io::Table& table) {
    while (table.next()) {
      CAIRNWAY_TRY(add(table.row(), table.layout().separator));
    }
    return table.finish();
  }

  Result<> add_lines(std::string_view text) {
    LineReader lines(text);
    io::Row row;
    while (const auto line = lines.next_filled()) {
      if (is_as_typed(*line)) {
        std::ranges::move(typed_rows(*line), std::back_inserter(rows_));
      } else if (lines.number() > 1 || !line->starts_with("sep=")) {
        const char separator = separator_of(*line);
        CAIRNWAY_TRY(io::RowSplitter(separator).split(*line, lines, row));
        CAIRNWAY_TRY(add(row, separator));
      }
    }
    return {};
  }

  Result<std::vector<ValueRow>> finish() && {
    if (numbers_) {
      CAIRNWAY_TRY(numbers_->finish("; put commas between the fields and points in the numbers"));
    }
    return std::move(rows_);
  }

 private:
  Result<> add(const io::Row& row, char separator) {
    if (row.empty()) {
      return {};
    }
    if (row.size() < fewest_fields) {
      return io::error_at_line(
          row.line(), "the row that begins with " + quote(row[0]) + " needs at least three fields");
    }
    ValueRow& values = rows_.emplace_back();
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string_view field = row[column];
      const bool may_have_comma =
          column >= names_ && (separator != ',' || field.find(',') != field.npos);
      values.push_back(may_have_comma ? with_point(field, separator, row.line())
                                      : std::string(field));
    }
    return {};
  }

  std::string with_point(std::string_view field, char separator, std::size_t line) {
    if (!numbers_) {
      numbers_.emplace(0, separator == ';' ? ',' : '.');
    }
    const auto number = numbers_->read(field, line);
    return number && !parse_number(field) ? number_text(number->real) : std::string(field);
  }

  std::size_t names_;
  std::optional<io::NumberReader> numbers_;
  std::vector<ValueRow> rows_;
};

}  // namespace

std::vector<ValueRow> typed_rows(std::string_view text) {
  std::vector<ValueRow> rows;
  LineReader lines(text);
  while (const auto line = lines.next_filled()) {
    for (const std::string_view row : split(*line, ';')) {
      if (!row.empty()) {
        const auto values = split(row, ',');
        rows.emplace_back(values.begin(), values.end());
      }
    }
  }
  return rows;
}

Result<std::vector<ValueRow>> saved_rows(std::string_view text, const Graph* graph) {
  SavedRows rows(leading_names(graph));
  auto table = io::Table::open(text, {.header = true, .comments = false});
  const bool has_header = table && is_header_of_edits(table->columns(), graph);
  CAIRNWAY_TRY(has_header ? rows.add_table(*table) : rows.add_lines(text));
  return std::move(rows).finish();
}

}  // namespace cairnway::cli
