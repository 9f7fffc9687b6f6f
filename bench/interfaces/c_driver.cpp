// The shared libraries, as a host loads them, with buffers that it keeps. A call that fails shows
// in the checksum.
#include <algorithm>
#include <cmath>

#include "cairnway/cairnway.h"
#include "interfaces/case.hpp"

namespace cairnway::bench {
namespace {

cairnway_position c_position(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y), 0};
}

cairnway_cell c_cell(Cell cell) {
  return {cell.x, cell.y};
}

template <class Place>
std::vector<Place> c_places(const std::vector<Cell>& cells, Place (*convert)(Cell)) {
  std::vector<Place> places(cells.size());
  std::ranges::transform(cells, places.begin(), convert);
  return places;
}

std::uint32_t c_node(Cell place) {
  return place.x;
}

/// A buffer that frees itself.
template <class Buffer>
struct Kept : Buffer {
  Kept() : Buffer{} {}
  Kept(const Kept&) = delete;
  ~Kept() { cairnway_release(static_cast<Buffer*>(this)); }

  auto last() const { return this->items[this->count - 1]; }
};

class CDriver {
 public:
  explicit CDriver(const Case& asked) : asked_(asked) {
    cairnway_load_map(asked.map.c_str(), nullptr, nullptr, &map_);
    cairnway_map_info(map_, &info_);
    cairnway_search_create(&planner_);
    grid_options_.method = mesh_options_.method = static_cast<std::int32_t>(asked.options.method);
    grid_options_.movement.diagonal = static_cast<std::int32_t>(asked.options.movement.diagonal);
    grid_options_.closest = asked.options.closest ? 1 : 0;
  }
  CDriver(const CDriver&) = delete;
  ~CDriver() {
    cairnway_search_free(planner_);
    cairnway_map_free(map_);
  }

  double path(const Query& query) { return path_on(map_, query); }

  double open(const Query& query) {
    cairnway_map* fresh = nullptr;
    cairnway_load_map(asked_.map.c_str(), nullptr, nullptr, &fresh);
    return only_path_on(fresh, query);
  }

  double make(const Query& query) {
    cairnway_map* fresh = nullptr;
    cairnway_grid_from_occupancy(info_.width, info_.height, CAIRNWAY_TOPOLOGY_SQUARE,
                                 query.walls.data(), CAIRNWAY_UINT8, &fresh);
    return only_path_on(fresh, query);
  }

  double batch(const Query& query) {
    cairnway_grid_find_paths(map_, c_places(query.starts, c_cell).data(),
                             c_places(query.goals, c_cell).data(), query.starts.size(), nullptr,
                             nullptr, &paths_, &cells_, nullptr);
    double total = 0;
    for (std::size_t index = 0; index < paths_.count; ++index) {
      total += paths_.items[index].cost.value;
    }
    return total;
  }

  double matrix(const Query& query) {
    if (info_.kind == CAIRNWAY_MAP_GRID) {
      cairnway_grid_matrix(map_, c_places(query.starts, c_cell).data(), query.starts.size(),
                           c_places(query.goals, c_cell).data(), query.goals.size(), nullptr,
                           nullptr, &costs_);
    } else {
      cairnway_graph_matrix(map_, c_places(query.starts, c_node).data(), query.starts.size(),
                            c_places(query.goals, c_node).data(), query.goals.size(), nullptr,
                            nullptr, &costs_, nullptr, nullptr);
    }
    return costs_.last();
  }

  double field(const Query& query) {
    const cairnway_cell goal = c_cell(query.goals[0]);
    cairnway_field* flow = nullptr;
    cairnway_grid_flow_field(map_, &goal, 1, nullptr, &flow);
    cairnway_field_read(flow, &costs_, &cells_, nullptr);
    cairnway_field_free(flow);
    return costs_.items[query.starts[0].y * info_.width + query.starts[0].x];
  }

  double range(const Query& query) {
    const cairnway_cell start = c_cell(query.starts[0]);
    grid_options_.max_cost = range_cost;
    cairnway_field* reach = nullptr;
    cairnway_grid_distances(map_, &start, 1, &grid_options_, &reach);
    cairnway_field_reached(reach, &cells_, &costs_);
    cairnway_field_free(reach);
    return costs_.last();
  }

