#pragma once

#include "protocol/handler.hpp"

namespace cairnway {

/// `info`, `edit` and the inline grids of `load`.
void add_grid_map_requests(Registry& registry);
/// `path` and `matrix`.
void add_grid_path_requests(Registry& registry);
/// `distances` and `flow-field`.
void add_grid_field_requests(Registry& registry);
/// `line`, `check-path` and `would-seal`.
void add_grid_passage_requests(Registry& registry);

inline void add_grid_requests(Registry& registry) {
  add_grid_map_requests(registry);
  add_grid_path_requests(registry);
  add_grid_field_requests(registry);
  add_grid_passage_requests(registry);
}

}  // namespace cairnway
