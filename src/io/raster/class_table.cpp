#include "io/raster/class_table.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/table.hpp"

namespace cairnway::io {
namespace {

/// The column called cost or the like, or else the last. The first holds the codes.
std::size_t cost_column(const Table& table) {
  const auto& columns = table.columns();
  const auto named = std::find_if(columns.begin() + 1, columns.end(), [](const std::string& name) {
    const std::string key = column_key(name);
    return is_weight_name(name) || key == "resistance" || key == "friction";
  });
  return named == columns.end() ? columns.size() - 1 : named - columns.begin();
}

Result<ClassTable> read_rows(Table& table) {
  if (table.width() < 2) {
    return Error{"a table of classes needs two columns: the class and its cost"};
  }
  const std::size_t column = cost_column(table);
  ClassTable classes;
  while (table.next()) {
    const Row& row = table.row();
    const auto code = table.number(0);
    if (!code || !std::isfinite(code->real)) {
      return table.error("the class " + quote(row[0]) + " is not a number");
    }
    const auto cost = lower_case(row[column]) == "wall" ? Number::of(wall) : table.number(column);
    if (!cost || !(cost->real > 0)) {
      return table.error("a cost must be above 0 or 'wall', not " + quote(row[column]));
    }
    Tile tile{{plain_text_of(code->real)}, cost->real};
    for (std::size_t other = 1; other < row.size(); ++other) {
      if (other != column && !row[other].empty() && !looks_like_number(row[other])) {
        tile.names.emplace_back(row[other]);
      }
    }
    if (!classes.emplace(code->real, std::move(tile)).second) {
      return table.error("the class " + quote(row[0]) + " is listed twice");
    }
  }
  CAIRNWAY_TRY(table.finish());
  return classes;
}

}  // namespace

Result<std::optional<ClassTable>> read_class_table(const Source& source) {
  const ReadOptions& options = source.options;
  if (options.classes.empty()) {
    return std::optional<ClassTable>();
  }
  const auto bytes = source.files.read(options.classes);
  CAIRNWAY_TRY(bytes);
  auto table = Table::open(*bytes, options.table);
  auto classes = table ? read_rows(*table) : table.error();
  if (!classes) {
    return locate_error(options.classes, classes.error());
  }
  return std::optional(*std::move(classes));
}

}  // namespace cairnway::io
