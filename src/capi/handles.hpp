#pragma once

#include <atomic>
#include <memory>
#include <variant>

#include "cairnway/cairnway.h"
#include "cairnway/core/job.hpp"

namespace cairnway {
class GridMap;
class GraphMap;
class MeshMap;
struct MapFile;
}  // namespace cairnway

// NOLINTBEGIN(readability-identifier-naming): the C header names these.

/// Whatever depends on a map keeps a copy of this, so handles can be freed in any order.
struct cairnway_map {
  /// In the order of the kinds of map, and never null.
  std::variant<std::shared_ptr<cairnway::GridMap>, std::shared_ptr<cairnway::GraphMap>,
               std::shared_ptr<cairnway::MeshMap>>
      map;
  /// What its file said, if it has one.
  std::shared_ptr<const cairnway::MapFile> file;
  /// Set once a call has run out of memory, which may have left the map's caches half made.
  std::shared_ptr<std::atomic<bool>> is_spoilt = std::make_shared<std::atomic<bool>>(false);
};

/// A `Job` and what it points to.
struct cairnway_job {
  cairnway::Job job;
  std::shared_ptr<cairnway::Executor> executor;
  std::shared_ptr<std::atomic<bool>> cancel;
};

// NOLINTEND(readability-identifier-naming)

namespace cairnway::capi {

/// The job of a handle that may be null.
inline const Job& job_of(const cairnway_job* job) {
  static const Job alone;
  return job != nullptr ? job->job : alone;
}

}  // namespace cairnway::capi
