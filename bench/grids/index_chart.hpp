#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "support/grid_workload.hpp"

namespace cairnway::bench {

/// One method's timings on the same maps as every other's.
struct ChartedMethod {
  std::string_view name;
  bool is_ours = false;
  std::vector<GridTiming> timings;
};

/// Draws query time against build time and against memory, as geometric means over the maps.
void write_index_chart(std::span<const ChartedMethod> methods, const std::filesystem::path& file);

}  // namespace cairnway::bench
