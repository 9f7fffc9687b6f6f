#include "cairnway/io/place_list.hpp"

#include <algorithm>

#include "io/formats.hpp"
#include "io/text/table.hpp"

namespace cairnway {
namespace {

using PlaceList = std::vector<std::string>;

/// A line of a file of places, with the coordinates of a point joined by commas.
std::string place_on_line(std::string_view line) {
  std::string spaced(line);
  if (line.find_first_of(";\t") != std::string_view::npos) {
    // Beside these separators a comma is a decimal mark.
    std::replace(spaced.begin(), spaced.end(), ',', '.');
  }
  std::replace_if(
      spaced.begin(), spaced.end(), [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
  const auto words = words_of(spaced);
  if (!std::all_of(words.begin(), words.end(), io::parse_finite)) {
    const bool quoted = line.size() > 1 && line.starts_with('"') && line.ends_with('"');
    return std::string(quoted ? line.substr(1, line.size() - 2) : line);
  }
  std::string point;
  for (const std::string_view word : words) {
    point.append(point.empty() ? "" : ",").append(word);
  }
  return point;
}

/// The columns of x, y and perhaps z. Empty if the table does not name both x and y.
std::vector<std::size_t> coordinate_columns(const io::Table& table) {
  const std::vector<std::vector<std::string_view>> axes = {
      {"x", "lon", "lng", "long", "longitude"}, {"y", "lat", "latitude"}, {"z"}};
  const std::vector<std::string>& names = table.columns();
  std::vector<std::size_t> columns;
  for (const auto& axis : axes) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
      return std::ranges::find(axis, io::column_key(name)) != axis.end();
    });
    if (found == names.end()) {
      break;
    }
    columns.push_back(static_cast<std::size_t>(found - names.begin()));
  }
  return columns.size() >= 2 ? columns : std::vector<std::size_t>();
}

Result<PlaceList> places_in_table(io::Table& table, std::span<const std::size_t> columns) {
  PlaceList places;
  while (table.next()) {
    std::string& place = places.emplace_back();
    for (const std::size_t column : columns) {
      const auto number = table.number(column);
      if (!number) {
        return table.error(quote(table.columns()[column]) + " must be a number, not " +
                           quote(table.row()[column]));
      }
      place.append(place.empty() ? "" : ",").append(number_text(number->real));
    }
  }
  CAIRNWAY_TRY(table.finish());
  return places;
}

/// Which of a header's columns names the places, if any does.
std::optional<std::size_t> place_name_column(std::span<const std::string> names) {
  for (const std::string_view wanted : {"name", "node", "id"}) {
    if (const auto found = std::ranges::find(names, wanted, io::column_key); found != names.end()) {
      return static_cast<std::size_t>(found - names.begin());
    }
  }
  return std::nullopt;
}

Result<PlaceList> names_in_table(io::Table& table, std::size_t column) {
  PlaceList places;
  while (table.next()) {
    places.emplace_back(table.row()[column]);
  }
  CAIRNWAY_TRY(table.finish());
  return places;
}

Result<PlaceList> places_in(std::string_view bytes) {
  if (auto table = io::Table::open(bytes)) {
    if (const auto columns = coordinate_columns(*table); !columns.empty()) {
      return places_in_table(*table, columns);
    }
  }
  // Above rows of words, nothing else tells a header from them.
  if (auto table = io::Table::open(bytes, {.header = true}); table && table->width() > 1) {
    if (const auto column = place_name_column(table->columns())) {
      return names_in_table(*table, *column);
    }
  }
  PlaceList places;
  LineReader lines(bytes);
  while (const auto line = lines.next_filled()) {
    if (std::string place = place_on_line(*line); !place.empty()) {
      places.push_back(std::move(place));
    }
  }
  if (places.size() > 1 && place_name_column({&places.front(), 1})) {
    places.erase(places.begin());
  }
  return places;
}

}  // namespace

Result<std::vector<std::string>> read_place_list(const std::filesystem::path& path) {
  const auto bytes = read_file(path);
  CAIRNWAY_TRY(bytes);
  auto places = places_in(*bytes);
  if (!places) {
    return locate_error(path, places.error());
  }
  if (places->empty()) {
    return file_error(path, "there are no places in it");
  }
  return places;
}

}  // namespace cairnway
