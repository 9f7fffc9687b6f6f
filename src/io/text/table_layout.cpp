#include "io/text/table_layout.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "io/text/column_names.hpp"
#include "io/text/number.hpp"
#include "io/text/rows.hpp"

namespace cairnway::io {
namespace {

constexpr std::size_t sample_rows = 100;
constexpr std::size_t sample_bytes = 1 << 15;
constexpr std::size_t most_title_rows = 12;

using Rows = std::span<const SampleRow>;

/// The start of a table as one separator divides it.
struct Sample {
  char separator = ',';
  std::vector<SampleRow> rows;
  /// The last comment above the first row of several fields.
  std::string_view comment;
  std::size_t comment_line = 0;
  bool is_whole = true;
  /// Whether a row begins with "1" in quotes, as R numbers its first.
  bool has_quoted_row_number = false;
};

SampleRow copy_of(const Row& row, std::size_t last_line) {
  SampleRow copy{{}, row.line(), last_line};
  for (std::size_t column = 0; column < row.size(); ++column) {
    copy.fields.emplace_back(row[column]);
  }
  return copy;
}

Sample take_sample(std::string_view text, char separator) {
  Sample sample{separator};
  LineReader lines(text);
  Row row;
  bool has_begun = false;
  for (std::string_view line; lines.next(line);) {
    const bool has_enough = sample.rows.size() > most_title_rows + 2 &&
                            text.size() - lines.rest().size() > sample_bytes;
    if (sample.rows.size() == sample_rows || has_enough) {
      sample.is_whole = false;
      break;
    }
    if (has_comment_mark(line)) {
      if (!has_begun) {
        sample.comment = trimmed(line);
        sample.comment_line = lines.number();
      }
    } else if (!RowSplitter(separator).split(line, lines, row)) {
      // Reading the table reports the fault, if this separator is the one.
      sample.rows.push_back({{std::string(line)}, row.line(), row.line()});
    } else if (!row.empty()) {
      sample.rows.push_back(copy_of(row, lines.number()));
      sample.has_quoted_row_number |= line.starts_with("\"1\"");
      has_begun |= row.size() > 1;
    }
  }
  return sample;
}

/// The commonest number of fields above one, and how many rows have it.
std::pair<std::size_t, std::size_t> usual_width(Rows rows) {
  std::map<std::size_t, std::size_t> counts;
  std::pair<std::size_t, std::size_t> usual{1, 0};
  for (const SampleRow& row : rows) {
    const std::size_t width = row.fields.size();
    const std::size_t count = ++counts[width];
    if (width > 1 && std::pair(count, width) > std::pair(usual.second, usual.first)) {
      usual = {width, count};
    }
  }
  return usual;
}

std::size_t rows_divided(const Sample& sample) {
  return std::ranges::count_if(sample.rows, [](const auto& row) { return row.fields.size() > 1; });
}

/// Whether blanks divide the rows, and `marked` only found decimal commas or a tab among spaces.
bool is_divided_by_blanks(const Sample& blank, const Sample& marked) {
  const std::size_t width = usual_width(blank.rows).first;
  if (width < 3 || width <= usual_width(marked.rows).first) {
    return false;
  }
  for (const SampleRow& row : Rows(blank.rows).subspan(blank.rows.size() > 1 ? 1 : 0)) {
    for (const std::string& word : row.fields) {
      const bool must_be_number =
          marked.separator == '\t' || word.find(marked.separator) != std::string::npos;
      if (must_be_number && !looks_like_number(word)) {
        return false;
      }
    }
  }
  return true;
}

Sample sample_with_best_separator(std::string_view text) {
  text = without_bom(text);
  // Excel reads and some programs write a first line that names the separator.
  if (text.size() > 5 && lower_case(text.substr(0, 4)) == "sep=" && is_blank(text[5])) {
    return take_sample(text, text[4]);
  }
  Sample best;
  for (const char separator : {'\t', ';', '|', ','}) {
    Sample sample = take_sample(text, separator);
    if (usual_width(sample.rows).second > usual_width(best.rows).second) {
      best = std::move(sample);
    }
  }
  Sample blank = take_sample(text, any_blanks);
  if (best.rows.empty() || is_divided_by_blanks(blank, best)) {
    return blank;
  }
  // A title has spaces too, so the last row speaks for short tables.
  const bool is_rare = 2 * rows_divided(best) <= rows_divided(blank);
  const bool is_stray_tab =
      best.separator == '\t' && usual_width(blank.rows).second > usual_width(best.rows).second;
  return is_rare && (is_stray_tab || best.rows.back().fields.size() == 1) ? blank : best;
}

bool has_number(const SampleRow& row) {
  return std::ranges::any_of(row.fields, looks_like_number);
}

/// Whether a word of `row` comes again below, as a node would and a column's name would not.
bool recurs(const SampleRow& row, Rows below) {
  for (const SampleRow& other : below) {
    if (other.fields == row.fields) {
      continue;
    }
    for (std::size_t column = 0; column < 2; ++column) {
      if (!row[column].empty() && (row[column] == other[0] || row[column] == other[1])) {
        return true;
      }
    }
  }
  return false;
}

/// Such as `station1` and `station2`, above rows that are not more of the same.
bool begins_with_numbered_pair(const SampleRow& row, Rows below) {
  const std::string first = column_key(row[0]);
  const std::string second = column_key(row[1]);
  if (first.size() < 4 || first.size() != second.size()) {
    return false;
  }
  const std::string stem = first.substr(0, first.size() - 1);
  const bool is_pair = (first.back() == '1' && second == stem + '2') ||
                       (first.back() == 'a' && second == stem + 'b');
  return is_pair && !below.empty() && !column_key(below[0][0]).starts_with(stem);
}

/// Such as `from_stop` and `to_stop`, above rows that are not more of the same.
bool has_direction_words(const SampleRow& row, Rows below) {
  const auto has_them = [](const SampleRow& any) {
    const auto pair = find_column_pair(any.fields);
    return pair && pair->has_direction;
  };
  return !below.empty() && has_them(row) && !has_them(below[0]);
}

bool is_year(const std::string& field) {
  const std::int64_t number = plain_digits(field);
  return number >= 1800 && number <= 2200;
}

/// Such as `from,to,2024`. Nodes too may be called `start` and `end` or `u` and `v`, so those words
/// count only beside a year, above numbers or, if they are letters, above longer names.
bool names_ends_beside_number(const SampleRow& row, Rows below) {
  if (below.empty() || recurs(row, below)) {
    return false;
  }
  const auto ends = find_end_columns(row.fields);
  const auto is_unlike = [&](const SampleRow& other) {
    const std::string_view from = other[ends->first];
    const std::string_view to = other[ends->second];
    return (looks_like_number(from) && looks_like_number(to)) ||
           (row[ends->first].size() == 1 && from.size() > 1 && to.size() > 1);
  };
  if (ends && (std::ranges::any_of(row.fields, is_year) || std::ranges::all_of(below, is_unlike))) {
    return true;
  }
  return has_direction_words(row, below) && !(ends && column_key(row[ends->first]) == "start");
}

bool has_usual_names(const SampleRow& row, Rows below) {
  if (has_number(row) || recurs(row, below)) {
    return false;
  }
  const auto is_usual = [](const std::string& name) {
    return is_weight_name(name) || column_key(name) == "id";
  };
  return find_end_columns(row.fields) || std::ranges::any_of(row.fields, is_usual) ||
         begins_with_numbered_pair(row, below) || has_direction_words(row, below);
}

bool has_words_above_numbers(const SampleRow& row, Rows below) {
  if (has_number(row)) {
    return false;
  }
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    const auto numbers = std::ranges::count_if(
        below, [&](const SampleRow& other) { return looks_like_number(other[column]); });
    const auto values = std::ranges::count_if(
        below, [&](const SampleRow& other) { return !is_missing_value(other[column]); });
    if (!is_missing_value(row[column]) && 2 * numbers > values) {
      return true;
    }
  }
  return false;
}

/// Whether `row`, from `first` on, names the rows below it, as the header of a matrix does.
bool names_rows(const SampleRow& row, std::size_t first, Rows below) {
  const auto is_cell = [](const auto& field) {
    return is_missing_value(field) || looks_like_number(field);
  };
  return below.size() >= 2 && row[first] == below[0][0] && row[first + 1] == below[1][0] &&
         std::all_of(below[0].fields.begin() + 1, below[0].fields.end(), is_cell);
}

bool is_header(const SampleRow& row, Rows below) {
  return has_usual_names(row, below) || has_words_above_numbers(row, below) ||
         names_ends_beside_number(row, below) || (row[0].empty() && names_rows(row, 1, below));
}

/// R leaves out the name of the column that numbers or names the rows.
bool is_short_header(const SampleRow& row, Rows below, const Sample& sample) {
  // Unquoted decimal commas also make the rows one field longer than the header.
  const bool may_be_numbered = sample.separator != ',' || sample.has_quoted_row_number;
  const bool is_numbered = may_be_numbered && below[0][0] == "1" && row.fields.size() > 2 &&
                           has_usual_names(row, below) &&
                           (find_end_columns(row.fields) || find_column_pair(row.fields));
  return !has_number(row) && (is_numbered || names_rows(row, 0, below));
}

std::size_t filled_fields(const SampleRow& row) {
  return row.fields.size() - std::ranges::count(row.fields, std::string());
}

/// The position of the header among the rows. Whatever stands above it is a title.
std::optional<std::size_t> find_header_row(const Sample& sample, std::size_t width) {
  const Rows rows = sample.rows;
  for (std::size_t index = 0; index < std::min(rows.size(), most_title_rows); ++index) {
    const SampleRow& row = rows[index];
    const Rows below = rows.subspan(index + 1);
    if (filled_fields(row) < 2) {
      continue;
    }
    if (find_end_columns(row.fields) && has_usual_names(row, below)) {
      return index;
    }
    const bool is_one_short = row.fields.size() + 1 == width && !below.empty();
    if (is_one_short && is_short_header(row, below, sample)) {
      return index;
    }
    // A title may hold the separator, and then be as wide as the table.
    const bool is_above_header = !below.empty() && !has_number(row) &&
                                 has_usual_names(below[0], below.subspan(1)) && !recurs(row, below);
    if (is_one_short && width > 3 && sample.separator == ',' && !is_above_header &&
        has_usual_names(row, below)) {
      return index;
    }
    if (row.fields.size() >= width && !is_above_header) {
      return is_header(row, below) ? std::optional(index) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// The header that a comment such as `#node1,node2` or SNAP's `# FromNodeId ToNodeId` holds.
std::vector<std::string> header_in_comment(const Sample& sample, std::size_t width) {
  if (sample.comment.empty()) {
    return {};
  }
  const std::string_view names = sample.comment.substr(1);
  for (const char separator : {sample.separator, any_blanks}) {
    const Sample comment = take_sample(trimmed(names), separator);
    if (comment.rows.empty() || comment.rows[0].fields.size() != width) {
      continue;
    }
    const bool is_prose = separator == any_blanks || is_blank(names.front());
    const SampleRow& row = comment.rows[0];
    if (has_usual_names(row, sample.rows) ||
        (!is_prose && has_words_above_numbers(row, sample.rows))) {
      return row.fields;
    }
  }
  return {};
}

}  // namespace

bool has_comment_mark(std::string_view line) {
  const std::size_t first = line.find_first_not_of(' ');
  return first != std::string_view::npos && (line[first] == '#' || line[first] == '%');
}

std::string column_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char letter) { return std::string_view(" ._-#").find(letter) < 5; });
  return key;
}

