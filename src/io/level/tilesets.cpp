#include "io/level/tilesets.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace cairnway::io {
namespace {

std::vector<std::string> names_of(const std::vector<TiledNode>& nodes) {
  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (const TiledNode& node : nodes) {
    names.push_back(node.text("name"));
  }
  return names;
}

/// Names a tile after each terrain that touches it. `first` is the index of the first terrain.
void add_terrains(const std::vector<std::int64_t>& indexes, std::int64_t first,
                  const std::vector<std::string>& terrains, Trait& tile) {
  for (const std::int64_t index : std::set(indexes.begin(), indexes.end())) {
    if (index >= first && index - first < std::ssize(terrains)) {
      tile.add(terrains[index - first], NameSort::type);
    }
  }
}

/// Colours for the edges and corners in turn. Before version 1.5, XML packed them in hexadecimal.
std::vector<std::int64_t> wang_colours_of(const TiledNode& tile) {
  const std::string packed = tile.text("wangid");
  if (!packed.starts_with("0x")) {
    return tile.integers("wangid");
  }
  std::uint32_t digits = 0;
  std::from_chars(packed.data() + 2, packed.data() + packed.size(), digits, 16);
  std::vector<std::int64_t> colours;
  for (int shift = 0; shift < 32; shift += 4) {
    colours.push_back(digits >> shift & 15);
  }
  return colours;
}

Result<> read_wang_set(const TiledNode& set, Tileset& tileset) {
  const auto colours = names_of(set.children("wangcolor", "colors"));
  const auto edge_colours = names_of(set.children("wangedgecolor", "edgecolors"));
  const auto corner_colours = names_of(set.children("wangcornercolor", "cornercolors"));
  for (const TiledNode& node : set.children("wangtile", "wangtiles")) {
    const auto id = node.integer("tileid");
    CAIRNWAY_TRY(id);
    Trait& tile = tileset.tiles[static_cast<std::uint32_t>(*id)];
    const std::vector<std::int64_t> indexes = wang_colours_of(node);
    add_terrains(indexes, 1, colours, tile);
    for (std::size_t side = 0; side < indexes.size() && colours.empty(); ++side) {
      add_terrains({indexes[side]}, 1, side % 2 == 0 ? edge_colours : corner_colours, tile);
    }
  }
  return {};
}

Result<Tileset> read_tileset(const TiledNode& node) {
  const auto count = node.integer("tilecount", 0);
  CAIRNWAY_TRY(count);
  Tileset tileset{static_cast<std::uint32_t>(std::max<std::int64_t>(*count, 0)),
                  node.text("objectalignment")};
  const auto terrains = names_of(node.has("terraintypes") ? node.children("terrain", "terraintypes")
                                                          : node.children("terrain", "terrains"));
  std::vector<TiledNode> entries = node.children("tile", "tiles");
  std::ranges::copy(node.children("tileproperties", "tileproperties"), std::back_inserter(entries));
  for (const TiledNode& entry : entries) {
    const auto id = entry.id();
    CAIRNWAY_TRY(id);
    Trait& tile = tileset.tiles[static_cast<std::uint32_t>(*id)];
    tile.add(entry.type(), NameSort::type);
    add_terrains(entry.integers("terrain"), 0, terrains, tile);
    for (const auto& [key, value] : entry.properties()) {
      tile.add_property(key, value);
    }
    if (!entry.child("objectgroup").children("object", "objects").empty()) {
      tile.add("collision", NameSort::property);
    }
  }
  for (const TiledNode& set : node.children("wangset", "wangsets")) {
    CAIRNWAY_TRY(read_wang_set(set, tileset));
  }
  return tileset;
}

}  // namespace

std::pair<const Tileset*, std::uint32_t> tileset_of(const Tilesets& tilesets, std::uint32_t gid) {
  const auto after = tilesets.upper_bound(gid);
  if (after == tilesets.begin()) {
    return {};
  }
  return {std::prev(after)->second.get(), std::prev(after)->first};
}

void add_tile_names(const Tilesets& tilesets, std::uint32_t gid, Trait& trait) {
  const auto [tileset, first] = tileset_of(tilesets, gid);
  if (tileset == nullptr) {
    return;
  }
  if (const auto tile = tileset->tiles.find(gid - first); tile != tileset->tiles.end()) {
    trait.names.insert(trait.names.end(), tile->second.names.begin(), tile->second.names.end());
  }
}

Result<TiledDocument> TiledFiles::open(const std::filesystem::path& path,
                                       std::string_view root) const {
  const auto bytes = source_.read_beside(path);
  CAIRNWAY_TRY(bytes);
  auto document = TiledDocument::parse(*bytes, root);
  if (!document) {
    return locate_error(source_.beside(path), document.error());
  }
  return document;
}

Result<std::shared_ptr<const Tileset>> TiledFiles::tileset(const TiledNode& node,
                                                           const std::filesystem::path& folder) {
  const auto shared = [](const TiledNode& root) -> Result<std::shared_ptr<const Tileset>> {
    auto read = read_tileset(root);
    if (!read) {
      return Error{"tileset " + quote(root.text("name")) + ": " + read.error().message};
    }
    return std::make_shared<const Tileset>(*std::move(read));
  };
  // Tiled's own tileset for automapping rules is in no file.
  if (!node.has("source") || node.text("source").starts_with(":/")) {
    return shared(node);
  }
  const std::filesystem::path path = (folder / node.text("source")).lexically_normal();
  if (!tilesets_.contains(path)) {
    const auto document = open(path, "tileset");
    CAIRNWAY_TRY(document);
    const auto read = shared(document->root());
    CAIRNWAY_TRY(read);
    tilesets_[path] = *read;
  }
  return tilesets_[path];
}

Result<Tilesets> TiledFiles::tilesets_of(const TiledNode& owner,
                                         const std::filesystem::path& folder) {
  std::vector<TiledNode> nodes = owner.children("tileset", "tilesets");
  if (nodes.empty() && owner.has("tileset")) {
    nodes.push_back(owner.child("tileset"));
  }
  Tilesets tilesets;
  for (const TiledNode& node : nodes) {
    const auto first = node.integer("firstgid", 1);
    CAIRNWAY_TRY(first);
    const auto read = tileset(node, folder);
    CAIRNWAY_TRY(read);
    tilesets[static_cast<std::uint32_t>(*first) & gid_mask] = *read;
  }
  return tilesets;
}

Result<const ObjectTemplate*> TiledFiles::object_template(const std::string& path) {
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  if (!templates_.contains(normal)) {
    auto document = open(normal, "template");
    CAIRNWAY_TRY(document);
    auto tilesets = tilesets_of(document->root(), normal.parent_path());
    CAIRNWAY_TRY(tilesets);
    const TiledNode object = document->root().child("object");
    templates_.emplace(normal, ObjectTemplate{*std::move(document), object, *std::move(tilesets)});
  }
  return &templates_.at(normal);
}

}  // namespace cairnway::io
