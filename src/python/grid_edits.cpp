// Making, describing, changing and preparing grids.
#include <algorithm>

#include "cairnway/grid/census.hpp"
#include "cairnway/io/grid_input.hpp"
#include "cairnway/io/mesh_files.hpp"
#include "python/arrays.hpp"
#include "python/options.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

constexpr std::size_t most_tiles_listed = 256;

Map map_of_grid(Result<Grid> grid) {
  return Map({.map = std::make_shared<GridMap>(checked(std::move(grid)))});
}

GridShape shape_of_array(nb::handle array, nb::handle topology) {
  const nb::object extents = array.attr("shape");
  const auto height = read<std::int64_t>(extents[0], "the height");
  const auto width = read<std::int64_t>(extents[1], "the width");
  const auto layout = read<Topology>(topology, "topology");
  checked(check_grid_size(width, height, layout));
  return {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), layout};
}

template <Result<Grid> (*Make)(GridShape, Numbers)>
Map grid_from_numbers(nb::handle array, nb::handle topology) {
  const GridShape shape = shape_of_array(array, topology);
  const Numbers values = numbers_of(array);
  return map_of_grid(without_gil([&] { return Make(shape, values); }));
}

Map grid_from_tiles(nb::handle array, nb::handle topology, nb::handle costs) {
  const GridShape shape = shape_of_array(array, topology);
  const auto values = items_of<std::int64_t>(array);
  const auto terrain = read<std::vector<TerrainCost>>(costs, "terrain");
  return map_of_grid(without_gil([&] { return grid_of_classes(shape, values, terrain); }));
}

Map grid_from_rows(nb::handle given, nb::handle topology) {
  const auto rows = read<std::vector<std::string>>(given, "a row");
  return map_of_grid(Grid::from_rows(rows, read<Topology>(topology, "topology")));
}

nb::dict grid_tiles(const Map& map) {
  using Count = std::pair<std::string, std::size_t>;
  const auto counts = map.read([](const MapFile& file) {
    const Grid& grid = file.grid().grid();
    std::vector<Count> found;
    for (const TileId tile : commonest_tiles(grid, most_tiles_listed)) {
      const auto names = grid.palette().names(tile);
      found.emplace_back(grid.palette().label(tile), grid.count_of(tile));
      for (const std::string& name : names.subspan(names.empty() ? 0 : 1)) {
        found.emplace_back(name, grid.count_of(tile));
      }
    }
    return found;
  });
  nb::dict tiles;
  for (const auto& [name, count] : counts) {
    const nb::object key = text_object(name);
    tiles[key] = count + (tiles.contains(key) ? read<std::uint64_t>(tiles[key], "a count") : 0);
  }
  return tiles;
}

nb::object grid_tile(const Map& map, nb::handle place) {
  const Cell cell = grid_cell(map, place, "the cell");
  return text_object(map.read([cell](const MapFile& file) {
    const Grid& grid = file.grid().grid();
    if (!grid.contains(cell)) {
      refuse(
          {"cell " + std::to_string(cell.x) + "," + std::to_string(cell.y) + " is outside the map",
           Status::out_of_bounds});
    }
    return grid.palette().label(grid.tile_at(cell));
  }));
}

nb::object grid_costs(const Map& map, nb::handle overrides) {
  const auto terrain = read<std::vector<TerrainCost>>(overrides, "terrain");
  const GridShape shape = map.shape();
  const NewArray<double> array(
      {static_cast<std::size_t>(shape.height), static_cast<std::size_t>(shape.width)});
  map.read([&](const MapFile& file) {
    const Grid& grid = file.grid().grid();
    const std::vector<double> costs = checked(grid.palette().costs_under(terrain));
    double* next = array.items;
    for (std::int32_t y = 0; y < shape.height; ++y) {
      for (std::int32_t x = 0; x < shape.width; ++x) {
        *next++ = costs[grid.tile_at({x, y})];
      }
    }
  });
  return array.object;
}

/// One tile for some cells: a name, a whole number or a multiplier.
struct TileChange {
  std::vector<Cell> cells;
  std::variant<std::string, std::int64_t, double> tile;

  decltype(TileEdit::tile) tile_in(const Palette& palette) const {
    if (const auto* const name = std::get_if<std::string>(&tile)) {
      return std::string_view(*name);
    }
    const auto* const whole = std::get_if<std::int64_t>(&tile);
    return whole != nullptr ? tile_of_whole_number(palette, *whole) : std::get<double>(tile);
  }
};

