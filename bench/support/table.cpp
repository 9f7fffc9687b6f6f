#include "support/table.hpp"

#include <cmath>
#include <cstdio>
#include <map>

#include "support/bench.hpp"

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

}  // namespace cairnway::bench
