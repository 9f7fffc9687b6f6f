#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/io/json.hpp"
#include "io/text/xml.hpp"

namespace cairnway::io {

/// An element of one of Tiled's files. Its XML and JSON forms hold the same things, so one reader
/// serves both.
class TiledNode {
 public:
  using Properties = std::vector<std::pair<std::string, std::string>>;

  TiledNode() = default;
  explicit TiledNode(pugi::xml_node element) : xml_(element) {}
  explicit TiledNode(Json object) : json_(object) {}

  /// Whether it has the attribute or, in XML, a child of that name.
  bool has(const char* key) const;
  /// An attribute as text, whatever its type. Empty if there is none.
  std::string text(const char* key) const;
  /// A finite number, or `fallback`.
  double number(const char* key, double fallback = 0) const;
  /// A whole number that fits 33 bits; `fallback` if it is absent and an error if it is wrong.
  Result<std::int64_t> integer(const char* key, std::optional<std::int64_t> fallback = {}) const;
  /// What newer versions call its class and older ones its type.
  std::string type() const;
  /// Custom properties. The members of one that is a class come as `outer.inner`.
  Properties properties() const;

  TiledNode child(const char* key) const;
  /// The XML children called `element`, or the items of the JSON list called `list`. In XML a list
  /// may be wrapped in an element of that name, and in old JSON it may be an object by id.
  std::vector<TiledNode> children(const char* element, const char* list) const;
  /// Its key in such an object, or else its `id`.
  Result<std::int64_t> id() const;
  /// Its layers, bottom first.
  std::vector<TiledNode> layers() const;
  /// Of a layer: "tilelayer", "objectgroup", "group" or "imagelayer".
  std::string_view layer_type() const;
  /// A list of numbers, which XML writes with commas. An entry that is not a number is -1.
  std::vector<std::int64_t> integers(const char* key) const;
  /// The corners of a "polygon" or "polyline".
  std::vector<Point> points(const char* key) const;

  /// The chunks of a tile layer, each with a position and a size. None unless the map is infinite.
  std::vector<TiledNode> chunks() const;
  /// Decodes the `count` tiles of this layer, or of a chunk of it.
  Result<> read_tiles(const TiledNode& part, std::size_t count,
                      std::vector<std::uint32_t>& tiles) const;

 private:
  pugi::xml_node xml_;
  Json json_;
  std::string_view key_;
  /// Whether its members are custom properties themselves, as in old JSON's `tileproperties`.
  bool is_bare_ = false;
};

/// A parsed map, tileset or template.
class TiledDocument {
 public:
  /// `root` is the name that the outermost element must have, if the text is XML.
  static Result<TiledDocument> parse(std::string_view text, std::string_view root);
  const TiledNode& root() const { return root_; }

 private:
  std::optional<XmlFile> xml_;
  std::optional<JsonParser> json_;
  TiledNode root_;
};

}  // namespace cairnway::io
