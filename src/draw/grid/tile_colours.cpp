#include "cairnway/draw/tile_colours.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "cairnway/grid/census.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_kinds_in_legend = 16;
constexpr std::size_t most_kinds_tinted = 4096;
/// The ramp spans at least this ratio of costs, so that plain text's tiles keep their colours.
constexpr double least_span = 8;
constexpr Colour unknown_colour = rgb(0xd9c6e0);
constexpr std::array ground_ramp = {colours::ground, rgb(0xe4e9c2), rgb(0xcbdfa5), rgb(0x8dba82),
                                    rgb(0x938d6c)};

std::string cost_label(double cost) {
  if (std::isnan(cost)) {
    return "no cost";
  }
  return cost == wall ? "wall" : fmt::format("cost {:g}", cost);
}

/// A level has too many kinds of tile to tell apart, so those that share a class and a layer, which
/// are their first words, are drawn alike. A tile that has only a layer keeps its number.
std::string names_label(const Palette& palette, TileId tile) {
  std::vector<std::string> words;
  for (const std::string& name : palette.names(tile)) {
    if (name.find_first_not_of("0123456789") != std::string::npos &&
        name.find_first_of("/=") == std::string::npos && !name.starts_with("layer:") &&
        name != "painted" && words.size() < 2) {
      words.push_back(quote(name) + " ");
    }
  }
  if (palette.requires_terrain() && words.size() == 2) {
    return words[0] + words[1];
  }
  return quote(palette.label(tile)) + " ";
}

}  // namespace

TileColours::TileColours(const Grid& grid, const Movement& movement, bool tell_kinds_apart)
    : grid_(grid), tells_kinds_apart_(tell_kinds_apart) {
  auto costs = grid.palette().costs_under(movement.terrain);
  costs_ = costs ? std::move(*costs) : *grid.palette().costs_under({});
  if (grid.palette().requires_terrain() && movement.terrain.empty()) {
    std::ranges::fill(costs_, NAN);
  }
  for (TileId tile = 0; tile < costs_.size(); ++tile) {
    if (grid.count_of(tile) > 0 && std::isfinite(costs_[tile])) {
      cheapest_ = std::min(cheapest_, costs_[tile]);
      dearest_ = std::max(dearest_, costs_[tile]);
    }
  }
  colours_.reserve(costs_.size());
  for (const double cost : costs_) {
    colours_.push_back(colour_of(cost));
  }
  if (tell_kinds_apart) {
    tint_equal_kinds();
  }
}

Colour TileColours::colour_of(double cost) const {
  if (!std::isfinite(cost)) {
    return cost == wall ? colours::obstacle : unknown_colour;
  }
  if (dearest_ <= cheapest_) {
    return colours::ground;
  }
  const double share =
      std::log(cost / cheapest_) / std::log(std::max(dearest_ / cheapest_, least_span));
  return along_ramp(ground_ramp, share);
}

void TileColours::tint_equal_kinds() {
  std::vector<Colour> taken;
  std::size_t tints = 0;
  std::map<std::string, Colour> tints_by_label;
  for (const TileId tile : commonest_tiles(grid_, most_kinds_tinted)) {
    Colour& colour = colours_[tile];
    const auto [alike, is_first] =
        tints_by_label.try_emplace(names_label(grid_.palette(), tile) + cost_label(costs_[tile]));
    if (!is_first) {
      colour = alike->second;
      continue;
    }
    if (std::find(taken.begin(), taken.end(), colour) == taken.end()) {
      taken.push_back(colour);
    } else if (!grid_.palette().names(tile).empty()) {
      const double strength = tints / category_count % 2 == 0 ? 0.4 : 0.75;
      colour = mix(colour, category_colour(tints++), strength);
    }
    alike->second = colour;
  }
}

std::vector<LegendEntry> TileColours::legend() const {
  std::vector<TileId> tiles = commonest_tiles(grid_, most_kinds_in_legend + 1);
  if (tells_kinds_apart_ && grid_.palette().requires_terrain()) {
    tiles = commonest_tiles(grid_, most_kinds_tinted);
  }
  const bool are_named = !grid_.palette().names(tiles.front()).empty();
  std::vector<LegendEntry> entries;
  const auto add = [&](std::string label, Colour colour) {
    const auto same = [&](const LegendEntry& entry) { return entry.label == label; };
    if (entries.size() <= most_kinds_in_legend &&
        std::none_of(entries.begin(), entries.end(), same)) {
      entries.push_back({std::move(label), colour});
    }
  };
  if (tiles.size() > most_kinds_in_legend && !(tells_kinds_apart_ && are_named)) {
    for (const double cost : {cheapest_, dearest_ > 0 ? dearest_ : wall, wall}) {
      add(cost_label(cost), colour_of(cost));
    }
    return entries;
  }
  const auto rank = [&](TileId tile) { return std::isnan(costs_[tile]) ? 0 : costs_[tile]; };
  std::stable_sort(tiles.begin(), tiles.end(),
                   [&](TileId a, TileId b) { return rank(a) < rank(b); });
  for (const TileId tile : tiles) {
    const bool shows_name = tells_kinds_apart_ && !grid_.palette().names(tile).empty();
    const std::string name = shows_name ? names_label(grid_.palette(), tile) : "";
    add(name + cost_label(costs_[tile]), colours_[tile]);
  }
  return entries;
}

}  // namespace cairnway
