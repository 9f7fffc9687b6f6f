#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "grids/tables.hpp"

namespace cairnway::bench {

Table::Table(std::string_view title, const std::vector<std::string_view>& columns) {
  std::string rule = "|";
  heading_.append("\n").append(title).append("\n\n|");
  for (const std::string_view column : columns) {
    heading_.append(" ").append(column).append(" |");
    rule += rule.size() == 1 ? " --- |" : " ---: |";
  }
  heading_.append("\n").append(rule).append("\n");
}

Table::~Table() {
  std::map<std::string, std::vector<double>> groups;
  for (const auto& [group, ratio] : ratios_) {
    if (!group.empty() && std::isfinite(ratio)) {
      groups[group].push_back(ratio);
      groups["all"].push_back(ratio);
    }
  }
  const char* separator = "\nGeometric means:";
  for (const auto& [group, ratios] : groups) {
    std::printf("%s %s %.2f", separator, group.c_str(), geometric_mean(ratios));
    separator = ",";
  }
  std::fputs(groups.empty() ? "" : ".\n", stdout);
}

void Table::add(std::string_view name, const std::vector<double>& numbers, std::string_view group) {
  std::printf("%s| %s |", ratios_.empty() ? heading_.c_str() : "", std::string(name).c_str());
  for (const double number : numbers) {
    const int decimals = number < 10 ? 2 : number < 100 ? 1 : 0;
    std::isfinite(number) ? std::printf(" %.*f |", decimals, number) : std::printf(" |");
  }
  std::printf("\n");
  std::fflush(stdout);
  ratios_.emplace_back(group, numbers.back());
}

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
