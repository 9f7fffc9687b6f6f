#include "io/level/tiled_node.hpp"

#include "io/level/tile_data.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

void add_members(const std::string& name, Json value, TiledNode::Properties& properties) {
  if (!value.is_object()) {
    properties.emplace_back(name, json_as_text(value));
    return;
  }
  for (const auto& [key, member] : value.members()) {
    add_members(name + (name.empty() ? "" : ".") + std::string(key), member, properties);
  }
}

void add_elements(const std::string& prefix, pugi::xml_node owner,
                  TiledNode::Properties& properties) {
  for (const pugi::xml_node property : owner.child("properties").children("property")) {
    const std::string name = prefix + property.attribute("name").value();
    if (property.child("properties")) {
      add_elements(name + ".", property, properties);
    } else {
      properties.emplace_back(name, property.attribute("value").as_string(property.text().get()));
    }
  }
}

}  // namespace

bool TiledNode::has(const char* key) const {
  if (xml_) {
    return xml_.attribute(key) || xml_.child(key);
  }
  return !json_[key].is_null() && json_[key].boolean() != false;
}

std::string TiledNode::text(const char* key) const {
  return xml_ ? xml_.attribute(key).value() : json_as_text(json_[key]);
}

double TiledNode::number(const char* key, double fallback) const {
  return (xml_ ? parse_finite(xml_.attribute(key).value()) : json_[key].number())
      .value_or(fallback);
}

Result<std::int64_t> TiledNode::integer(const char* key,
                                        std::optional<std::int64_t> fallback) const {
  const std::string given = text(key);
  if (given.empty()) {
    return fallback ? Result<std::int64_t>(*fallback) : Error{quote(key) + " is missing"};
  }
  constexpr std::int64_t limit = std::int64_t{1} << 32;
  const auto value = parse_whole_id(trimmed(given));
  if (!value || *value <= -limit || *value >= limit) {
    return Error{quote(key) + " must be a whole number of up to 32 bits, not " + quote(given)};
  }
  return *value;
}

std::string TiledNode::type() const {
  return text(has("class") ? "class" : "type");
}

TiledNode::Properties TiledNode::properties() const {
  Properties properties;
  add_elements("", xml_, properties);
  // Before version 1.2, JSON held them as one object.
  if (json_["properties"].is_object()) {
    add_members("", json_["properties"], properties);
  } else if (is_bare_) {
    add_members("", json_, properties);
  }
  for (const Json property : json_["properties"].items()) {
    add_members(json_as_text(property["name"]), property["value"], properties);
  }
  return properties;
}

TiledNode TiledNode::child(const char* key) const {
  return xml_ ? TiledNode(xml_.child(key)) : TiledNode(json_[key]);
}

std::vector<TiledNode> TiledNode::children(const char* element, const char* list) const {
  std::vector<TiledNode> nodes;
  const pugi::xml_node wrapper = xml_.child(list);
  for (const pugi::xml_node child : (wrapper ? wrapper : xml_).children(element)) {
    nodes.emplace_back(child);
  }
  for (const Json item : json_[list].items()) {
    nodes.emplace_back(item);
  }
  for (const auto& [key, member] : json_[list].members()) {
    nodes.emplace_back(member).key_ = key;
    nodes.back().is_bare_ = std::string_view(list) == "tileproperties";
  }
  return nodes;
}

Result<std::int64_t> TiledNode::id() const {
  const std::int64_t key = plain_digits(key_.substr(0, 9));
  return key >= 0 ? Result<std::int64_t>(key) : integer("id");
}

std::vector<TiledNode> TiledNode::layers() const {
  if (!xml_) {
    return children("", "layers");
  }
  return std::vector<TiledNode>(xml_.children().begin(), xml_.children().end());
}

std::string_view TiledNode::layer_type() const {
  const std::string_view name = xml_ ? xml_.name() : json_["type"].text().value_or("");
  return name == "layer" ? "tilelayer" : name;
}

std::vector<std::int64_t> TiledNode::integers(const char* key) const {
  std::vector<std::int64_t> values;
  for (const Json item : json_[key].items()) {
    values.push_back(item.integer().value_or(-1));
  }
  for (const std::string_view item : xml_.attribute(key) ? split(xml_.attribute(key).value(), ',')
                                                         : std::vector<std::string_view>()) {
    values.push_back(plain_digits(item));
  }
  return values;
}

std::vector<Point> TiledNode::points(const char* key) const {
  std::vector<Point> corners;
  for (const Json item : json_[key].items()) {
    corners.push_back({item["x"].number().value_or(0), item["y"].number().value_or(0)});
  }
  for (const std::string_view pair : words_of(xml_.child(key).attribute("points").value())) {
    const auto parts = split(pair, ',');
    corners.push_back(
        {parse_finite(parts.front()).value_or(0), parse_finite(parts.back()).value_or(0)});
  }
  return corners;
}

std::vector<TiledNode> TiledNode::chunks() const {
  return (xml_ ? child("data") : *this).children("chunk", "chunks");
}

Result<> TiledNode::read_tiles(const TiledNode& part, std::size_t count,
                               std::vector<std::uint32_t>& tiles) const {
  const TiledNode how = xml_ ? child("data") : *this;
  const std::string encoding = how.text("encoding");
  const pugi::xml_node element = part.xml_ == xml_ ? how.xml_ : part.xml_;
  const Json data = part.json_["data"];
  tiles.clear();
  if (encoding == "base64") {
    const std::string_view encoded = xml_ ? element.text().get() : data.text().value_or("");
    CAIRNWAY_TRY(decode_base64_tiles(encoded, how.text("compression"), count, tiles));
  } else if (!encoding.empty() && encoding != "csv") {
    return Error{"the encoding " + quote(encoding) + " is neither csv nor base64"};
  } else if (!xml_) {
    CAIRNWAY_TRY(read_listed_tiles(data, tiles));
  } else if (encoding == "csv") {
    CAIRNWAY_TRY(decode_csv_tiles(element.text().get(), tiles));
  } else {
    for (const pugi::xml_node tile : element.children("tile")) {
      tiles.push_back(tile.attribute("gid").as_uint());
    }
  }
  return check_tile_count(tiles.size(), count);
}

Result<TiledDocument> TiledDocument::parse(std::string_view text, std::string_view root) {
  TiledDocument document;
  if (const std::size_t first = text.find_first_of("{<");
      first != text.npos && text[first] == '{') {
    const auto json = document.json_.emplace().parse(text);
    CAIRNWAY_TRY(json);
    document.root_ = TiledNode(*json);
  } else {
    auto xml = XmlFile::parse(text, root);
    CAIRNWAY_TRY(xml);
    document.root_ = TiledNode(document.xml_.emplace(*std::move(xml)).root());
  }
  return document;
}

}  // namespace cairnway::io