std::optional<std::pair<std::size_t, std::size_t>> find_end_columns(
    std::span<const std::string> names) {
  constexpr std::array<std::string_view, 2> pairs[] = {
      {"from", "to"},         {"source", "target"},      {"origin", "destination"},
      {"origin", "dest"},     {"source", "destination"}, {"source", "dest"},
      {"src", "dst"},         {"src", "dest"},           {"fromnodeid", "tonodeid"},
      {"fromnode", "tonode"}, {"fromid", "toid"},        {"sourceid", "targetid"},
      {"startid", "endid"},   {"startnode", "endnode"},  {"initnode", "termnode"},
      {"node1", "node2"},     {"tail", "head"},          {"u", "v"},
      {"start", "end"}};
  std::vector<std::string> keys;
  for (const std::string& name : names) {
    keys.push_back(column_key(name));
  }
  for (const auto& [from_name, to_name] : pairs) {
    const auto from = std::ranges::find(keys, from_name);
    const auto to = std::ranges::find(keys, to_name);
    if (from != keys.end() && to != keys.end()) {
      return std::pair<std::size_t, std::size_t>(from - keys.begin(), to - keys.begin());
    }
  }
  return std::nullopt;
}

bool is_weight_name(std::string_view name) {
  const std::string key = lower_case(name);
  return key == "weight" || key == "cost" || key == "length" || key == "distance" || key == "time";
}