  double edit(const Query& query) {
    if (info_.kind == CAIRNWAY_MAP_MESH) {
      return pass_crate(query);
    }
    if (info_.kind == CAIRNWAY_MAP_GRID) {
      const cairnway_tile_edit change{.cell = c_cell(query.edited), .name = query.tile.c_str()};
      cairnway_grid_edit(map_, &change, 1);
    } else {
      const cairnway_edge change{{.whole = query.weight, .is_whole = 1},
                                 static_cast<std::uint32_t>(query.edited.x),
                                 static_cast<std::uint32_t>(query.edited.y)};
      cairnway_graph_edit(map_, &change, 1);
    }
    return path(query);
  }

  double plan(const Query& query) {
    grid_options_.method = CAIRNWAY_METHOD_DSTAR_LITE;
    grid_options_.search = planner_;
    return edit(query);
  }

  double distances(const Query& query) {
    const std::uint32_t start = c_node(query.starts[0]);
    cairnway_graph_distances(map_, &start, 1, nullptr, nullptr, &costs_, nullptr, nullptr);
    return costs_.items[c_node(query.goals[0])];
  }

  double routes(const Query& query) {
    cairnway_graph_k_shortest(map_, c_node(query.starts[0]), c_node(query.goals[0]), route_count,
                              nullptr, &paths_, &ids_, &steps_);
    return paths_.last().cost.value;
  }

  double crowd(const Query& query) {
    cairnway_crowd* agents = nullptr;
    cairnway_crowd_create(map_, nullptr, &agents);
    for (std::size_t agent = 0; agent < query.starts.size(); ++agent) {
      const cairnway_position goal = c_position(query.goals[agent]);
      cairnway_crowd_add(agents, c_position(query.starts[agent]), &goal, nullptr, nullptr);
    }
    double total = 0;
    for (int step = 0; step < crowd_steps; ++step) {
      cairnway_crowd_step(agents, crowd_dt, nullptr);
      cairnway_crowd_agents(agents, &agents_);
      total += agents_.last().position.x;
    }
    cairnway_crowd_free(agents);
    return total;
  }

 private:
  double path_on(const cairnway_map* map, const Query& query) {
    const Cell start = query.starts[0];
    const Cell goal = query.goals[0];
    cairnway_path found;
    if (info_.kind == CAIRNWAY_MAP_GRID) {
      cairnway_grid_find_path(map, c_cell(start), c_cell(goal), &grid_options_, &found, &cells_,
                              nullptr);
    } else if (info_.kind == CAIRNWAY_MAP_GRAPH) {
      cairnway_graph_find_path(map, c_node(start), c_node(goal), nullptr, &found, &ids_, &steps_);
    } else {
      cairnway_mesh_find_path(map, c_position(start), c_position(goal), &mesh_options_, &found,
                              &points_, nullptr);
    }
    return found.cost.value;
  }

  double only_path_on(cairnway_map* fresh, const Query& query) {
    const double cost = path_on(fresh, query);
    cairnway_map_free(fresh);
    return cost;
  }

  double pass_crate(const Query& query) {
    std::vector<cairnway_position> outline;
    outline.reserve(query.outline.size());
    for (const Point corner : query.outline) {
      outline.push_back({corner.x, corner.y, 0});
    }
    const cairnway_obstacle crate{0, NAN, outline.data(), outline.size()};
    const cairnway_mesh_changes adding{.add = &crate, .add_count = 1};
    cairnway_mesh_edit(map_, &adding, &ids_);
    const double cost = path(query);
    const cairnway_mesh_changes removing{.remove = ids_.items, .remove_count = 1};
    cairnway_mesh_edit(map_, &removing, nullptr);
    return cost;
  }

  const Case& asked_;
  cairnway_map* map_ = nullptr;
  cairnway_info info_{};
  cairnway_search* planner_ = nullptr;
  cairnway_grid_options grid_options_ = cairnway_default_grid_options();
  cairnway_mesh_options mesh_options_ = cairnway_default_mesh_options();
  Kept<cairnway_paths> paths_;
  Kept<cairnway_cells> cells_;
  Kept<cairnway_positions> points_;
  Kept<cairnway_doubles> costs_;
  Kept<cairnway_ids> ids_;
  Kept<cairnway_steps> steps_;
  Kept<cairnway_agents> agents_;
};

}  // namespace

void time_c(const Case& asked) {
  time_driver<CDriver>(asked);
}

}  // namespace cairnway::bench
