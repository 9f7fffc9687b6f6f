#pragma once

#include <memory>
#include <optional>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "capi/handles.hpp"

namespace cairnway::capi {

/// What a search handle reuses on each kind of map: the state, the options and the answer.
struct GridScratch {
  GridSearch search;
  PathOptions options;
  GridPath path;
  /// The map of the search that was started last, to be run in slices.
  std::optional<cairnway_map> sliced_map;
};
struct GraphScratch {
  GraphSearch search;
  GraphPath path;
  GraphDistances distances;
};
struct MeshScratch {
  MeshSearch search;
  MeshPathOptions options;
  MeshPath path;
};

/// Calls `use` with a handle's scratch, which is made at its first use. If memory runs out
/// meanwhile it is dropped, and the next call starts afresh.
template <class Scratch, class Use>
void with_scratch(std::shared_ptr<Scratch>& kept, Use use) {
  std::shared_ptr<Scratch> scratch = kept ? std::move(kept) : std::make_shared<Scratch>();
  use(*scratch);
  kept = std::move(scratch);
}

}  // namespace cairnway::capi

/// A shared pointer brings its own destructor, so only the kinds of map that a program uses are
/// linked.
// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct cairnway_search {
  std::shared_ptr<cairnway::capi::GridScratch> grid;
  std::shared_ptr<cairnway::capi::GraphScratch> graph;
  std::shared_ptr<cairnway::capi::MeshScratch> mesh;
};