TableLayout find_layout(std::string_view text, std::optional<bool> has_header) {
  Sample sample = sample_with_best_separator(text);
  std::vector<SampleRow>& rows = sample.rows;
  TableLayout layout{sample.separator};
  layout.sample_is_whole = sample.is_whole;
  const std::size_t width = usual_width(rows).first;

  std::size_t first = 0;
  while (width > 1 && filled_fields(rows[first]) < 2 && !has_number(rows[first]) &&
         first + 1 < rows.size()) {
    ++first;
  }
  auto header_row = has_header == false ? std::nullopt : find_header_row(sample, width);
  if (!header_row && has_header != false) {
    layout.header = header_in_comment(sample, width);
  }
  if (!header_row && layout.header.empty() && has_header == true && !rows.empty()) {
    header_row = first;
  }
  first = header_row.value_or(first);
  layout.title_line = first > 0 ? rows[0].line : 0;
  if (header_row) {
    const SampleRow& row = rows[first++];
    layout.header = row.fields;
    if (row.fields.size() + 1 == width && first < rows.size() &&
        is_short_header(row, Rows(rows).subspan(first), sample)) {
      layout.header.insert(layout.header.begin(), "");
    }
  }
  layout.lines_before_data = first > 0 ? rows[first - 1].last_line : 0;
  if (!header_row && !layout.header.empty()) {
    layout.lines_before_data = std::max(layout.lines_before_data, sample.comment_line);
  }
  rows.erase(rows.begin(), rows.begin() + first);

  layout.header_is_in_doubt = !has_header && layout.header.empty() && rows.size() > 1 &&
                              (!has_number(rows[0]) || find_end_columns(rows[0].fields)) &&
                              !recurs(rows[0], Rows(rows).subspan(1));
  layout.width = layout.header.size();
  for (const SampleRow& row : layout.header.empty() ? Rows(rows) : Rows()) {
    layout.width = std::max(layout.width, row.fields.size());
  }
  layout.sample = std::move(rows);
  return layout;
}

}  // namespace cairnway::io
