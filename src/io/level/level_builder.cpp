#include "io/level/level_builder.hpp"

#include <algorithm>

#include "io/grid_files.hpp"
#include "io/text/scanning.hpp"
#include "io/text/wording.hpp"

namespace cairnway::io {
namespace {

/// These keep the palette of a map whose layers seldom line up within about a gigabyte.
constexpr std::size_t most_stacks = std::size_t{1} << 22;
constexpr std::size_t most_tile_names = std::size_t{1} << 25;
/// However low a caller sets its limits, a level may have the layers and names of one this large.
constexpr std::int64_t small_level_cells = 1 << 18;

constexpr auto headings = std::to_array<std::string_view>(
    {"layers", "classes", "properties", "objects", "tiles", "levels"});

/// The name that is most likely to stand for walls, for an example.
std::string likely_wall(std::span<const TileNames> groups) {
  for (const std::string_view hint :
       {"collides", "solid", "wall", "block", "obstacle", "collision", "water", "brick"}) {
    for (const TileNames& group : groups) {
      for (const std::string& name : group.names) {
        if (lower_case(name).find(hint) != std::string::npos && !name.ends_with(":false")) {
          return name;
        }
      }
    }
  }
  const bool has_layers = !groups.empty() && groups[0].heading == headings[0];
  if (has_layers && groups[0].names.size() > 1) {
    return groups[0].names[1];
  }
  const auto tiles = std::ranges::find(groups, headings[4], &TileNames::heading);
  return tiles == groups.end() || tiles->names.size() < 2 ? "painted" : tiles->names[1];
}

std::string advice_for(std::span<const TileNames> groups) {
  constexpr std::size_t most_shown = 8;
  std::string found;
  for (const TileNames& group : groups) {
    if (!group.heading.empty() && group.heading != "others") {
      found += (found.empty() ? ". It has " : "; ") + group.heading + " " +
               quoted_list(group.names, most_shown);
    }
  }
  return "the map does not say which tiles are walls" + found + ". Name them, as in --terrain " +
         shell_word(likely_wall(groups) + "=wall") + "; 'cairnway info' lists them all";
}

}  // namespace

void Trait::add(std::string_view name, NameSort sort) {
  if (name = trimmed(name); !name.empty()) {
    names.push_back({std::string(name), sort});
  }
}

void Trait::add_property(std::string_view key, std::string_view value) {
  constexpr std::size_t longest_value = 80;
  if (value.size() > longest_value) {
    return;
  }
  add(std::string(key) + ":" + std::string(value), NameSort::property);
  add(std::string(key) + "=" + std::string(value), NameSort::alias);
  if (value == "true") {
    add(key, NameSort::alias);
  }
}

void Trait::put_on_layer(std::string_view layer, const Trait& layer_names) {
  for (std::size_t index = 0, count = names.size(); index < count; ++index) {
    if (names[index].sort != NameSort::alias) {
      add(std::string(layer) + "/" + names[index].text, NameSort::alias);
    }
  }
  names.insert(names.end(), layer_names.names.begin(), layer_names.names.end());
}

void CellBox::include(const CellBox& other) {
  if (empty() || other.empty()) {
    *this = empty() ? other : *this;
    return;
  }
  *this = {std::min(first_x, other.first_x), std::min(first_y, other.first_y),
           std::max(end_x, other.end_x), std::max(end_y, other.end_y)};
}

Result<LevelBuilder> LevelBuilder::create(CellBox box, Topology topology,
                                          const ReadLimits& limits) {
  const std::int64_t width = box.end_x - box.first_x;
  const std::int64_t height = box.end_y - box.first_y;
  CAIRNWAY_TRY(check_cells(limits, width, height, topology));
  if (width * height > max_level_cells) {
    return Error{"a " + std::to_string(width) + " x " + std::to_string(height) +
                 " level is too large: the limit is " + std::to_string(max_level_cells) + " cells"};
  }
  return LevelBuilder(
      box, {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), topology}, limits);
}

LevelBuilder::LevelBuilder(CellBox box, GridShape shape, const ReadLimits& limits)
    : box_(box),
      shape_(shape),
      cells_(static_cast<std::size_t>(shape.width) * shape.height),
      most_spent_(std::clamp(limits.max_cells, small_level_cells, max_level_cells) *
                  (max_layer_cells / max_level_cells)),
      most_names_(std::clamp<std::uint64_t>(limits.max_bytes / sizeof(std::string),
                                            small_level_cells, most_tile_names)) {}

LevelBuilder::NameId LevelBuilder::name_id(const Trait::Name& name) {
  const auto [entry, is_new] = name_index_.try_emplace(name.text, names_.size());
  if (is_new) {
    names_.push_back(name);
  }
  names_[entry->second].sort = std::min(names_[entry->second].sort, name.sort);
  return entry->second;
}

LevelBuilder::TraitId LevelBuilder::add_trait(const Trait& trait) {
  TraitData& data = traits_.emplace_back();
  data.is_tile = trait.is_tile;
  for (const Trait::Name& name : trait.names) {
    data.names.push_back(name_id(name));
    // A name costs about as much time and memory as this many cells and one for each letter.
    spent_ += 32 + static_cast<std::int64_t>(name.text.size());
  }
  return static_cast<TraitId>(traits_.size() - 1);
}

