// Turns options, as they were typed, into the fields of a request.
#include <algorithm>
#include <cmath>

#include "cairnway/io/file.hpp"
#include "cairnway/io/json.hpp"
#include "cairnway/io/place_list.hpp"
#include "cairnway/io/text.hpp"
#include "cli/arguments.hpp"
#include "cli/value_rows.hpp"
#include "io/formats.hpp"

namespace cairnway::cli {
namespace {

bool is_finite_number(std::string_view text) {
  const auto number = parse_number(text);
  return number && std::isfinite(*number);
}

/// A finite number as a number, and anything else as text for the request to judge.
void write_scalar(std::string_view text, JsonWriter& out) {
  if (const auto whole = parse_integer(text)) {
    out.value(*whole);
  } else if (is_finite_number(text)) {
    out.value(*parse_number(text));
  } else {
    out.value(text);
  }
}

void write_place(std::string_view text, JsonWriter& out) {
  const bool bracketed = (text.starts_with('[') && text.ends_with(']')) ||
                         (text.starts_with('(') && text.ends_with(')'));
  const auto parts = split(bracketed ? text.substr(1, text.size() - 2) : text, ',');
  if (parts.size() < 2 || !std::all_of(parts.begin(), parts.end(), is_finite_number)) {
    out.value(text);
    return;
  }
  out.begin_list();
  for (const std::string_view part : parts) {
    write_scalar(part, out);
  }
  out.end_list();
}

bool names_file(const std::string& text) {
  std::error_code ignored;
  return std::filesystem::exists(text, ignored) && !std::filesystem::is_directory(text, ignored);
}

Result<Json> parse_option(JsonParser& parser, std::string_view text, const Field& field) {
  auto json = parser.parse(text);
  if (!json) {
    return Error{option_name(field.name) + " is " + json.error().message};
  }
  return json;
}

Result<> write_places(const std::string& text, const Graph* graph, JsonWriter& out) {
  if (!names_file(text)) {
    if (const std::string ending = extension_of(text); ending == ".txt" || ending == ".csv") {
      return file_error(text, "there is no such file");
    }
    for (const std::string_view place : split(text, ';')) {
      if (!place.empty()) {
        write_place(place, out);
      }
    }
    return {};
  }
  const auto places = read_place_list(text, graph);
  CAIRNWAY_TRY(places);
  for (const std::string& place : *places) {
    write_place(place, out);
  }
  return {};
}

Result<> write_rows(const std::string& text, const Field& field, const Graph* graph,
                    JsonWriter& out) {
  FileStore files = FileStore::on_disk(max_file_bytes);
  const bool is_file = names_file(text);
  const Result<std::string_view> bytes = is_file ? files.read(text) : std::string_view(text);
  CAIRNWAY_TRY(bytes);
  if (trimmed(without_bom(*bytes)).starts_with('[')) {
    JsonParser parser;
    const auto list = parse_option(parser, *bytes, field);
    CAIRNWAY_TRY(list);
    for (const Json row : list->items()) {
      out.raw(row.dump());
    }
    return {};
  }
  const auto rows = is_file ? saved_rows(*bytes, graph) : typed_rows(*bytes);
  if (!rows) {
    return locate_error(text, rows.error());
  }
  for (const ValueRow& row : *rows) {
    out.begin_list();
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column < leading_names(graph)) {
        out.value(row[column]);
      } else {
        write_scalar(row[column], out);
      }
    }
    out.end_list();
  }
  return {};
}

/// Entries are NAME=VALUE between commas. A name may itself hold commas and equals signs.
Result<> write_table(std::string_view text, const Field& field, JsonWriter& out) {
  while (!text.empty()) {
    const std::size_t first_equals = text.find('=', 1);
    if (first_equals == std::string_view::npos) {
      return Error{option_name(field.name) + " takes " + std::string(field.value_name) + ", not " +
                   quote(text)};
    }
    const std::string_view entry = text.substr(0, text.find(',', first_equals));
    const std::size_t equals = entry.rfind('=');
    const std::string_view name = entry.substr(0, equals);
    out.key(trimmed(name).empty() ? name : trimmed(name));
    write_scalar(trimmed(entry.substr(equals + 1)), out);
    text.remove_prefix(std::min(entry.size() + 1, text.size()));
  }
  return {};
}

Result<> write_json(const std::string& text, const Field& field, JsonWriter& out) {
  const Result<std::string> bytes = names_file(text) ? read_file(text) : text;
  CAIRNWAY_TRY(bytes);
  JsonParser parser;
  const auto json = parse_option(parser, *bytes, field);
  CAIRNWAY_TRY(json);
  out.raw(json->dump());
  return {};
}

Result<> write_value(const std::string& text, const Field& field, const Graph* graph,
                     JsonWriter& out) {
  switch (field.syntax) {
    case Syntax::flag:
      out.value(true);
      break;
    case Syntax::text:
    case Syntax::texts:
      out.value(text);
      break;
    case Syntax::number:
      write_scalar(text, out);
      break;
    case Syntax::place:
      write_place(text, out);
      break;
    case Syntax::places:
      return write_places(text, graph, out);
    case Syntax::rows:
      return write_rows(text, field, graph, out);
    case Syntax::table:
      return write_table(text, field, out);
    case Syntax::json:
      return write_json(text, field, out);
  }
  return {};
}

}  // namespace

std::string option_name(std::string_view field_name) {
  std::string name = "--" + std::string(field_name);
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

Result<> write_as_field(const Given& given, JsonWriter& object, const Graph* graph) {
  const Syntax syntax = given.field.syntax;
  const bool is_list =
      syntax == Syntax::places || syntax == Syntax::rows || syntax == Syntax::texts;
  const bool is_object = syntax == Syntax::table;
  object.key(given.field.name);
  if (is_list) {
    object.begin_list();
  } else if (is_object) {
    object.begin_object();
  } else if (given.values.size() > 1) {
    return Error{option_name(given.field.name) + " is given twice"};
  }
  for (const std::string& value : given.values) {
    CAIRNWAY_TRY(write_value(value, given.field, graph, object));
  }
  if (is_list) {
    object.end_list();
  } else if (is_object) {
    object.end_object();
  }
  return {};
}

}  // namespace cairnway::cli
