#pragma once

#include <cstdint>

#include "cairnway/search/best_first.hpp"

namespace cairnway {

/// Runs a search on a mesh, and leaves in `route` the route that it found, or nothing.
template <class Space, class Queue, class Found>
Status search_route(Space& space, Queue& queue, std::uint64_t& expanded, std::uint64_t budget,
                    Found& route) {
  const Status status = run_best_first(space, queue, expanded, budget);
  route.clear();
  if (status == Status::ok) {
    space.trace(route);
  }
  return status;
}

}  // namespace cairnway
