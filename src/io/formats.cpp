#include "io/formats.hpp"

#include <algorithm>
#include <iterator>

#include "io/readers.hpp"

namespace cairnway {
namespace {

std::vector<Format> other_formats() {
  return {
      // Grids.

      // Meshes.
  };
}

}  // namespace

std::span<const Format> formats() {
  static const std::vector<Format> table = [] {
    std::vector<Format> all = io::editor_and_raster_formats();
    std::ranges::move(io::graph_formats(), std::back_inserter(all));
    std::ranges::move(other_formats(), std::back_inserter(all));
    return all;
  }();
  return table;
}

}  // namespace cairnway
