#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "io/level/tiled_objects.hpp"
#include "io/readers.hpp"
#include "io/text/wording.hpp"

namespace cairnway::io {
namespace {

/// `terrain` may name this many tiles of the tilesets that no cell has.
constexpr std::uint32_t most_spare_tiles = 1 << 14;

/// A tile or object layer, with what it inherits from its groups.
struct Layer {
  TiledNode node;
  std::string name;
  Trait names;
  Point offset;
  /// Of a tile layer: itself, or its chunks.
  std::vector<std::pair<TiledNode, CellBox>> parts;

  Error error(const Error& cause) const {
    return Error{"layer " + quote(name) + ": " + cause.message};
  }
};

Result<CellBox> box_of(const TiledNode& node) {
  std::array<std::int64_t, 4> values{};
  constexpr std::array keys = {"x", "y", "width", "height"};
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const auto value = node.integer(keys[key], key < 2 ? std::optional(0) : std::nullopt);
    CAIRNWAY_TRY(value);
    values[key] = *value;
  }
  const auto [x, y, width, height] = values;
  CAIRNWAY_TRY(check_grid_size(width, height));
  return CellBox{x, y, x + width, y + height};
}

Result<Topology> topology_of(const TiledNode& map, bool is_parity_flipped) {
  const std::string orientation = map.text("orientation");
  if (orientation == "orthogonal" || orientation == "isometric" || orientation == "oblique") {
    return Topology::square;
  }
  if (orientation != "staggered" && orientation != "hexagonal") {
    return Error{"the orientation must be orthogonal, isometric, staggered or hexagonal, not " +
                 quote(orientation)};
  }
  const bool is_even = (map.text("staggerindex") == "even") != is_parity_flipped;
  return parse_name<Topology>(std::string(orientation == "hexagonal" ? "hex" : "staggered") +
                              (is_even ? "-even" : "-odd") +
                              (map.text("staggeraxis") == "x" ? "-columns" : "-rows"));
}

class TiledReader {
 public:
  TiledReader(const Source& source, const TiledNode& map)
      : map_(map),
        limits_(source.options.limits),
        files_(source),
        is_infinite_(map.text("infinite") == "1" || map.text("infinite") == "true"),
        is_isometric_(map.text("orientation") == "isometric") {}

  Result<MapFile> read() {
    CAIRNWAY_TRY(topology_of(map_, false));
    auto tilesets = files_.tilesets_of(map_);
    CAIRNWAY_TRY(tilesets);
    tilesets_ = *std::move(tilesets);
    CAIRNWAY_TRY(find_layers(map_, {}));
    CAIRNWAY_TRY(begin_level());
    for (const Layer& layer : layers_) {
      level_->add_trait(layer.names);
      const auto painted =
          layer.node.layer_type() == "objectgroup" ? paint_objects(layer) : paint_tiles(layer);
      if (!painted) {
        return layer.error(painted.error());
      }
    }
    CAIRNWAY_TRY(add_spare_tiles());
    auto file = level_->finish();
    if (file) {
      file->notes = std::move(notes_);
    }
    return file;
  }

 private:
  Result<> find_layers(const TiledNode& parent, const Layer& group) {
    for (const TiledNode& node : parent.layers()) {
      const std::string_view type = node.layer_type();
      if (type != "tilelayer" && type != "objectgroup" && type != "group") {
        continue;
      }
      Layer layer{node,
                  node.text("name"),
                  {},
                  group.offset + Point{node.number("offsetx"), node.number("offsety")}};
      layer.names.add(layer.name, NameSort::layer);
      layer.names.add("layer:" + layer.name, NameSort::alias);
      layer.names.add(node.text("class"), NameSort::type);
      for (const auto& [key, value] : node.properties()) {
        layer.names.add_property(key, value);
      }
      std::ranges::copy(group.names.names, std::back_inserter(layer.names.names));
      for (const Trait::Name& name : layer.names.names) {
        inherited_bytes_ += sizeof name + name.text.size();
      }
      if (inherited_bytes_ > max_level_cells) {
        return Error{"the layers inherit too many names and properties from their groups"};
      }
      if (type == "group") {
        CAIRNWAY_TRY(find_layers(node, layer));
        continue;
      }
      if (const auto found = type == "tilelayer" ? find_parts(layer) : Result<>(); !found) {
        return layer.error(found.error());
      }
      layers_.push_back(std::move(layer));
    }
    return {};
  }

  Result<> find_parts(Layer& layer) const {
    std::vector<TiledNode> parts = layer.node.chunks();
    if (parts.empty() && !is_infinite_) {
      parts.push_back(layer.node);
    }
    for (const TiledNode& part : parts) {
      const auto box = box_of(part);
      CAIRNWAY_TRY(box);
      layer.parts.emplace_back(part, *box);
    }
    return {};
  }

