#include "cairnway/engine/grid_bytes.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cairnway {
namespace {

constexpr std::string_view indexes_tag = "GIDX";
constexpr std::size_t narrow_kinds = 256;
constexpr std::size_t link_bytes = 25;

void write_palette(const Palette& palette, ByteWriter& writer) {
  std::vector<double> costs(palette.size());
  std::size_t named = 0;
  for (TileId tile = 0; tile < palette.size(); ++tile) {
    costs[tile] = palette.cost(tile).value_or(std::numeric_limits<double>::quiet_NaN());
    named = palette.names(tile).empty() ? named : tile + 1;
  }
  writer.write_array(costs);
  writer.write_count(named);
  for (TileId tile = 0; tile < named; ++tile) {
    writer.write_texts(palette.names(tile));
  }
  writer.write_text(palette.advice());
  writer.write_flag(palette.requires_terrain());
}

Palette read_palette(ByteReader& reader) {
  LargeVector<double> costs;
  reader.read_array(costs);
  const std::size_t named = reader.read_count(sizeof(std::uint64_t));
  reader.require(named <= costs.size(), "names of tiles");
  Palette palette;
  for (std::size_t tile = 0; tile < costs.size(); ++tile) {
    if (tile < named) {
      palette.add({reader.read_texts(), costs[tile]});
    } else {
      palette.add_cost(costs[tile]);
    }
  }
  palette.set_advice(reader.read_text());
  if (reader.read_flag()) {
    palette.require_terrain(palette.advice());
  }
  return palette;
}

template <class Id>
void write_tiles(const Grid& grid, ByteWriter& writer) {
  LargeVector<Id> tiles(static_cast<std::size_t>(grid.width()) * grid.height());
  Id* next = tiles.data();
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    for (std::int32_t x = 0; x < grid.width(); ++x) {
      *next++ = static_cast<Id>(grid.tile_at({x, y}));
    }
  }
  writer.write_array(tiles);
}

template <class Id>
Result<Grid> read_tiles(GridShape shape, Palette palette, ByteReader& reader) {
  LargeVector<Id> tiles;
  reader.read_array(tiles);
  reader.require(std::ssize(tiles) == std::int64_t{shape.width} * shape.height, "number of cells");
  CAIRNWAY_TRY(reader.status());
  return Grid::from_tile_rows(shape, [&](std::int32_t y, std::span<TileId> row, Palette& kinds) {
    if (y == 0) {
      kinds = std::move(palette);
    }
    std::copy_n(&tiles[y * row.size()], row.size(), row.data());
    return Result<>();
  });
}

void write_links(std::span<const Link> links, ByteWriter& writer) {
  writer.write_count(links.size());
  for (const Link& link : links) {
    for (const Cell end : {link.from, link.to}) {
      writer.write(end.x);
      writer.write(end.y);
    }
    writer.write(link.cost);
    writer.write_flag(link.two_way);
  }
}

std::vector<Link> read_links(ByteReader& reader) {
  std::vector<Link> links(reader.read_count(link_bytes));
  for (Link& link : links) {
    for (Cell* const end : {&link.from, &link.to}) {
      end->x = reader.read<std::int32_t>();
      end->y = reader.read<std::int32_t>();
    }
    link.cost = reader.read<double>();
    link.two_way = reader.read_flag();
  }
  return links;
}

}  // namespace

Result<> save_grid(const GridMap& map, ByteWriter& writer) {
  const Grid& grid = map.grid();
  writer.write(grid.width());
  writer.write(grid.height());
  writer.write_enum(grid.shape().topology);
  write_palette(grid.palette(), writer);
  if (grid.palette().size() <= narrow_kinds) {
    write_tiles<std::uint8_t>(grid, writer);
  } else {
    write_tiles<TileId>(grid, writer);
  }
  write_links(grid.links(), writer);
  Result<> saved;
  writer.write_section(indexes_tag, [&] { saved = map.save_indexes(writer); });
  return saved;
}

Result<GridMap> load_grid(ByteReader& reader) {
  return load_grid_if(reader, [](GridShape) { return Result<>(); });
}

Result<GridMap> load_grid_if(ByteReader& reader, FunctionRef<Result<>(GridShape)> accept) {
  GridShape shape;
  shape.width = reader.read<std::int32_t>();
  shape.height = reader.read<std::int32_t>();
  shape.topology = reader.read_enum<Topology>();
  CAIRNWAY_TRY(reader.status());
  CAIRNWAY_TRY(accept(shape));
  Palette palette = read_palette(reader);
  auto grid = palette.size() <= narrow_kinds
                  ? read_tiles<std::uint8_t>(shape, std::move(palette), reader)
                  : read_tiles<TileId>(shape, std::move(palette), reader);
  CAIRNWAY_TRY(grid);
  if (std::vector<Link> links = read_links(reader); !links.empty()) {
    CAIRNWAY_TRY(grid->set_links(std::move(links)));
  }
  GridMap map(std::move(*grid));
  CAIRNWAY_TRY(reader.read_section(indexes_tag, [&] { return map.load_indexes(reader); }));
  return map;
}

}  // namespace cairnway
