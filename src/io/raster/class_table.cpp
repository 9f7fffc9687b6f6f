#include "io/raster/class_table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/text/table.hpp"

namespace cairnway::io {
namespace {

bool is_cost_name(std::string_view name) {
  const std::string key = column_key(name);
  return is_weight_name(name) || key == "resistance" || key == "friction";
}

/// The columns of the classes and of their costs. Unless names tell, they are the first and the
/// last of those that do not hold words.
Result<std::pair<std::size_t, std::size_t>> find_class_columns(const Table& table) {
  const auto& names = table.columns();
  std::vector<std::size_t> columns = table.used_columns();
  std::erase_if(columns, [&](std::size_t column) {
    const auto has_value = [column](const SampleRow& row) {
      return looks_like_number(row[column]) || lower_case(row[column]) == "wall";
    };
    const auto& sample = table.layout().sample;
    return !is_cost_name(names[column]) && std::ranges::none_of(sample, has_value);
  });
  if (columns.size() < 2) {
    return Error{"a table of classes needs two columns of numbers: the class and its cost"};
  }
  const auto named =
      std::ranges::find_if(columns, [&](auto column) { return is_cost_name(names[column]); });
  const std::size_t cost = named == columns.end() ? columns.back() : *named;
  std::erase(columns, cost);
  const auto code = std::ranges::find_if(columns, [&](auto column) {
    const std::string key = column_key(names[column]);
    return key == "class" || key == "code" || key == "value" || key == "gridcode";
  });
  return std::pair(code == columns.end() ? columns.front() : *code, cost);
}

Result<ClassTable> read_rows(Table& table) {
  const auto columns = find_class_columns(table);
  CAIRNWAY_TRY(columns);
  const auto [code_column, column] = *columns;
  ClassTable classes;
  while (table.next()) {
    const Row& row = table.row();
    const auto code = table.number(code_column);
    if (!code || !std::isfinite(code->real)) {
      return table.error("the class " + quote(row[code_column]) + " is not a number");
    }
    const auto cost = lower_case(row[column]) == "wall" ? Number::of(wall) : table.number(column);
    if (!cost || !(cost->real > 0)) {
      return table.error("a cost must be above 0 or 'wall', not " + quote(row[column]));
    }
    Tile tile{{plain_text_of(code->real)}, cost->real};
    for (std::size_t other = 0; other < row.size(); ++other) {
      if (other != column && !row[other].empty() && !looks_like_number(row[other])) {
        tile.names.emplace_back(row[other]);
      }
    }
    if (!classes.emplace(code->real, std::move(tile)).second) {
      return table.error("the class " + quote(row[code_column]) + " is listed twice");
    }
  }
  CAIRNWAY_TRY(table.finish());
  return classes;
}

/// The legends of the USA's National Land Cover Database and of Europe's CORINE Land Cover.
constexpr int nlcd_codes[] = {11, 12, 21, 22, 23, 24, 31, 41, 42, 43,
                              51, 52, 71, 72, 73, 74, 81, 82, 90, 95};
constexpr int corine_codes[] = {111, 112, 121, 122, 123, 124, 131, 132, 133, 141, 142,
                                211, 212, 213, 221, 222, 223, 231, 241, 242, 243, 244,
                                311, 312, 313, 321, 322, 323, 324, 331, 332, 333, 334,
                                335, 411, 412, 421, 422, 423, 511, 512, 521, 522, 523};

bool are_codes_of(std::span<const int> legend, std::span<const double> values) {
  std::set<double> found;
  for (const double value : values) {
    if (!std::isnan(value) && found.insert(value).second &&
        std::ranges::count(legend, value) == 0) {
      return false;
    }
  }
  // One or two, or a run such as 21, 22, 23, may be costs by chance.
  return found.size() >= 3 && *found.rbegin() - *found.begin() >= 10;
}

}  // namespace

bool are_land_cover_codes(std::span<const double> values) {
  return are_codes_of(nlcd_codes, values) || are_codes_of(corine_codes, values);
}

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
