#include "io/text/column_names.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "io/text/table_layout.hpp"

namespace cairnway::io {
namespace {

/// Every two columns are compared, and a matrix may have thousands.
constexpr std::size_t most_compared = 40;

constexpr std::array<std::string_view, 2> direction_words[] = {
    {"from", "to"},     {"source", "target"},      {"source", "destination"},
    {"source", "dest"}, {"origin", "destination"}, {"origin", "dest"},
    {"src", "dst"},     {"src", "dest"},           {"start", "end"}};
constexpr std::string_view node_words[] = {"node", "vertex", "station", "stop",
                                           "city", "town",   "airport", "id"};
constexpr std::string_view value_words[] = {
    "x", "y", "z", "lat", "lon", "lng", "latitude", "longitude", "date", "year", "day", "valid"};
constexpr std::string_view index_words[] = {"id",     "index", "idx",      "row",    "rowid",
                                            "no",     "fid",   "objectid", "edge",   "edgeid",
                                            "linkid", "arcid", "edgeno",   "linkno", "rownumber"};

bool is_among(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool could_name_node(std::string_view stem) {
  return !is_among(stem, value_words) && !is_weight_name(stem);
}

/// A column's name with its `column_key`.
struct Name {
  std::string_view written;
  std::string key;

  /// What is left without `word` at the start or the end.
  std::optional<std::string_view> without(std::string_view word) const {
    const std::string_view whole = key;
    if (whole.starts_with(word)) {
      return whole.substr(word.size());
    }
    if (whole.ends_with(word)) {
      return whole.substr(0, whole.size() - word.size());
    }
    return std::nullopt;
  }

  /// As `to_city` begins with "to", and `toll` does not.
  bool begins_with_word(std::string_view word) const {
    return key.starts_with(word) &&
           std::min(written.find_first_of(" ._-"), written.size()) == word.size();
  }
};

bool differ_by_direction(const Name& from, const Name& to) {
  return std::ranges::any_of(direction_words, [&](const auto& words) {
    const auto from_stem = from.without(words[0]);
    const auto to_stem = to.without(words[1]);
    return from_stem && to_stem && could_name_node(*from_stem) && could_name_node(*to_stem) &&
           (from_stem == to_stem ||
            (from.begins_with_word(words[0]) && to.begins_with_word(words[1])));
  });
}

/// The stem of `city1` and `city2`, or of `node_a` and `node_b`.
std::optional<std::string_view> numbered_stem(std::string_view from, std::string_view to) {
  if (from.empty() || from.size() != to.size()) {
    return std::nullopt;
  }
  const std::string_view stem = from.substr(0, from.size() - 1);
  const bool is_pair = (from.back() == '1' && to.back() == '2' && !stem.empty()) ||
                       (from.back() == 'a' && to.back() == 'b');
  return is_pair && to.starts_with(stem) && could_name_node(stem) ? std::optional(stem)
                                                                  : std::nullopt;
}

}  // namespace

std::optional<ColumnPair> find_column_pair(std::span<const std::string> names) {
  std::vector<Name> columns;
  for (const std::string& name : names.first(std::min(names.size(), most_compared))) {
    columns.push_back({name, column_key(name)});
  }
  for (std::size_t from = 0; from < columns.size(); ++from) {
    for (std::size_t to = 0; to < columns.size(); ++to) {
      if (from != to && differ_by_direction(columns[from], columns[to])) {
        return ColumnPair{from, to, true};
      }
      if (const auto stem = numbered_stem(columns[from].key, columns[to].key)) {
        return ColumnPair{from, to, false, is_among(*stem, node_words)};
      }
    }
  }
  return std::nullopt;
}

bool is_index_name(std::string_view name) {
  const std::string key = column_key(name);
  // pandas calls a saved index "Unnamed: 0", and readr calls it "...1".
  return is_among(key, index_words) || key.starts_with("unnamed:") || name == "...1";
}

}  // namespace cairnway::io
