// A grid's tiles, as runs.
#include <limits>

#include "cairnway/engine/grid_map.hpp"
#include "grid/cell_box.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/view/requests.hpp"

namespace cairnway {
namespace {

constexpr std::int64_t most_cells_viewed = std::int64_t{4096} * 4096;

/// The box round the cells that have changed since a revision, or else the whole grid.
CellBox window_since(const Grid& grid, std::optional<std::uint64_t> revision) {
  const bool is_past = revision && *revision <= grid.revision();
  const auto changes = is_past ? grid.changes_since(*revision) : std::nullopt;
  if (!changes) {
    return {{0, 0}, {grid.width() - 1, grid.height() - 1}};
  }
  if (changes->empty()) {
    return {.low = {0, 0}};
  }
  CellBox box;
  for (const Site site : *changes) {
    box.include(grid.lattice().cell_of(site));
  }
  return box;
}

/// Writes the runs, numbering kinds of tile as they turn up, and returns those kinds.
std::vector<TileId> write_runs(const Grid& grid, CellBox window, JsonWriter& out) {
  constexpr auto unmet = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> numbers(grid.palette().size(), unmet);
  std::vector<TileId> kinds;
  out.begin_list();
  for (std::int32_t y = window.low.y; y <= window.high.y; ++y) {
    for (std::int32_t x = window.low.x; x <= window.high.x;) {
      const TileId tile = grid.tile_at({x, y});
      const std::int32_t first = x;
      while (x <= window.high.x && grid.tile_at({x, y}) == tile) {
        ++x;
      }
      if (numbers[tile] == unmet) {
        numbers[tile] = static_cast<std::uint32_t>(kinds.size());
        kinds.push_back(tile);
      }
      out.value(numbers[tile]).value(x - first);
    }
  }
  out.end_list();
  return kinds;
}

void write_kinds(const Palette& palette, std::span<const TileId> kinds,
                 std::span<const double> costs, JsonWriter& out) {
  out.key("costs").begin_list();
  for (const TileId tile : kinds) {
    if (costs[tile] == wall) {
      out.value("wall");
    } else {
      out.value(costs[tile]);
    }
  }
  out.end_list();
  while (!kinds.empty() && palette.names(kinds.back()).empty()) {
    kinds = kinds.first(kinds.size() - 1);
  }
  out.key("names").begin_list();
  for (const TileId tile : kinds) {
    out.list(palette.names(tile));
  }
  out.end_list();
}

void write_links_and_places(const MapFile& file, JsonWriter& out) {
  out.key("links").begin_list();
  for (const Link& link : file.grid().grid().links()) {
    out.begin_list().value(link.from).value(link.to).end_list();
  }
  out.end_list().key("places").begin_list();
  for (const NamedPlace& place : file.places) {
    out.begin_object().field("name", place.name).field("point", place.point).end_object();
  }
  out.end_list();
}

Result<Status> answer_tiles(Call& call) {
  const Grid& grid = call.map.file.grid().grid();
  CAIRNWAY_TRY(check_can_view(grid));
  std::vector<TerrainCost> terrain;
  CAIRNWAY_TRY(read_terrain(call.request["terrain"], terrain));
  const auto costs = grid.palette().costs_under(terrain);
  CAIRNWAY_TRY(costs);
  std::optional<std::uint64_t> since;
  CAIRNWAY_TRY(call.request.read("since", since));

  if (since) {
    *since -= call.map.revision_offset;
  }
  const CellBox window = window_since(grid, since);
  JsonWriter& out = call.answer;
  if (!call.map.always_names_revision) {
    out.field("revision", call.map.revision());
  }
  out.key("window").begin_list();
  out.value(window.low.x).value(window.low.y);
  out.value(window.high.x - window.low.x + 1).value(window.high.y - window.low.y + 1).end_list();
  const std::vector<TileId> kinds = write_runs(grid, window, out.key("runs"));
  write_kinds(grid.palette(), kinds, *costs, out);
  write_links_and_places(call.map.file, out);
  return Status::ok;
}

}  // namespace

Result<> check_can_view(const Grid& grid) {
  if (std::int64_t{grid.width()} * grid.height() > most_cells_viewed) {
    return Error{"a grid of more than " + std::to_string(most_cells_viewed) +
                 " cells is too large to draw"};
  }
  return {};
}

void add_tile_view(Registry& registry) {
  constexpr Field since{"since", Syntax::number, "REVISION",
                        "Answer only the box round what has changed since then"};
  registry.handlers.push_back({"tiles", MapKind::grid, answer_tiles, {field::terrain, since}});
}

}  // namespace cairnway
