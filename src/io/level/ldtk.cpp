#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numeric>

#include "io/level/footprint.hpp"
#include "io/level/tile_data.hpp"
#include "io/readers.hpp"
#include "io/text/scanning.hpp"
#include "io/text/wording.hpp"

namespace cairnway::io {
namespace {

/// No level lies further from the origin, or is larger, in pixels.
constexpr std::int64_t farthest_pixel = std::int64_t{1} << 31;

std::int64_t pixels(Json value) {
  return std::clamp(value.integer().value_or(0), -farthest_pixel, farthest_pixel);
}

std::string_view name_in(Json object, std::string_view key = "identifier") {
  return object[key].text().value_or("");
}

/// A level, and where its top left is among the world's pixels.
struct Level {
  Json json;
  std::int64_t x = 0;
  std::int64_t y = 0;
};

class LdtkReader {
 public:
  LdtkReader(const Source& source, Json project) : source_(source), project_(project) {}

  Result<MapFile> read() {
    CAIRNWAY_TRY(choose_levels());
    for (Level& level : levels_) {
      CAIRNWAY_TRY(open_level(level));
    }
    CAIRNWAY_TRY(begin_world());
    read_definitions();
    for (const Level& level : levels_) {
      if (const auto painted = paint_level(level); !painted) {
        return Error{"level " + quote(name_in(level.json)) + ": " + painted.error().message};
      }
    }
    auto file = world_->finish();
    if (file) {
      file->notes = std::move(notes_);
    }
    return file;
  }

 private:
  /// The level that the options name, or else all that share the first one's world and depth.
  Result<> choose_levels() {
    std::vector<Json> worlds;
    for (const Json world : project_["worlds"].items()) {
      worlds.push_back(world);
    }
    if (worlds.empty()) {
      worlds.push_back(project_);
    }
    std::vector<Json> all;
    for (const Json world : worlds) {
      for (const Json level : world["levels"].items()) {
        all.push_back(level);
      }
    }
    if (all.empty() && !project_["layerInstances"].is_list()) {
      return Error{"this is not an LDtk project: it has no levels"};
    }
    if (all.empty()) {
      all.push_back(project_);
    }
    if (!source_.options.level.empty()) {
      return choose_named_level(all);
    }
    const std::string_view layout = name_in(worlds.front(), "worldLayout");
    if (all.size() > 1 && (layout == "Free" || layout == "GridVania")) {
      for (const Json level : worlds.front()["levels"].items()) {
        if (pixels(level["worldDepth"]) == pixels(all.front()["worldDepth"])) {
          levels_.push_back({level, pixels(level["worldX"]), pixels(level["worldY"])});
        }
      }
    }
    if (levels_.size() < 2) {
      levels_ = {{all.front()}};
    }
    note_levels(all);
    return {};
  }

  Result<> choose_named_level(const std::vector<Json>& all) {
    const std::string& wanted = source_.options.level;
    std::vector<std::string_view> names;
    for (const Json level : all) {
      names.push_back(name_in(level));
      if (names.back() == wanted || name_in(level, "iid") == wanted) {
        levels_ = {{level}};
        return {};
      }
    }
    if (const auto index = parse_integer(wanted); index >= 0 && index < std::ssize(all)) {
      levels_ = {{all[*index]}};
      return {};
    }
    return Error{unknown_name_message("level", wanted, names)};
  }

  void note_levels(const std::vector<Json>& all) {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Json level : all) {
      names.emplace_back(name_in(level));
    }
    if (all.size() > 1) {
      const std::string taken = levels_.size() == 1
                                    ? "the first of " + std::to_string(all.size())
                                    : std::to_string(levels_.size()) + " joined as in the world";
      notes_.push_back({"levels", taken + "; --level picks one of " + quoted_list(names, 8)});
    }
  }

  Result<> open_level(Level& level) {
    const std::string_view path = name_in(level.json, "externalRelPath");
    if (level.json["layerInstances"].is_list() || path.empty()) {
      return {};
    }
    const auto bytes = source_.read_beside(path);
    CAIRNWAY_TRY(bytes);
    const auto json = parsers_.emplace_back().parse(*bytes);
    if (!json) {
      return locate_error(source_.beside(path), json.error());
    }
    level.json = *json;
    return {};
  }

  std::int64_t cells_in(std::int64_t distance) const {
    return static_cast<std::int64_t>(std::floor(static_cast<double>(distance) / cell_size_ + 0.5));
  }