  Result<> begin_level() {
    CellBox box;
    for (const Layer& layer : layers_) {
      for (const auto& [part, part_box] : layer.parts) {
        box.include(part_box);
      }
    }
    // The size in the header of an infinite map says nothing about its content.
    if (!is_infinite_ || box.empty()) {
      const auto declared = box_of(map_);
      CAIRNWAY_TRY(declared);
      box.include(*declared);
    }
    const std::int64_t first_line = map_.text("staggeraxis") == "x" ? box.first_x : box.first_y;
    auto level = LevelBuilder::create(box, *topology_of(map_, first_line % 2 != 0), limits_);
    CAIRNWAY_TRY(level);
    level_.emplace(*std::move(level));

    layout_.topology = *topology_of(map_, false);
    tile_size_ = {std::max(map_.number("tilewidth"), 1.0),
                  std::max(map_.number("tileheight"), 1.0)};
    layout_.cell_size = {is_isometric_ ? tile_size_.y : tile_size_.x, tile_size_.y};
    layout_.hex_side = is_hexagonal(layout_.topology) ? map_.number("hexsidelength") : 0;
    return {};
  }

  Trait trait_of_tile(std::uint32_t gid) const {
    Trait trait{{}, true};
    trait.add(std::to_string(gid), NameSort::tile);
    add_tile_names(tilesets_, gid, trait);
    return trait;
  }

  Result<> paint_tiles(const Layer& layer) {
    if (std::abs(layer.offset.x) >= tile_size_.x || std::abs(layer.offset.y) >= tile_size_.y) {
      notes_.push_back({"note", "layer " + quote(layer.name) + " is drawn with an offset; its " +
                                    "tiles were kept in their own cells"});
    }
    std::unordered_map<std::uint32_t, LevelBuilder::TraitId> traits;
    std::uint32_t last_gid = 0;
    LevelBuilder::TraitId last_trait = 0;
    for (const auto& [part, box] : layer.parts) {
      const std::int64_t count = (box.end_x - box.first_x) * (box.end_y - box.first_y);
      CAIRNWAY_TRY(level_->spend(count));
      CAIRNWAY_TRY(layer.node.read_tiles(part, count, tiles_));
      const std::uint32_t* next = tiles_.data();
      for (std::int64_t y = box.first_y; y < box.end_y; ++y) {
        for (std::int64_t x = box.first_x; x < box.end_x; ++x) {
          const std::uint32_t gid = *next++ & gid_mask;
          if (gid == 0) {
            continue;
          }
          if (gid != last_gid) {
            const auto [entry, is_new] = traits.try_emplace(gid);
            if (is_new) {
              Trait trait = trait_of_tile(gid);
              trait.put_on_layer(layer.name, layer.names);
              entry->second = level_->add_trait(trait);
              CAIRNWAY_TRY(level_->spend(0));
            }
            last_gid = gid;
            last_trait = entry->second;
          }
          level_->paint(x, y, last_trait);
        }
      }
    }
    return {};
  }

  Result<> paint_objects(const Layer& layer) {
    // A layer's offset is on the screen, whose axes are not those of an isometric map's objects.
    const Point tiles{layer.offset.x / tile_size_.x, layer.offset.y / tile_size_.y};
    const Point offset =
        is_isometric_ ? Point{tiles.y + tiles.x, tiles.y - tiles.x} * tile_size_.y : layer.offset;
    for (const TiledNode& node : layer.node.children("object", "objects")) {
      auto object = read_tiled_object(node, tilesets_, files_, layout_, is_isometric_);
      CAIRNWAY_TRY(object);
      object->shape.anchor = object->shape.anchor + offset;
      object->trait.put_on_layer(layer.name, layer.names);
      const auto trait = level_->add_trait(object->trait);
      CAIRNWAY_TRY(level_->spend(0));
      CAIRNWAY_TRY(paint_footprint(*level_, layout_, object->shape, trait));
      const auto [x, y] = layout_.cell_at(object->shape.place());
      level_->add_place(object->name, x, y);
      level_->add_place(object->type == object->name ? "" : object->type, x, y);
    }
    return {};
  }

  /// One list of walls should serve every map that shares a tileset, and edits may bring new tiles.
  Result<> add_spare_tiles() {
    std::uint32_t left = most_spare_tiles;
    for (const auto& [first, tileset] : tilesets_) {
      const std::uint32_t described =
          tileset->tiles.empty() ? 0 : tileset->tiles.rbegin()->first + 1;
      const std::uint32_t count = std::min(std::max(tileset->tile_count, described), left);
      for (std::uint32_t id = 0; id < count; ++id) {
        level_->add_trait(trait_of_tile(first + id));
        CAIRNWAY_TRY(level_->spend(0));
      }
      left -= count;
    }
    return {};
  }

  const TiledNode& map_;
  ReadLimits limits_;
  TiledFiles files_;
  bool is_infinite_;
  bool is_isometric_;
  Tilesets tilesets_;
  std::vector<Layer> layers_;
  std::size_t inherited_bytes_ = 0;
  Point tile_size_;
  PixelLayout layout_;
  std::optional<LevelBuilder> level_;
  std::vector<std::uint32_t> tiles_;
  std::vector<Note> notes_;
};

}  // namespace

Result<MapFile> read_tiled(const Source& source) {
  const auto document = TiledDocument::parse(source.bytes, "map");
  return source.located(document ? TiledReader(source, document->root()).read() : document.error());
}

}  // namespace cairnway::io
