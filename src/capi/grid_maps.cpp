#include "capi/grid_options.hpp"

namespace cairnway::capi {
namespace {

/// The shape of a new grid, checked before its cells are counted.
GridShape read_shape(Call& call, std::int32_t width, std::int32_t height, std::int32_t topology,
                     cairnway_map** map) {
  call.require(map, "map");
  const GridShape shape{width, height, call.enumerator<Topology>(topology)};
  return call.check(check_grid_size(width, height, shape.topology)) ? shape : GridShape();
}

Palette read_palette(Call& call, std::span<const cairnway_tile> tiles) {
  Palette palette;
  for (const cairnway_tile& given : tiles) {
    Tile tile{.cost = unless_nan(given.cost)};
    for (const char* const name : call.list(given.names, given.name_count, "palette.names")) {
      tile.names.emplace_back(call.text(name, "palette.names"));
    }
    palette.add(std::move(tile));
  }
  return palette;
}

std::optional<std::uint64_t> unless_zero(std::uint64_t limit) {
  return limit != 0 ? std::optional(limit) : std::nullopt;
}

/// Answers a question that takes a movement and gives a size.
cairnway_status measure_rules(const cairnway_map* map, const cairnway_movement* movement,
                              Result<std::size_t> (GridMap::*measure)(const Movement&) const,
                              std::size_t* size) {
  clear(size);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const Movement rules = read_movement(call, movement);
    if (!call.ok()) {
      return;
    }
    if (const auto measured = (grid.*measure)(rules); call.check(measured)) {
      put(size, *measured);
    }
  });
}

/// Gives the map of the grid that `make(shape, numbers)` returns, for an array of any type.
template <class Make>
cairnway_status grid_from_numbers(std::int32_t width, std::int32_t height, std::int32_t topology,
                                  const void* values, std::int32_t type, cairnway_map** map,
                                  Make make) {
  clear(map);
  return guard([&](Call& call) {
    const GridShape shape = read_shape(call, width, height, topology, map);
    Result<Grid> grid = Error();
    with_numbers(call, values, cell_count(shape), type, "values",
                 [&](auto numbers) { grid = make(shape, numbers); });
    give_map<GridMap>(call, std::move(grid), map);
  });
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_grid_from_rows(const char* const* rows, std::size_t row_count,
                                        std::int32_t topology, cairnway_map** map) {
  clear(map);
  return guard([&](Call& call) {
    std::vector<std::string_view> texts;
    for (const char* const row : call.list(rows, row_count, "rows")) {
      texts.push_back(call.text(row, "rows"));
    }
    const auto layout = call.enumerator<Topology>(topology);
    if (call.require(map, "map") && call.ok()) {
      give_map<GridMap>(call, Grid::from_rows(std::span(texts), layout), map);
    }
  });
}

cairnway_status cairnway_grid_from_occupancy(std::int32_t width, std::int32_t height,
                                             std::int32_t topology, const void* values,
                                             std::int32_t type, cairnway_map** map) {
  const auto make = [](GridShape shape, auto numbers) {
    return Grid::from_occupancy(shape, numbers);
  };
  return grid_from_numbers(width, height, topology, values, type, map, make);
}

cairnway_status cairnway_grid_from_costs(std::int32_t width, std::int32_t height,
                                         std::int32_t topology, const void* values,
                                         std::int32_t type, cairnway_map** map) {
  const auto make = [](GridShape shape, auto numbers) { return Grid::from_costs(shape, numbers); };
  return grid_from_numbers(width, height, topology, values, type, map, make);
}

cairnway_status cairnway_grid_from_tiles(std::int32_t width, std::int32_t height,
                                         std::int32_t topology, const std::uint32_t* tiles,
                                         const cairnway_tile* palette, std::size_t tile_kinds,
                                         cairnway_map** map) {
  clear(map);
  return guard([&](Call& call) {
    const GridShape shape = read_shape(call, width, height, topology, map);
    const auto cells = call.list(tiles, cell_count(shape), "tiles");
    Palette kinds = read_palette(call, call.list(palette, tile_kinds, "palette"));
    if (call.ok()) {
      give_map<GridMap>(call, Grid::from_tiles(shape, std::move(kinds), cells), map);
    }
  });
}

cairnway_status cairnway_grid_read(const cairnway_map* map, cairnway_ids* tiles,
                                   cairnway_links* links) {
  clear(tiles, links);
  return on_grid(map, [&](Call& call, GridMap& held) {
    const Grid& grid = held.grid();
    Cell cell;
    for (std::uint32_t& tile : call.room(tiles, cell_count(grid.shape()), "tiles")) {
      tile = grid.tile_at(cell);
      cell = cell_after(cell, grid.shape());
    }
    const auto copy = [](const Link& link) {
      return cairnway_link{link.cost, to_c(link.from), to_c(link.to), link.two_way ? 1 : 0};
    };
    write_each(call, links, grid.links(), copy, "links");
  });
}

cairnway_status cairnway_grid_tile(const cairnway_map* map, std::uint32_t tile, double* cost,
                                   cairnway_text* name) {
  clear(cost, name);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const Palette& palette = grid.grid().palette();
    if (tile >= palette.size()) {
      return call.fail_unknown("kind of tile", tile);
    }
    put(cost, palette.cost(tile).value_or(by_default));
    call.write_text(name, palette.label(tile), "name");
  });
}

