#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/grid/movement.hpp"

namespace cairnway {

/// The position of a kind of tile in its grid's palette.
using TileId = std::uint32_t;

/// A kind of tile.
struct Tile {
  /// What `terrain` and edits may call it: a symbol, a number, a colour, a class. Several kinds may
  /// share a name. A tile without names answers to its cost, written as a number, or to "wall".
  std::vector<std::string> names;
  /// A multiplier or `wall`. Without one, a search is refused unless its terrain supplies it.
  std::optional<double> cost;
};

/// The kinds of tile that a grid can hold. A kind without names takes only eight bytes, so a raster
/// may have as many kinds as cells.
class Palette {
 public:
  /// `.` is open, `#` is a wall and `1` to `9` are multipliers.
  static Palette plain_text();

  /// Appends a kind, and returns its position.
  TileId add(Tile tile);
  /// The same for a kind without names.
  TileId add_cost(double cost) {
    costs_.push_back(cost);
    return static_cast<TileId>(costs_.size() - 1);
  }
  /// Makes room for so many kinds in all.
  void reserve(std::size_t kinds) { costs_.reserve(kinds); }

  /// The number of kinds, whether or not a cell holds them.
  std::size_t size() const { return costs_.size(); }
  /// The memory of the costs and of the lists of names, without their letters.
  std::size_t bytes() const;
  /// The kind's own multiplier or `wall`, before any terrain. Nothing if it has none.
  std::optional<double> cost(TileId tile) const;
  /// Empty for a kind that is only a cost.
  std::span<const std::string> names(TileId tile) const;
  /// The tile's first name, or else its cost as text.
  std::string label(TileId tile) const;

  /// Of the kinds that have the name, the first with the fewest other names.
  std::optional<TileId> find(std::string_view name) const;
  /// The error for a name that no kind has, with a suggestion.
  Error unknown_tile(std::string_view name) const;

  /// Sets what a search says when a tile has no cost, in place of the usual message.
  void set_advice(std::string advice) { advice_ = std::move(advice); }
  /// Also refuses with it any search whose terrain is empty: for a map whose costs are only a
  /// guess.
  void require_terrain(std::string advice);
  /// What `set_advice` or `require_terrain` was given, or nothing.
  const std::string& advice() const { return advice_; }
  /// Whether `require_terrain` has been called.
  bool requires_terrain() const { return requires_terrain_; }

  /// The cost of each kind under `terrain`: NaN for a kind that has none. Fails if an entry names
  /// no kind or has a cost that is not positive. Unless a kind has that name, `other` stands for
  /// every kind that is not a wall already and that no other entry names.
  Result<std::vector<double>> costs_under(std::span<const TerrainCost> terrain) const;
  /// The same for one kind without names.
  double unnamed_cost_under(double cost, std::span<const TerrainCost> terrain) const;

 private:
  bool means_others(std::string_view name) const { return name == "other" && !find(name); }

  std::vector<double> costs_;
  /// Ends at the last kind that has names.
  std::vector<std::vector<std::string>> names_;
  std::unordered_map<std::string, std::vector<TileId>> tiles_by_name_;
  std::string advice_;
  bool requires_terrain_ = false;
};

}  // namespace cairnway
