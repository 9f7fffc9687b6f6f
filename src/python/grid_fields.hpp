#pragma once

#include "python/map.hpp"

namespace cairnway::python {

/// A flow field or a distance map, and what was asked for.
struct Field {
  Map map;
  CostField costs;
  std::vector<Cell> sources;
  FieldOptions options;
  bool flows = false;
};

}  // namespace cairnway::python