cairnway_status cairnway_grid_find_tile(const cairnway_map* map, const char* name,
                                        std::uint32_t* tile) {
  put(tile, CAIRNWAY_NO_ID);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    if (const auto found = grid.grid().palette().find(call.text(name, "name"));
        found && call.ok()) {
      put(tile, *found);
    }
  });
}

cairnway_status cairnway_grid_edit(cairnway_map* map, const cairnway_tile_edit* edits,
                                   std::size_t count) {
  return on_grid(map, [&](Call& call, GridMap& grid) {
    std::vector<TileEdit> changes;
    for (const cairnway_tile_edit& edit : call.list(edits, count, "edits")) {
      changes.push_back(edit.name != nullptr
                            ? TileEdit{from_c(edit.cell), std::string_view(edit.name)}
                            : TileEdit{from_c(edit.cell), edit.cost});
    }
    if (call.ok()) {
      call.check(grid.edit(changes));
    }
  });
}

cairnway_status cairnway_grid_set_links(cairnway_map* map, const cairnway_link* links,
                                        std::size_t count) {
  return on_grid(map, [&](Call& call, GridMap& grid) {
    std::vector<Link> all;
    for (const cairnway_link& link : call.list(links, count, "links")) {
      all.push_back({from_c(link.from), from_c(link.to), link.cost, link.two_way != 0});
    }
    if (call.ok()) {
      call.check(grid.set_links(std::move(all)));
    }
  });
}

cairnway_status cairnway_grid_part_count(const cairnway_map* map, const cairnway_movement* movement,
                                         std::size_t* count) {
  return measure_rules(map, movement, &GridMap::part_count, count);
}

cairnway_status cairnway_grid_compile(const cairnway_map* map, const cairnway_movement* movement,
                                      std::size_t* bytes) {
  return measure_rules(map, movement, &GridMap::compile, bytes);
}

cairnway_status cairnway_grid_prepare(cairnway_map* map, std::int32_t method,
                                      const cairnway_movement* movement, std::uint64_t max_bytes,
                                      std::uint64_t max_work, const cairnway_job* job,
                                      cairnway_index* index) {
  clear(index);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const GridPrepareOptions options{call.enumerator<Method>(method), read_movement(call, movement),
                                     unless_zero(max_bytes), unless_zero(max_work)};
    if (!call.ok()) {
      return;
    }
    if (const auto built = grid.prepare(options, job_of(job)); call.check(built)) {
      put(index,
          {built->bytes, static_cast<std::uint32_t>(built->rebuilt_clusters), to_c(built->kind)});
    }
  });
}

cairnway_status cairnway_grid_has_index(const cairnway_map* map, const cairnway_movement* movement,
                                        std::int32_t* has_index) {
  clear(has_index);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const Movement rules = read_movement(call, movement);
    put(has_index, call.ok() && grid.has_index(rules) ? 1 : 0);
  });
}

cairnway_status cairnway_grid_drop_indexes(cairnway_map* map) {
  return on_grid(map, [](Call&, GridMap& grid) { grid.drop_indexes(); });
}
