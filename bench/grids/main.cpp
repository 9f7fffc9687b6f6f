#include "grids/tables.hpp"

namespace cairnway::bench {

testing::Rows with_terrain(const GridWorkload& workload) {
  constexpr std::string_view symbols = ".GTSW";
  constexpr std::string_view multipliers = "22348";
  testing::Rows rows = workload.symbols;
  for (std::string& row : rows) {
    for (char& symbol : row) {
      const std::size_t kind = symbols.find(symbol);
      symbol = kind == std::string_view::npos ? '#' : multipliers[kind];
    }
  }
  return rows;
}

}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway::bench;
  const Arguments arguments = parse_arguments(count, words);
  for (const auto table :
       {compare_default, compare_astar, compare_terrain, compare_fields, compare_dynamic,
        time_local_queries, time_edits, time_replanning, time_options, compare_quick_indexes,
        compare_slow_indexes, time_terrain_indexes, time_clusters}) {
    table(arguments);
  }
}
