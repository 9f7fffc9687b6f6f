#include "io/picture/picture.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "io/grid_files.hpp"
#include "io/readers.hpp"

namespace cairnway::io {
namespace {

constexpr TileId unseen = ~TileId{0};
/// A photograph has more colours than anyone would name.
constexpr std::size_t most_named_colours = 1 << 16;
constexpr int darkest_light = 128;

std::string hex_name(Pixel pixel, std::string_view digits) {
  std::string name = "#";
  for (const std::uint8_t channel : {pixel.red, pixel.green, pixel.blue}) {
    name += {digits[channel >> 4], digits[channel & 15]};
  }
  return name;
}

/// The name of a corner of the colour cube. Empty for other colours.
std::string_view plain_name(Pixel pixel) {
  constexpr auto names = std::to_array<std::string_view>(
      {"black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"});
  std::size_t index = 0;
  for (const std::uint8_t channel : {pixel.red, pixel.green, pixel.blue}) {
    if (channel != 0 && channel != 255) {
      return {};
    }
    index = 2 * index + channel / 255;
  }
  return names[index];
}

/// Names each colour. Dark ones are walls, judged as they look on white paper.
class ColourNamer {
 public:
  TileId operator()(Pixel pixel, Palette& palette) {
    pixel = pixel.alpha == 0 ? Pixel{0, 0, 0, 0} : pixel;
    const bool is_dark = 255 - (255 - pixel.brightness()) * pixel.alpha / 255 < darkest_light;
    const auto known = tiles_.find(std::bit_cast<std::uint32_t>(pixel));
    if (known != tiles_.end()) {
      return known->second;
    }
    Tile tile{{is_dark ? "dark" : "light"}, is_dark ? wall : 1};
    if (has_too_many()) {
      TileId& rest = is_dark ? other_dark_ : other_light_;
      rest = rest == unseen ? palette.add(std::move(tile)) : rest;
      return rest;
    }
    add_names(pixel, tile.names);
    if (pixel.alpha == 255 || !palette.find(tile.names.front())) {
      colours.push_back(tile.names.front());
    }
    return tiles_[std::bit_cast<std::uint32_t>(pixel)] = palette.add(std::move(tile));
  }

  bool has_too_many() const { return tiles_.size() == most_named_colours; }

  std::vector<std::string> colours;

 private:
  static void add_names(Pixel pixel, std::vector<std::string>& names) {
    if (pixel.alpha == 0) {
      names.insert(names.begin(), "transparent");
      return;
    }
    names.insert(names.begin(), hex_name(pixel, "0123456789abcdef"));
    if (std::string upper = hex_name(pixel, "0123456789ABCDEF"); upper != names.front()) {
      names.push_back(std::move(upper));
    }
    if (!plain_name(pixel).empty()) {
      names.emplace_back(plain_name(pixel));
    }
    if (pixel.is_grey()) {
      names.push_back(std::to_string(pixel.red));
    }
  }

  std::unordered_map<std::uint32_t, TileId> tiles_;
  TileId other_dark_ = unseen;
  TileId other_light_ = unseen;
};

/// Names the middle of each opening in a side of a maze after that side.
void add_gaps(const Grid& grid, std::vector<NamedPlace>& places) {
  constexpr std::size_t most_gaps = 16;
  struct Side {
    std::string_view name;
    Cell first;
    Cell step;
  };
  const std::array<Side, 4> sides = {{{"top", {0, 0}, {1, 0}},
                                      {"bottom", {0, grid.height() - 1}, {1, 0}},
                                      {"left", {0, 0}, {0, 1}},
                                      {"right", {grid.width() - 1, 0}, {0, 1}}}};
  for (const auto& [name, first, step] : sides) {
    const auto cell_at = [first = first, step = step](std::int32_t along) {
      return Cell{first.x + along * step.x, first.y + along * step.y};
    };
    std::vector<NamedPlace> gaps;
    std::optional<std::int32_t> last_wall;
    for (std::int32_t along = 0; grid.contains(cell_at(along)); ++along) {
      if (grid.palette().cost(grid.tile_at(cell_at(along))) == wall) {
        if (last_wall && along > *last_wall + 1) {
          gaps.push_back({std::string(name), centre_of(cell_at((*last_wall + along) / 2))});
        }
        last_wall = along;
      }
    }
    if (gaps.size() <= most_gaps) {
      places.insert(places.end(), gaps.begin(), gaps.end());
    }
  }
}

}  // namespace

Result<MapFile> read_picture(const Source& source) {
  ColourNamer namer;
  auto grid = grid_of_picture(source.input, source.options.limits, {}, namer);
  if (!grid) {
    return locate_error(source.path, grid.error());
  }
  std::vector<NamedPlace> places;
  add_gaps(*grid, places);
  MapFile file = grid_file(*std::move(grid));
  file.places = std::move(places);
  file.notes.push_back({"walls", "dark pixels, unless --terrain names their colour"});
  if (namer.has_too_many()) {
    file.notes.push_back({"note", "only the first " + std::to_string(most_named_colours) +
                                      " colours have names of their own"});
  }
  file.tile_names = {{"colours", std::move(namer.colours)}, {"others", {"dark", "light"}}};
  return file;
}

}  // namespace cairnway::io
