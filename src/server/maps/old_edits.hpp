#pragma once

#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"
#include "protocol/open_map.hpp"

namespace cairnway::server {

/// A log may hold an edit of a graph whose fraction rounded whole weights past 2^53, which requests
/// may not do. This rounds the map's weights, at the same revision, and returns the edit with its
/// own rounded.
Result<std::string> round_for_edit(OpenMap& map, std::string_view request);

}  // namespace cairnway::server
