#pragma once

#include <cstddef>
#include <string>

namespace cairnway::bench {

/// Reads a DIMACS file into LEMON's quickest graph to build, and returns its number of arcs.
std::size_t lemon_read_dimacs(const std::string& path);

}  // namespace cairnway::bench
