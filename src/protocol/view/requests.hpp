#pragma once

#include <cstdint>

#include "protocol/handler.hpp"

namespace cairnway {

class Grid;

/// Refuses a grid of more cells than a client can draw: those of 4,096 x 4,096.
Result<> check_can_view(const Grid& grid);

/// `tiles`.
void add_tile_view(Registry& registry);
/// `trace`, `flow-map` and `clusters`.
void add_search_views(Registry& registry);
/// `polygons`.
void add_mesh_views(Registry& registry);
/// `layout` and `steps`.
void add_graph_views(Registry& registry);

/// The requests that answer what a client needs to draw a map and its searches.
inline void add_view_requests(Registry& registry) {
  add_tile_view(registry);
  add_search_views(registry);
  add_mesh_views(registry);
  add_graph_views(registry);
}

}  // namespace cairnway
