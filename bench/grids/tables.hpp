#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/grid_workload.hpp"
#include "support/table.hpp"

namespace cairnway::bench {

/// Each prints one table in Markdown, if the arguments want it.
void compare_default(const Arguments& arguments);
void compare_astar(const Arguments& arguments);
void compare_terrain(const Arguments& arguments);
void compare_fields(const Arguments& arguments);
void compare_dynamic(const Arguments& arguments);
void time_local_queries(const Arguments& arguments);
void time_edits(const Arguments& arguments);
void time_replanning(const Arguments& arguments);
void time_options(const Arguments& arguments);
void compare_quick_indexes(const Arguments& arguments);
void compare_slow_indexes(const Arguments& arguments);
void time_terrain_indexes(const Arguments& arguments);
void time_clusters(const Arguments& arguments);

/// Each contender runs this many times, in turn, and its quickest pass counts.
inline constexpr int passes = 3;

/// The wc3 symbols as multipliers in plain text: ground 2, trees 3, swamp 4 and water 8.
testing::Rows with_terrain(const GridWorkload& workload);

}  // namespace cairnway::bench
