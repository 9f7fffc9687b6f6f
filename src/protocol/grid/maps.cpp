// Requests that make, describe and change grids.
#include "cairnway/core/large_vector.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/grid/census.hpp"
#include "cairnway/io/places.hpp"
#include "protocol/grid/edits.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/grid/requests.hpp"

namespace cairnway {
namespace {

constexpr Field set{"set", Syntax::rows, "ROWS",
                    "Changes: 'X,Y,TILE;...' on a grid or 'FROM,TO,WEIGHT;...' on a graph, or a "
                    "file with one on each line"};
constexpr Field links{"links", Syntax::rows, "ROWS",
                      "Stairs or teleporters: 'X,Y,X,Y,COST[,two-way];...', or a file"};
constexpr std::size_t most_tiles_listed = 256;

Result<Grid> read_text_rows(Json list, Topology topology) {
  if (!list.is_list()) {
    return list.mismatch("'grid'", "a list of rows of text");
  }
  std::vector<std::string_view> rows;
  for (const Json row : list.items()) {
    if (!row.is_text()) {
      return row.mismatch("a row of 'grid'", "text (numbers go in 'costs' or 'occupancy')");
    }
    rows.push_back(*row.text());
  }
  return Grid::from_rows(rows, topology);
}

Result<> check_not_ragged(Json list, std::size_t width) {
  std::size_t number = 0;
  for (const Json row : list.items()) {
    if (!row.is_list() || row.size() != width) {
      return Error{"the rows are ragged: row " + std::to_string(number) + " has " +
                   std::to_string(row.size()) + " cells, but row 0 has " + std::to_string(width)};
    }
    ++number;
  }
  return {};
}

Result<Grid> read_number_rows(Json list, std::string_view name, Topology topology) {
  const std::size_t width = list.at(0).size();
  if (!list.at(0).is_list()) {
    return list.mismatch(quote(name), "a list of rows of numbers");
  }
  CAIRNWAY_TRY(check_grid_size(static_cast<std::int64_t>(width), std::ssize(list), topology));
  CAIRNWAY_TRY(check_not_ragged(list, width));
  const bool are_costs = name == "costs";
  LargeVector<double> values;
  values.reserve(width * list.size());
  for (const Json row : list.items()) {
    for (const Json value : row.items()) {
      if (!value.is_number() && !(are_costs && (value.is_null() || value.text() == "wall"))) {
        return value.mismatch("a cell of " + quote(name), "a number");
      }
      values.push_back(value.number().value_or(wall));
    }
  }
  const GridShape shape{static_cast<std::int32_t>(width), static_cast<std::int32_t>(list.size()),
                        topology};
  return are_costs ? Grid::from_costs(shape, values) : Grid::from_occupancy(shape, values);
}

Result<MapFile> read_inline_grid(const Request& request, const SessionOptions&) {
  Topology topology = Topology::square;
  CAIRNWAY_TRY(request.read("topology", topology));
  const std::string_view array = request.has("costs") ? "costs" : "occupancy";
  auto grid = request.has("grid") ? read_text_rows(request["grid"], topology)
                                  : read_number_rows(request[array], array, topology);
  CAIRNWAY_TRY(grid);
  MapFile file;
  if (request.has("links")) {
    auto read = read_links(request["links"], *GridCoordinates::of(file, request));
    CAIRNWAY_TRY(read);
    CAIRNWAY_TRY(grid->set_links(std::move(*read)));
  }
  file.map = std::make_shared<GridMap>(std::move(*grid));
  return file;
}

void write_tile(const Grid& grid, TileId tile, double cost, JsonWriter& out) {
  const auto names = grid.palette().names(tile);
  out.begin_object().field("tile", grid.palette().label(tile));
  if (names.size() > 1) {
    out.key("names").list(names);
  }
  if (cost == wall) {
    out.field("cost", "wall");
  } else {
    out.field("cost", cost);
  }
  out.field("cells", grid.count_of(tile)).end_object();
}

void write_tile_names(const MapFile& file, JsonWriter& out) {
  out.key("names").begin_object();
  for (const auto& [heading, counts] : count_tile_names(file, most_tiles_listed)) {
    out.key(heading).begin_object();
    for (const auto& [name, cells] : counts) {
      out.field(name, cells);
    }
    out.end_object();
  }
  out.end_object();
}

Result<Status> answer_info(Call& call) {
  const GridMap& map = call.map.file.grid();
  const Grid& grid = map.grid();
  const auto movement = read_movement(call.map.file, call.request);
  CAIRNWAY_TRY(movement);
  const auto costs = grid.palette().costs_under(movement->terrain);
  CAIRNWAY_TRY(costs);
  JsonWriter& out = call.answer;
  out.field("width", grid.width()).field("height", grid.height());
  out.field("topology", name_of(grid.shape().topology)).field("links", grid.links().size());
  out.field("indexed", map.has_index(*movement));
  const std::vector<TileId> tiles = commonest_tiles(grid, most_tiles_listed);
  out.field("tile_kinds", used_tile_count(grid)).key("tiles").begin_list();
  for (const TileId tile : tiles) {
    const bool is_undecided = grid.palette().requires_terrain() && movement->terrain.empty();
    write_tile(grid, tile, is_undecided ? NAN : (*costs)[tile], out);
  }
  out.end_list();
  if (!call.map.file.tile_names.empty()) {
    write_tile_names(call.map.file, out);
  }
  // A map whose tiles have no costs yet is still worth describing.
  if (const auto parts = map.part_count(*movement)) {
    out.field("parts", *parts);
  } else if (*movement != Movement{.terrain = movement->terrain}) {
    return parts.error();
  } else if (!grid.palette().advice().empty()) {
    out.field("advice", parts.error().message);
  }
  return Status::ok;
}

Result<Status> answer_edit(Call& call) {
  GridMap& map = call.map.file.grid();
  const auto coordinates = GridCoordinates::of(call.map.file, call.request);
  CAIRNWAY_TRY(coordinates);
  CAIRNWAY_TRY(call.request.require_one_of("set", "links"));
  if (call.request.has("set")) {
    const auto edits = read_tile_edits(call.request["set"], map.grid().palette(), *coordinates);
    CAIRNWAY_TRY(edits);
    CAIRNWAY_TRY(call.timed([&] { return map.edit(*edits); }));
  } else {
    auto read = read_links(call.request["links"], *coordinates);
    CAIRNWAY_TRY(read);
    CAIRNWAY_TRY(call.timed([&] { return map.set_links(std::move(*read)); }));
  }
  return Status::ok;
}

}  // namespace

void add_grid_map_requests(Registry& registry) {
  registry.handlers.push_back({"info", MapKind::grid, answer_info, movement_fields()});
  registry.handlers.push_back(
      {"edit", MapKind::grid, answer_edit, {set, links, field::cells}, true});
  constexpr Field topology{"topology", Syntax::text, "NAME",
                           "square (default), or a layout such as hex-odd-rows"};
  for (const Field& source : {Field{"grid", Syntax::texts, "ROWS", "Rows of text"},
                              Field{"costs", Syntax::rows, "ROWS", "Rows of multipliers"},
                              Field{"occupancy", Syntax::rows, "ROWS", "Rows of 0 and 1"}}) {
    registry.inline_readers.push_back({{source, topology, links}, read_inline_grid});
  }
}

}  // namespace cairnway
