#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cairnway/core/result.hpp"

namespace cairnway {

class Graph;

/// The places in a file, each a name or coordinates joined by commas. The file has one on each
/// line, or is a table with columns called x and y (and perhaps z), or longitude and latitude, or
/// else with one called name, node or id. Given a `graph`, a table that has both gives its names
/// where they are clearly the graph's nodes.
Result<std::vector<std::string>> read_place_list(const std::filesystem::path& path,
                                                 const Graph* graph = nullptr);

}  // namespace cairnway
