#include "protocol/grid/edits.hpp"

#include <algorithm>
#include <array>

#include "cairnway/io/grid_input.hpp"
#include "protocol/handler.hpp"

namespace cairnway {
namespace {

using TileOrCost = decltype(TileEdit::tile);

Result<TileOrCost> read_tile(Json tile, const Palette& palette) {
  if (tile.is_text()) {
    return TileOrCost(*tile.text());
  }
  if (tile.size() == 1 && tile["cost"].is_number()) {
    return TileOrCost(*tile["cost"].number());
  }
  if (!tile.is_number()) {
    return tile.mismatch("a tile in 'set'", "a name or a multiplier");
  }
  if (const auto whole = tile.integer()) {
    return tile_of_whole_number(palette, *whole);
  }
  return TileOrCost(*tile.number());
}

Result<Link> read_link_object(Json entry, const GridCoordinates& coordinates) {
  constexpr std::array<std::string_view, 4> members = {"from", "to", "cost", "two_way"};
  CAIRNWAY_TRY(check_members(entry, members));
  const Request fields(entry);
  const auto from = coordinates.cell(entry["from"], "a link's 'from'");
  CAIRNWAY_TRY(from);
  const auto to = coordinates.cell(entry["to"], "a link's 'to'");
  CAIRNWAY_TRY(to);
  Link link{*from, *to};
  CAIRNWAY_TRY(fields.require("cost"));
  CAIRNWAY_TRY(fields.read("cost", link.cost));
  CAIRNWAY_TRY(fields.read("two_way", link.two_way));
  return link;
}

Result<Link> read_link_list(Json entry, const GridCoordinates& coordinates) {
  const bool two_way = entry.at(5).text() == "two-way";
  if (entry.size() != (two_way ? 6 : 5) || !entry.at(4).is_number()) {
    return entry.mismatch("a link", "x, y, x, y, cost and perhaps \"two-way\"");
  }
  const auto from = coordinates.cell_at(entry.at(0), entry.at(1), "a link");
  CAIRNWAY_TRY(from);
  const auto to = coordinates.cell_at(entry.at(2), entry.at(3), "a link");
  CAIRNWAY_TRY(to);
  return Link{*from, *to, *entry.at(4).number(), two_way};
}

}  // namespace

Result<std::vector<TileEdit>> read_tile_edits(Json entries, const Palette& palette,
                                              const GridCoordinates& coordinates) {
  if (!entries.is_list()) {
    return entries.mismatch("'set'", "a list of [x, y, tile]");
  }
  std::vector<TileEdit> edits;
  edits.reserve(entries.size());
  for (const Json entry : entries.items()) {
    if (!entry.is_list() || entry.size() != 3) {
      return entry.mismatch("an entry of 'set'", "[x, y, tile]");
    }
    const auto cell = coordinates.cell_at(entry.at(0), entry.at(1), "a cell of 'set'");
    CAIRNWAY_TRY(cell);
    const auto tile = read_tile(entry.at(2), palette);
    CAIRNWAY_TRY(tile);
    edits.push_back({*cell, *tile});
  }
  return edits;
}

Result<std::vector<Link>> read_links(Json entries, const GridCoordinates& coordinates) {
  if (!entries.is_list()) {
    return entries.mismatch("'links'", "a list");
  }
  std::vector<Link> links;
  for (const Json entry : entries.items()) {
    auto link = entry.is_object() ? read_link_object(entry, coordinates)
                                  : read_link_list(entry, coordinates);
    CAIRNWAY_TRY(link);
    link->cost = coordinates.cost_in(link->cost);
    links.push_back(*link);
  }
  return links;
}

}  // namespace cairnway
