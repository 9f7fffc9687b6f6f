#pragma once

#include <cstdint>

namespace cairnway {

/// What one attempt at an index for a grid may spend.
struct IndexBudget {
  /// The size of the finished index.
  std::uint64_t bytes = 0;
  /// Arcs, label entries and triangles looked at. It is counted, never timed, so that a map gets
  /// the same index on every machine.
  std::uint64_t work = 0;
};

}  // namespace cairnway
