#include "cairnway/grid/palette.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace cairnway {
namespace {

constexpr double no_cost = std::numeric_limits<double>::quiet_NaN();

/// The cost of the unnamed tiles that answer to `name`, or NaN if none can.
double cost_called(std::string_view name) {
  if (name == "wall") {
    return wall;
  }
  double cost = no_cost;
  const char* const end = std::from_chars(name.data(), name.data() + name.size(), cost).ptr;
  return end == name.data() + name.size() ? cost : no_cost;
}

}  // namespace

Palette Palette::plain_text() {
  Palette palette;
  palette.add({{"."}, 1});
  palette.add({{"#"}, wall});
  for (int digit = 1; digit <= 9; ++digit) {
    palette.add({{std::to_string(digit)}, digit});
  }
  return palette;
}

TileId Palette::add(Tile tile) {
  const TileId id = add_cost(tile.cost.value_or(no_cost));
  if (!tile.names.empty()) {
    for (const std::string& name : tile.names) {
      std::vector<TileId>& kinds = tiles_by_name_[name];
      kinds.push_back(id);
      // `find` takes the front: "Grass" means bare grass, and not grass under a wall.
      if (kinds.front() != id && tile.names.size() < names(kinds.front()).size()) {
        std::swap(kinds.front(), kinds.back());
      }
    }
    names_.resize(id);
    names_.push_back(std::move(tile.names));
  }
  return id;
}

std::size_t Palette::bytes() const {
  return costs_.capacity() * sizeof(double) + names_.capacity() * sizeof(std::vector<std::string>);
}

std::optional<double> Palette::cost(TileId tile) const {
  return std::isnan(costs_[tile]) ? std::nullopt : std::optional(costs_[tile]);
}

std::span<const std::string> Palette::names(TileId tile) const {
  return tile < names_.size() ? names_[tile] : std::span<const std::string>();
}

std::string Palette::label(TileId tile) const {
  if (!names(tile).empty()) {
    return names(tile).front();
  }
  return costs_[tile] == wall ? "wall" : number_text(costs_[tile]);
}

std::optional<TileId> Palette::find(std::string_view name) const {
  const auto found = tiles_by_name_.find(std::string(name));
  return found == tiles_by_name_.end() ? std::nullopt : std::optional(found->second.front());
}

void Palette::require_terrain(std::string advice) {
  advice_ = std::move(advice);
  requires_terrain_ = true;
}

Error Palette::unknown_tile(std::string_view name) const {
  std::vector<std::string_view> known;
  known.reserve(tiles_by_name_.size());
  for (const auto& [known_name, tiles] : tiles_by_name_) {
    known.push_back(known_name);
  }
  std::sort(known.begin(), known.end());
  return {unknown_name_message("tile", name, known)};
}

Result<std::vector<double>> Palette::costs_under(std::span<const TerrainCost> terrain) const {
  std::vector<double> costs = costs_;
  const auto others = std::find_if(terrain.rbegin(), terrain.rend(),
                                   [this](const auto& entry) { return means_others(entry.tile); });
  if (others != terrain.rend()) {
    std::ranges::transform(costs_, costs.begin(),
                           [&others](double cost) { return cost == wall ? wall : others->cost; });
  }
  const bool has_unnamed = size() > names_.size() ||
                           std::ranges::any_of(names_, [](const auto& own) { return own.empty(); });
  // A raster may have millions of kinds, so all the entries that name a cost share one pass.
  std::unordered_map<double, std::uint32_t> entry_for_cost;
  for (std::uint32_t position = 0; position < terrain.size(); ++position) {
    const auto& [name, cost] = terrain[position];
    if (!(cost > 0)) {
      return Error{"the cost of tile " + quote(name) + " must be above 0 or \"wall\", not " +
                   number_text(cost)};
    }
    const auto named = tiles_by_name_.find(name);
    bool known = named != tiles_by_name_.end();
    if (known) {
      for (const TileId tile : named->second) {
        costs[tile] = cost;
      }
    }
    if (const double old_cost = cost_called(name); old_cost > 0 && has_unnamed) {
      known = true;
      entry_for_cost.try_emplace(old_cost).first->second = position;
    }
    if (!known && !means_others(name)) {
      return unknown_tile(name);
    }
  }
  for (TileId tile = 0; tile < size() && !entry_for_cost.empty(); ++tile) {
    const auto entry = entry_for_cost.find(costs_[tile]);
    if (entry != entry_for_cost.end() && names(tile).empty()) {
      costs[tile] = terrain[entry->second].cost;
    }
  }
  return costs;
}

double Palette::unnamed_cost_under(double cost, std::span<const TerrainCost> terrain) const {
  double result = cost;
  for (const TerrainCost& entry : terrain) {
    result = means_others(entry.tile) && cost != wall ? entry.cost : result;
  }
  for (const TerrainCost& entry : terrain) {
    result = cost_called(entry.tile) == cost ? entry.cost : result;
  }
  return result;
}

}  // namespace cairnway