TileChange read_tile_change(const Map& map, nb::handle pair) {
  if (PySequence_Size(pair.ptr()) != 2) {
    mismatch("a change", "a pair of places and a tile", pair);
  }
  TileChange change{grid_cells(map, pair[0], "the cells to change")};
  const nb::object tile = pair[1];
  if (PyUnicode_Check(tile.ptr())) {
    change.tile = read<std::string>(tile, "a tile");
  } else if (is_boolean(tile)) {
    mismatch("a tile", "a name, \"wall\" or a multiplier", tile);
  } else if (PyIndex_Check(tile.ptr())) {
    change.tile = read<std::int64_t>(tile, "a tile");
  } else {
    change.tile = read<double>(tile, "a tile that is not a name");
  }
  return change;
}

std::uint64_t grid_edit(const Map& map, nb::handle pairs) {
  std::vector<TileChange> changes;
  for (const nb::handle pair : pairs) {
    changes.push_back(read_tile_change(map, pair));
  }
  return checked(map.write({}, [&changes](const MapFile& file, const Job& /*job*/) {
    std::vector<TileEdit> edits;
    for (const TileChange& change : changes) {
      const auto tile = change.tile_in(file.grid().grid().palette());
      for (const Cell cell : change.cells) {
        edits.push_back({cell, tile});
      }
    }
    return file.grid().edit(edits);
  }));
}

std::uint64_t grid_set_links(const Map& map, nb::handle given) {
  std::vector<Link> links;
  for (const nb::handle link : given) {
    links.push_back({grid_cell(map, link.attr("start"), "a link's start"),
                     grid_cell(map, link.attr("goal"), "a link's goal"),
                     map.units().cost_in(read<double>(link.attr("cost"), "a link's cost")),
                     read<bool>(link.attr("two_way"), "two_way")});
  }
  return checked(map.write({}, [&links](const MapFile& file, const Job& /*job*/) {
    return file.grid().set_links(links);
  }));
}

nb::list grid_links(const Map& map) {
  const auto links = map.read([](const MapFile& file) {
    const auto held = file.grid().grid().links();
    return std::vector<Link>(held.begin(), held.end());
  });
  nb::list listed;
  for (const Link& link : links) {
    listed.append(nb::make_tuple(place_object(map, centre_of(link.from)),
                                 place_object(map, centre_of(link.to)),
                                 map.units().cost_out(link.cost), link.two_way));
  }
  return listed;
}

nb::tuple grid_prepare(const Map& map, const nb::dict& keywords) {
  Options given(keywords);
  GridPrepareOptions options{.movement = read_movement(map, given)};
  given.read("method", options.method);
  given.read("max_bytes", options.max_bytes);
  given.read("max_work", options.max_work);
  const Effort effort{unknown_steps, read_threads(given)};
  given.finish();
  const GridIndexInfo index = checked(map.write(
      effort,
      [options](const MapFile& file, const Job& job) { return file.grid().prepare(options, job); },
      Damage::caches));
  return nb::make_tuple(name_object(index.kind), index.bytes);
}

void bind_grid_questions(nb::module_& module) {
  module.def("grid_shape", [](const Map& map) {
    return nb::make_tuple(map.shape().width, map.shape().height, name_object(map.shape().topology));
  });
  module.def("grid_tiles", grid_tiles);
  module.def("grid_tile", grid_tile);
  module.def("grid_costs", grid_costs);
  module.def("grid_links", grid_links);
  module.def("grid_part_count", [](const Map& map, const nb::dict& keywords) {
    const Movement movement = read_all(read_movement, map, keywords);
    return checked(map.read([&](const MapFile& file) { return file.grid().part_count(movement); }));
  });
  module.def("grid_has_index", [](const Map& map, const nb::dict& keywords) {
    const Movement movement = read_all(read_movement, map, keywords);
    return map.read([&](const MapFile& file) { return file.grid().has_index(movement); });
  });
}

}  // namespace

void bind_grid_edits(nb::module_& module) {
  module.def("grid_from_rows", grid_from_rows);
  module.def("grid_from_occupancy", grid_from_numbers<grid_of_occupancy>);
  module.def("grid_from_costs", grid_from_numbers<grid_of_costs>);
  module.def("grid_from_tiles", grid_from_tiles);
  bind_grid_questions(module);
  module.def("grid_edit", grid_edit);
  module.def("grid_set_links", grid_set_links);
  module.def("grid_prepare", grid_prepare);
  module.def("grid_drop_indexes", [](const Map& map) {
    map.write({}, [](const MapFile& file, const Job& /*job*/) {
      file.grid().drop_indexes();
      return true;
    });
  });
  module.def("grid_to_mesh", [](const Map& map, const nb::dict& keywords) {
    const auto bake = [movement = read_all(read_movement, map, keywords)](const MapFile& file,
                                                                          const Job& /*job*/) {
      return bake_grid_file(file, movement);
    };
    return Map(checked(map.read({unknown_steps}, bake)));
  });
}

}  // namespace cairnway::python