  CellBox box_of(const Level& level) const {
    const auto whole_cells = [this](Json side) {
      return static_cast<std::int64_t>(std::ceil(static_cast<double>(pixels(side)) / cell_size_));
    };
    const std::int64_t x = cells_in(level.x);
    const std::int64_t y = cells_in(level.y);
    return {x, y, x + whole_cells(level.json["pxWid"]), y + whole_cells(level.json["pxHei"])};
  }

  /// A cell is as large as it can be while each IntGrid's cells are made of whole ones.
  Result<> begin_world() {
    std::int64_t size = 0;
    for (const Level& level : levels_) {
      for (const Json layer : level.json["layerInstances"].items()) {
        if (name_in(layer, "__type") == "IntGrid") {
          size = std::gcd(size, pixels(layer["__gridSize"]));
        }
      }
    }
    if (size == 0) {
      return Error{"there is no IntGrid layer, which is where LDtk keeps what cells mean"};
    }
    cell_size_ = static_cast<double>(size);
    CellBox box;
    for (const Level& level : levels_) {
      box.include(box_of(level));
      if (level.x % size != 0 || level.y % size != 0) {
        notes_.push_back({"note", "level " + quote(name_in(level.json)) +
                                      " was moved to the nearest whole cell"});
      }
    }
    auto world = LevelBuilder::create(box, Topology::square, source_.options.limits);
    CAIRNWAY_TRY(world);
    world_.emplace(*std::move(world));
    if (levels_.size() > 1) {
      world_->wall_in();
    }
    return {};
  }

  void read_definitions() {
    for (const Json layer : project_["defs"]["layers"].items()) {
      std::map<std::int64_t, std::string_view> groups;
      for (const Json group : layer["intGridValuesGroups"].items()) {
        groups[pixels(group["uid"])] = name_in(group);
      }
      for (const Json value : layer["intGridValues"].items()) {
        Trait trait;
        trait.add(name_in(value), NameSort::type);
        trait.add(groups[pixels(value["groupUid"])], NameSort::type);
        add_value(name_in(layer), pixels(value["value"]), std::move(trait));
      }
    }
    for (const Json entity : project_["defs"]["entities"].items()) {
      Trait trait;
      trait.add(name_in(entity), NameSort::object);
      world_->add_trait(trait);
    }
  }

  static Trait names_of_layer(std::string_view layer) {
    Trait names;
    names.add(layer, NameSort::layer);
    names.add("layer:" + std::string(layer), NameSort::alias);
    return names;
  }

  LevelBuilder::TraitId add_value(std::string_view layer, std::int64_t value, Trait trait) {
    trait.is_tile = true;
    trait.add(std::to_string(value), NameSort::tile);
    trait.put_on_layer(layer, names_of_layer(layer));
    return values_[layer][value] = world_->add_trait(trait);
  }

  void paint_box(CellBox cells, const CellBox& limit, LevelBuilder::TraitId trait) {
    cells = {std::max(cells.first_x, limit.first_x), std::max(cells.first_y, limit.first_y),
             std::min(cells.end_x, limit.end_x), std::min(cells.end_y, limit.end_y)};
    for (std::int64_t y = cells.first_y; y < cells.end_y && !cells.empty(); ++y) {
      for (std::int64_t x = cells.first_x; x < cells.end_x; ++x) {
        world_->paint(x, y, trait);
      }
    }
  }

  Result<> paint_level(const Level& level) {
    const CellBox box = box_of(level);
    if (box.empty()) {
      return Error{"it has no size"};
    }
    const std::int64_t area = (box.end_x - box.first_x) * (box.end_y - box.first_y);
    if (levels_.size() > 1) {
      Trait trait;
      trait.add(name_in(level.json), NameSort::level);
      CAIRNWAY_TRY(world_->spend(area));
      paint_box(box, box, world_->add_trait(trait));
    }
    // Layers are listed from the top, and are stacked from the bottom.
    std::vector<Json> layers;
    for (const Json layer : level.json["layerInstances"].items()) {
      layers.push_back(layer);
    }
    std::ranges::reverse(layers);
    for (const Json layer : layers) {
      if (name_in(layer, "__type") == "IntGrid") {
        CAIRNWAY_TRY(world_->spend(area));
        if (const auto painted = paint_values(layer, box); !painted) {
          return Error{"layer " + quote(name_in(layer, "__identifier")) + ": " +
                       painted.error().message};
        }
      }
      for (const Json entity : layer["entityInstances"].items()) {
        CAIRNWAY_TRY(paint_entity(entity, layer, level));
      }
    }
    return {};
  }

