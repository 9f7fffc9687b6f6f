#include "io/limits.hpp"

#include <string>

#include "cairnway/grid/grid.hpp"

namespace cairnway::io {

Result<> check_cells(const ReadLimits& limits, std::int64_t width, std::int64_t height,
                     Topology topology) {
  CAIRNWAY_TRY(check_grid_size(width, height, topology));
  const auto [columns, rows] = Lattice::extent(
      {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), topology});
  if (columns * rows > limits.max_cells) {
    return Error{"a " + std::to_string(width) + " x " + std::to_string(height) +
                 " grid is too large: the limit is " + std::to_string(limits.max_cells) + " cells" +
                 (topology == Topology::square ? "" : ", counting the padding of its layout")};
  }
  return {};
}

Result<> check_nodes(const ReadLimits& limits, std::int64_t count) {
  if (count > limits.max_cells) {
    return Error{std::to_string(count) + " nodes are more than the limit of " +
                 std::to_string(limits.max_cells)};
  }
  return {};
}

}  // namespace cairnway::io
