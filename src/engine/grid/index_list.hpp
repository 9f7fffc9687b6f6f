#pragma once

#include <vector>

#include "cairnway/engine/grid_map.hpp"

namespace cairnway {

/// An index that no edit has set aside, and what a query must ask for to use it.
struct ListedIndex {
  /// `indexed` or `hpa`.
  Method method = Method::indexed;
  Movement movement;
};

std::vector<ListedIndex> list_indexes(const GridMap& map);

}  // namespace cairnway