  Result<> paint_values(Json layer, const CellBox& box) {
    const std::int64_t columns = pixels(layer["__cWid"]);
    const std::int64_t rows = pixels(layer["__cHei"]);
    CAIRNWAY_TRY(check_grid_size(columns, rows));
    std::vector<std::uint32_t> values;
    CAIRNWAY_TRY(read_listed_tiles(layer["intGridCsv"], values));
    CAIRNWAY_TRY(check_tile_count(values.size(), columns * rows));

    const std::string_view name = name_in(layer, "__identifier");
    auto& traits = values_[name];
    const std::int64_t side = cells_in(pixels(layer["__gridSize"]));
    const std::int64_t left = box.first_x + cells_in(pixels(layer["__pxTotalOffsetX"]));
    const std::int64_t top = box.first_y + cells_in(pixels(layer["__pxTotalOffsetY"]));
    const std::uint32_t* next = values.data();
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t column = 0; column < columns; ++column) {
        if (const std::uint32_t value = *next++; value != 0) {
          const auto known = traits.find(value);
          const std::int64_t x = left + column * side;
          const std::int64_t y = top + row * side;
          paint_box({x, y, x + side, y + side}, box,
                    known == traits.end() ? add_value(name, value, {}) : known->second);
        }
      }
    }
    return {};
  }

  Result<> paint_entity(Json entity, Json layer, const Level& level) {
    const std::string_view kind = name_in(entity, "__identifier");
    std::vector<std::string> places = {std::string(kind)};
    Trait trait;
    trait.add(kind, NameSort::object);
    trait.add(name_in(entity, "iid"), NameSort::alias);
    for (const Json tag : entity["__tags"].items()) {
      trait.add(tag.text().value_or(""), NameSort::type);
    }
    for (const Json field : entity["fieldInstances"].items()) {
      const Json value = field["__value"];
      if (!value.is_null() && !value.is_list() && !value.is_object()) {
        trait.add_property(name_in(field, "__identifier"), json_as_text(value));
        if (lower_case(name_in(field, "__identifier")) == "name") {
          trait.add(places.emplace_back(json_as_text(value)), NameSort::object);
        }
      }
    }
    const std::string_view layer_name = name_in(layer, "__identifier");
    trait.put_on_layer(layer_name, names_of_layer(layer_name));

    const auto pair = [](Json x, Json y) {
      return Point{x.number().value_or(0), y.number().value_or(0)};
    };
    const CellBox box = box_of(level);
    const Point origin =
        pair(layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"]) +
        Point{static_cast<double>(box.first_x), static_cast<double>(box.first_y)} * cell_size_;
    Footprint shape{Footprint::Kind::rectangle,
                    origin + pair(entity["px"].at(0), entity["px"].at(1))};
    shape.size = pair(entity["width"], entity["height"]);
    const Point pivot = pair(entity["__pivot"].at(0), entity["__pivot"].at(1));
    shape.corner = {-pivot.x * shape.size.x, -pivot.y * shape.size.y};
    const PixelLayout layout{Topology::square, {cell_size_, cell_size_}};
    CAIRNWAY_TRY(paint_footprint(*world_, layout, shape, world_->add_trait(trait)));

    // The editor's own cell for the entity allows for its pivot: a figure's feet are in it.
    const Point cell = pair(entity["__grid"].at(0), entity["__grid"].at(1)) + Point{0.5, 0.5};
    const auto [x, y] = layout.cell_at(origin + cell * layer["__gridSize"].number().value_or(0));
    for (const std::string& place : places) {
      world_->add_place(place, x, y);
    }
    return world_->spend(0);
  }

  const Source& source_;
  Json project_;
  std::vector<Level> levels_;
  std::deque<JsonParser> parsers_;
  double cell_size_ = 1;
  std::optional<LevelBuilder> world_;
  /// The trait of each value of each IntGrid layer.
  std::map<std::string_view, std::map<std::int64_t, LevelBuilder::TraitId>> values_;
  std::vector<Note> notes_;
};

}  // namespace

Result<MapFile> read_ldtk(const Source& source) {
  JsonParser parser;
  const auto project = parser.parse(source.bytes);
  return source.located(project ? LdtkReader(source, *project).read() : project.error());
}

}  // namespace cairnway::io