std::uint32_t LevelBuilder::stack_on(std::uint32_t below, TraitId trait) {
  if ((below != 0 && stacks_[below].trait == trait) || stacks_.size() > most_stacks) {
    return below;
  }
  const auto [entry, is_new] =
      stack_index_.try_emplace(std::uint64_t{below} << 32 | trait, stacks_.size());
  if (is_new) {
    stacks_.push_back({below, trait});
  }
  return entry->second;
}

void LevelBuilder::add_place(std::string_view name, std::int64_t x, std::int64_t y) {
  if (name = trimmed(name); !name.empty() && box_.contains(x, y)) {
    places_.push_back(
        {std::string(name),
         {static_cast<double>(x - box_.first_x), static_cast<double>(y - box_.first_y)}});
  }
}

Result<> LevelBuilder::spend(std::int64_t cells) {
  spent_ += std::min(cells, max_layer_cells + 1);
  if (spent_ > most_spent_) {
    return Error{"the layers and objects cover more than the limit of " +
                 std::to_string(most_spent_) + " cells in all"};
  }
  if (stacks_.size() > most_stacks) {
    return Error{"the layers combine in more than the limit of " + std::to_string(most_stacks) +
                 " ways"};
  }
  return {};
}

Tile LevelBuilder::tile_of(std::uint32_t stack, std::size_t& work) {
  if (stack == 0 && is_walled_in_) {
    return {{"outside"}, wall};
  }
  Tile tile{{}, 1};
  std::vector<std::string> aliases;
  bool is_painted = false;
  for (std::uint32_t part = stack; part != 0; part = stacks_[part].below) {
    const TraitData& trait = traits_[stacks_[part].trait];
    is_painted |= trait.is_tile;
    work += 1 + trait.names.size();
    for (const NameId name : trait.names) {
      if (std::exchange(last_holders_[name], stack + 1) != stack + 1) {
        (names_[name].sort == NameSort::alias ? aliases : tile.names).push_back(names_[name].text);
        work += names_[name].text.size() / 32;
      }
    }
  }
  std::ranges::move(aliases, std::back_inserter(tile.names));
  tile.names.emplace_back(is_painted ? "painted" : "empty");
  if (!is_painted) {
    tile.names.emplace_back("0");
  }
  return tile;
}

void LevelBuilder::add_unused_traits(Palette& palette) const {
  std::vector<bool> is_known(last_holders_.begin(), last_holders_.end());
  for (const TraitData& trait : traits_) {
    if (std::ranges::all_of(trait.names, [&is_known](NameId name) { return is_known[name]; })) {
      continue;
    }
    Tile tile{{}, 1};
    for (const NameId name : trait.names) {
      tile.names.push_back(names_[name].text);
      is_known[name] = true;
    }
    palette.add(std::move(tile));
  }
  for (const std::vector<std::string>& names :
       {std::vector<std::string>{"empty", "0"}, {"painted"}}) {
    if (!palette.find(names.front())) {
      palette.add({names, 1});
    }
  }
}

std::vector<TileNames> LevelBuilder::list_names() const {
  std::vector<TileNames> groups;
  groups.reserve(std::size(headings));
  for (const std::string_view heading : headings) {
    groups.push_back({std::string(heading)});
  }
  for (NameId name = 0; name < names_.size(); ++name) {
    if (last_holders_[name] != 0 && names_[name].sort != NameSort::alias) {
      groups[static_cast<std::size_t>(names_[name].sort)].names.push_back(names_[name].text);
    }
  }
  std::erase_if(groups, [](const TileNames& group) { return group.names.empty(); });
  groups.push_back({"others", {"painted", "empty", "outside"}});
  return groups;
}

Result<MapFile> LevelBuilder::finish() {
  CAIRNWAY_TRY(spend(0));
  last_holders_.assign(names_.size(), 0);
  constexpr TileId unseen = ~TileId{0};
  std::vector<TileId> tile_of_stack(stacks_.size(), unseen);
  std::size_t work = 0;
  std::vector<TileNames> groups;
  auto grid = Grid::from_tile_rows(
      shape_, [&](std::int32_t y, std::span<TileId> row, Palette& palette) -> Result<> {
        const std::uint32_t* const stacks = cells_.data() + y * row.size();
        for (std::size_t x = 0; x < row.size(); ++x) {
          TileId& tile = tile_of_stack[stacks[x]];
          if (tile == unseen) {
            tile = palette.add(tile_of(stacks[x], work));
            if (work > most_names_) {
              return Error{"the layers and objects give the tiles more than the limit of " +
                           std::to_string(most_names_) + " names"};
            }
          }
          row[x] = tile;
        }
        if (y + 1 == shape_.height) {
          add_unused_traits(palette);
          groups = list_names();
          palette.require_terrain(advice_for(groups));
        }
        return {};
      });
  CAIRNWAY_TRY(grid);

  MapFile file = grid_file(*std::move(grid));
  file.tile_names = std::move(groups);
  file.places = std::move(places_);
  if (box_.first_x != 0 || box_.first_y != 0) {
    const Point first{static_cast<double>(box_.first_x), static_cast<double>(box_.first_y)};
    file.frame = GridFrame{first, {1, 1}, "cells"};
  }
  return file;
}

}  // namespace cairnway::io
