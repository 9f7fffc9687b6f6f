#include "cairnway/grid/wrapping.hpp"

namespace cairnway {

Result<std::vector<Link>> wrapping_links(GridShape shape) {
  const auto [width, height, topology] = shape;
  if (topology != Topology::square) {
    return Error{"'wrap' needs a square grid"};
  }
  std::vector<Link> links;
  for (std::int32_t y = 0; y < height && width > 2; ++y) {
    links.push_back({{0, y}, {width - 1, y}, cost_of_a_step, true});
  }
  for (std::int32_t x = 0; x < width && height > 2; ++x) {
    links.push_back({{x, 0}, {x, height - 1}, cost_of_a_step, true});
  }
  return links;
}

}  // namespace cairnway
