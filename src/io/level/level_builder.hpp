#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cairnway/grid/grid.hpp"
#include "cairnway/io/map_file.hpp"
#include "core/zeroed_array.hpp"
#include "io/limits.hpp"

namespace cairnway::io {

/// The most cells that a level editor's map may have, and all its layers together.
inline constexpr std::int64_t max_level_cells = std::int64_t{1} << 26;
inline constexpr std::int64_t max_layer_cells = std::int64_t{1} << 30;

/// What a name of a tile comes from. `info` lists names in this order.
enum class NameSort : std::uint8_t { layer, type, property, object, tile, level, alias };

/// Something that a cell can have, such as one tile on one layer, and all that it can be called.
struct Trait {
  struct Name {
    std::string text;
    NameSort sort = NameSort::alias;
  };
  std::vector<Name> names;
  /// Whether a cell that has it is `painted` rather than `empty`.
  bool is_tile = false;

  void add(std::string_view name, NameSort sort);
  /// As `key:value` and `key=value`, and as `key` if the value is true.
  void add_property(std::string_view key, std::string_view value);
  /// Adds `layer/name` for each name so far, and then the layer's own names.
  void put_on_layer(std::string_view layer, const Trait& layer_names);
};

/// The cells from `first` up to but not including `end`, in a file's own numbering.
struct CellBox {
  std::int64_t first_x = 0;
  std::int64_t first_y = 0;
  std::int64_t end_x = 0;
  std::int64_t end_y = 0;

  bool empty() const { return end_x <= first_x || end_y <= first_y; }
  bool contains(std::int64_t x, std::int64_t y) const {
    return x >= first_x && x < end_x && y >= first_y && y < end_y;
  }
  void include(const CellBox& other);
};

/// Stacks the layers and objects of a level into one grid. Each set of traits that some cell has
/// becomes a kind of tile, which answers to the names of all of them.
class LevelBuilder {
 public:
  using TraitId = std::uint32_t;

  static Result<LevelBuilder> create(CellBox box, Topology topology, const ReadLimits& limits);

  const CellBox& box() const { return box_; }
  /// `terrain` may use a trait's names even if no cell comes to have it.
  TraitId add_trait(const Trait& trait);
  /// Gives a trait to a cell that the box contains.
  void paint(std::int64_t x, std::int64_t y, TraitId trait) {
    std::uint32_t& stack = cells_[(y - box_.first_y) * shape_.width + (x - box_.first_x)];
    TraitData& data = traits_[trait];
    if (data.last_below != stack) {
      data.last_stack = stack_on(stack, trait);
      data.last_below = stack;
    }
    stack = data.last_stack;
  }
  /// Makes the cells that have no trait at all walls called `outside`.
  void wall_in() { is_walled_in_ = true; }
  /// Ignores a place outside the box.
  void add_place(std::string_view name, std::int64_t x, std::int64_t y);
  /// Counts work on layers and objects, and fails once there is too much.
  Result<> spend(std::int64_t cells);

  Result<MapFile> finish();

 private:
  using NameId = std::uint32_t;
  struct TraitData {
    std::vector<NameId> names;
    bool is_tile = false;
    /// The last answer of `stack_on`.
    std::uint32_t last_below = ~std::uint32_t{0};
    std::uint32_t last_stack = 0;
  };
  /// A trait on top of another stack. Stack 0 is the bare cell.
  struct Stack {
    std::uint32_t below = 0;
    TraitId trait = 0;
  };

  LevelBuilder(CellBox box, GridShape shape, const ReadLimits& limits);
  NameId name_id(const Trait::Name& name);
  std::uint32_t stack_on(std::uint32_t below, TraitId trait);
  Tile tile_of(std::uint32_t stack, std::size_t& work);
  void add_unused_traits(Palette& palette) const;
  std::vector<TileNames> list_names() const;

  CellBox box_;
  GridShape shape_;
  ZeroedArray<std::uint32_t> cells_;
  std::vector<TraitData> traits_;
  std::vector<Stack> stacks_{1};
  std::unordered_map<std::uint64_t, std::uint32_t> stack_index_;
  std::vector<Trait::Name> names_;
  std::unordered_map<std::string, NameId> name_index_;
  /// For each name, one more than the last stack that was found to have it; 0 if none has.
  std::vector<std::uint32_t> last_holders_;
  std::vector<NamedPlace> places_;
  std::int64_t spent_ = 0;
  std::int64_t most_spent_;
  std::size_t most_names_;
  bool is_walled_in_ = false;
};

}  // namespace cairnway::io
