#include "io/level/tiled_objects.hpp"

#include <algorithm>

namespace cairnway::io {
namespace {

/// An object and the template behind it.
struct Instance {
  const TiledNode& own;
  const TiledNode& inherited;

  const TiledNode& holder(const char* key) const { return own.has(key) ? own : inherited; }
  bool has(const char* key) const { return holder(key).has(key); }
  double number(const char* key, double fallback = 0) const {
    return holder(key).number(key, fallback);
  }
};

/// How far across and down a tile object its position is.
Point alignment_of(const Tileset* tileset) {
  const std::string name = tileset == nullptr ? "" : tileset->object_alignment;
  if (name.empty() || name == "unspecified") {
    return {0, 1};
  }
  Point share{0.5, 0.5};
  if (name.ends_with("left") || name.ends_with("right")) {
    share.x = name.ends_with("left") ? 0 : 1;
  }
  if (name.starts_with("top") || name.starts_with("bottom")) {
    share.y = name.starts_with("top") ? 0 : 1;
  }
  return share;
}

Footprint shape_of(const Instance& object) {
  Footprint shape{Footprint::Kind::rectangle,
                  {object.own.number("x"), object.own.number("y")},
                  object.number("rotation")};
  shape.size = {std::max(object.number("width"), 0.0), std::max(object.number("height"), 0.0)};
  if (object.has("polygon")) {
    shape.kind = Footprint::Kind::polygon;
    shape.points = object.holder("polygon").points("polygon");
  } else if (object.has("polyline")) {
    shape.kind = Footprint::Kind::polyline;
    shape.points = object.holder("polyline").points("polyline");
  } else if (object.has("point") || shape.size == Point()) {
    shape.kind = Footprint::Kind::point;
  } else if (object.has("ellipse")) {
    shape.kind = Footprint::Kind::ellipse;
  }
  return shape;
}

/// On an isometric map the picture stands upright, on the cell whose lowest corner is its position.
void stand_tile(Footprint& shape, const Tileset* tileset, Point cell_size, bool is_isometric) {
  if (is_isometric) {
    shape = {Footprint::Kind::point, shape.anchor - cell_size * 0.5};
    return;
  }
  shape.kind = Footprint::Kind::rectangle;
  shape.size = shape.size == Point() ? cell_size : shape.size;
  const Point share = alignment_of(tileset);
  shape.corner = {-share.x * shape.size.x, -share.y * shape.size.y};
}

/// The object's own properties replace those of its template and its tile.
void add_properties(const Instance& object, const Trait& tile, Trait& trait) {
  std::map<std::string, std::string> properties;
  for (const TiledNode* node : {&object.inherited, &object.own}) {
    for (auto& [key, value] : node->properties()) {
      properties[key] = std::move(value);
    }
  }
  for (const auto& [key, value] : properties) {
    trait.add_property(key, value);
  }
  for (const Trait::Name& name : tile.names) {
    if (name.sort == NameSort::type ||
        !properties.contains(name.text.substr(0, name.text.find_first_of(":=")))) {
      trait.names.push_back(name);
    }
  }
}

}  // namespace

Result<TiledObject> read_tiled_object(const TiledNode& node, const Tilesets& tilesets,
                                      TiledFiles& files, const PixelLayout& layout,
                                      bool is_isometric) {
  const auto inherited = node.has("template") ? files.object_template(node.text("template"))
                                              : Result<const ObjectTemplate*>(nullptr);
  CAIRNWAY_TRY(inherited);
  const TiledNode nothing;
  const Instance instance{node, *inherited == nullptr ? nothing : (*inherited)->object};

  TiledObject object{instance.holder("name").text("name"),
                     node.type().empty() ? instance.inherited.type() : node.type()};
  object.shape = shape_of(instance);
  Trait tile;
  if (instance.has("gid")) {
    const auto flagged = instance.holder("gid").integer("gid");
    CAIRNWAY_TRY(flagged);
    const std::uint32_t gid = static_cast<std::uint32_t>(*flagged) & gid_mask;
    const Tilesets& numbering = node.has("gid") ? tilesets : (*inherited)->tilesets;
    add_tile_names(numbering, gid, tile);
    stand_tile(object.shape, tileset_of(numbering, gid).first, layout.cell_size, is_isometric);
  }
  object.trait.add(object.name, NameSort::object);
  object.trait.add(object.type, NameSort::type);
  add_properties(instance, tile, object.trait);
  return object;
}

}  // namespace cairnway::io
