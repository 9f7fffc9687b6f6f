#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "io/formats.hpp"
#include "io/level/level_builder.hpp"
#include "io/level/tiled_node.hpp"

namespace cairnway::io {

/// The bits of a global tile id that are left without those that flip and rotate the tile.
inline constexpr std::uint32_t gid_mask = 0x0fffffff;

/// What one tileset says about its tiles.
struct Tileset {
  std::uint32_t tile_count = 0;
  /// Which point of a tile object its position is, such as "bottomleft".
  std::string object_alignment;
  /// Classes, Wang colours and properties, for the tiles that have any.
  std::map<std::uint32_t, Trait> tiles;
};

/// The tilesets of a map or a template, by their first global id.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

/// The tileset that a global id belongs to, and its first id. Null if it belongs to none.
std::pair<const Tileset*, std::uint32_t> tileset_of(const Tilesets& tilesets, std::uint32_t gid);

/// Adds the names that its tileset gives a tile.
void add_tile_names(const Tilesets& tilesets, std::uint32_t gid, Trait& trait);

/// An object template: the values of each object that does not give its own.
struct ObjectTemplate {
  TiledDocument document;
  TiledNode object;
  Tilesets tilesets;
};

/// Reads the tilesets and templates that a map refers to, each file once.
class TiledFiles {
 public:
  explicit TiledFiles(const Source& source) : source_(source) {}

  /// `folder` leads from the map to the file that holds `owner`.
  Result<Tilesets> tilesets_of(const TiledNode& owner, const std::filesystem::path& folder = {});
  Result<const ObjectTemplate*> object_template(const std::string& path);

 private:
  Result<TiledDocument> open(const std::filesystem::path& path, std::string_view root) const;
  Result<std::shared_ptr<const Tileset>> tileset(const TiledNode& node,
                                                 const std::filesystem::path& folder);

  const Source& source_;
  std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<std::filesystem::path, ObjectTemplate> templates_;
};

}  // namespace cairnway::io
