#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace cairnway {

/// How a field's value is written as an option on the command line.
enum class Syntax : std::uint8_t {
  flag,    ///< No value: true.
  text,    ///< Kept as it is.
  texts,   ///< A list of texts, from a repeated option.
  number,  ///< Integers stay exact.
  place,   ///< Numbers with commas, such as 3,4, become a list. Anything else stays text.
  places,  ///< A list of places: repeated, between semicolons, or on the lines of a file.
  rows,    ///< A list of lists, given as places are, or as JSON: 3,4,#;5,6,8.
  table,   ///< T=wall,S=8 becomes an object.
  json,    ///< JSON, or a file of it.
};

/// A field of a request, which is also an option: `max_stops` is `--max-stops`.
struct Field {
  std::string_view name;
  Syntax syntax = Syntax::text;
  /// What `--help` calls its value, as in "N".
  std::string_view value_name;
  std::string_view help;
};

/// Several lists of fields as one.
inline std::vector<Field> joined(std::initializer_list<std::vector<Field>> lists) {
  std::vector<Field> all;
  for (const std::vector<Field>& list : lists) {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

/// The fields that several kinds of map share.
namespace field {

inline constexpr Field start{"start", Syntax::place, "PLACE", "Where to start"};
inline constexpr Field goal{"goal", Syntax::place, "PLACE", "Where to go"};
inline constexpr Field starts{"starts", Syntax::places, "PLACES",
                              "Several starts: 'A;B', or a file with one on each line"};
inline constexpr Field goals{"goals", Syntax::places, "PLACES",
                             "Several goals: 'A;B', or a file with one on each line"};
inline constexpr Field method{"method", Syntax::text, "METHOD",
                              "The search; auto is the fastest that is optimal"};
inline constexpr Field max_cost{"max_cost", Syntax::number, "COST",
                                "Leave out whatever costs more than this"};
inline constexpr Field budget{"budget", Syntax::number, "N", "The most nodes to expand"};
inline constexpr Field closest{"closest", Syntax::flag, "",
                               "If the goal cannot be reached, go as near to it as possible"};
inline constexpr Field predecessors{"predecessors", Syntax::flag, "",
                                    "Also answer the step before each place"};
inline constexpr Field summary{"summary", Syntax::flag, "",
                               "Answer only the count, sum and maximum of the finite costs"};
inline constexpr Field terrain{"terrain", Syntax::table, "TILE=COST,...",
                               "Multipliers for tiles, or 'wall': T=wall,S=8"};

}  // namespace field
}  // namespace cairnway
