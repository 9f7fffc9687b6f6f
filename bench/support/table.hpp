#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cairnway::bench {

/// A table whose rows are a name and numbers, the last being a ratio. A number that could not be
/// measured is infinite. It ends with the geometric mean of the ratios, for each group and for all.
class Table {
 public:
  Table(std::string_view title, const std::vector<std::string_view>& columns);
  Table(const Table&) = delete;
  ~Table();

  void add(std::string_view name, const std::vector<double>& numbers, std::string_view group = "");

 private:
  std::string heading_;
  std::vector<std::pair<std::string, double>> ratios_;
};

}  // namespace cairnway::bench
