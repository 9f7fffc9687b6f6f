#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <cmath>
#include <numbers>

#include "cairnway/io/geography.hpp"
#include "io/grid_files.hpp"
#include "io/picture/picture.hpp"
#include "io/readers.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

/// A map's description is a few lines, and YAML is slow to parse.
constexpr std::size_t longest_description = 1 << 16;

enum class Mode : std::uint8_t { trinary, scale, raw };

struct Description {
  std::string image;
  double resolution = 0;
  Point origin;
  double yaw = 0;
  double free_threshold = 0;
  double occupied_threshold = 0;
  bool negate = false;
  Mode mode = Mode::trinary;
};

Error wrong(const YAML::Node& node, std::string_view key, std::string_view wanted) {
  if (!node) {
    return Error{quote(key) + " is missing, which every ROS map has"};
  }
  return error_at_line(node.Mark().line + 1, quote(key) + " must be " + std::string(wanted));
}

std::string scalar_of(const YAML::Node& node) {
  return node && node.IsScalar() ? node.Scalar() : "";
}

Result<> read_number(const YAML::Node& node, std::string_view key, double& value) {
  const auto number = parse_finite(trimmed(scalar_of(node)));
  value = number.value_or(0);
  return number ? Result<>() : wrong(node, key, "a number");
}

Result<> read_geometry(const YAML::Node& root, Description& map) {
  CAIRNWAY_TRY(read_number(root["resolution"], "resolution", map.resolution));
  if (!(map.resolution > 0)) {
    return wrong(root["resolution"], "resolution", "above 0");
  }
  const YAML::Node origin = root["origin"];
  if (!origin || !origin.IsSequence() || origin.size() != 3) {
    return wrong(origin, "origin", "[x, y, yaw]");
  }
  CAIRNWAY_TRY(read_number(origin[0], "origin", map.origin.x));
  CAIRNWAY_TRY(read_number(origin[1], "origin", map.origin.y));
  // ROS 1's map saver wrote a yaw of "-nan" for maps that have none.
  return is_missing_value(scalar_of(origin[2])) ? Result<>()
                                                : read_number(origin[2], "origin", map.yaw);
}

Result<Description> read_description(const YAML::Node& root) {
  if (!root.IsMap()) {
    return Error{"this is not a ROS map: it has no 'image'"};
  }
  Description map{scalar_of(root["image"])};
  if (map.image.empty()) {
    return wrong(root["image"], "image", "a file's name");
  }
  CAIRNWAY_TRY(read_geometry(root, map));
  CAIRNWAY_TRY(read_number(root["free_thresh"], "free_thresh", map.free_threshold));
  CAIRNWAY_TRY(read_number(root["occupied_thresh"], "occupied_thresh", map.occupied_threshold));
  if (const YAML::Node negate = root["negate"]; negate) {
    const auto number = parse_integer(scalar_of(negate));
    map.negate = number.value_or(0) != 0;
    if (!number && !YAML::convert<bool>::decode(negate, map.negate)) {
      return wrong(negate, "negate", "0, 1, true or false");
    }
  }
  const std::string mode = root["mode"] ? lower_case(scalar_of(root["mode"])) : "trinary";
  if (mode != "trinary" && mode != "scale" && mode != "raw") {
    return wrong(root["mode"], "mode", "trinary, scale or raw");
  }
  map.mode = mode == "trinary" ? Mode::trinary : (mode == "scale" ? Mode::scale : Mode::raw);
  return map;
}

Result<Description> parse_description(std::string_view text) {
  if (text.size() > longest_description) {
    return Error{"a ROS map's description may have " + std::to_string(longest_description) +
                 " bytes at most"};
  }
  try {
    return read_description(YAML::Load(std::string(text)));
  } catch (const YAML::DeepRecursion&) {
    return Error{"the YAML is nested too deeply"};
  } catch (const YAML::Exception& fault) {
    return error_at_line(std::max(fault.mark.line, 0) + 1,
                         "this is not valid YAML: " + printable(fault.msg));
  }
}

constexpr int unknown = -1;
constexpr int occupied = 100;

/// The percentage that Nav2's map server publishes. It works in single precision, which decides
/// the greys that lie on a threshold.
int occupancy_of(Pixel pixel, const Description& map) {
  const int grey = pixel.brightness();
  if (map.mode == Mode::raw) {
    return grey <= occupied ? grey : unknown;
  }
  if (pixel.alpha < 255) {
    return unknown;
  }
  const float shade = static_cast<float>(grey) / 255.0F;
  const float darkness = map.negate ? shade : 1.0F - shade;
  const auto low = static_cast<float>(map.free_threshold);
  const auto high = static_cast<float>(map.occupied_threshold);
  if (darkness <= low) {
    return 0;
  }
  if (darkness >= high) {
    return occupied;
  }
  const float share = (darkness - low) / (high - low);
  return map.mode == Mode::scale && share >= 0 ? static_cast<int>(std::round(share * 100.0F))
                                               : unknown;
}

/// A kind for each occupancy, from `unknown` on. One that is partly occupied slows a robot by that
/// share, as it does in Nav2's speed filter.
Palette occupancy_palette(Mode mode) {
  Palette palette;
  palette.add({{"unknown"}, wall});
  palette.add({{"free"}, 1});
  palette.add({{"occupied"}, wall});
  for (int percent = 1; percent < occupied && mode != Mode::trinary; ++percent) {
    palette.add({{std::to_string(percent), "slow"}, 100.0 / (occupied - percent)});
  }
  return palette;
}

TileId tile_of_occupancy(int percent) {
  if (percent == occupied) {
    return 2;
  }
  return percent <= 0 ? percent + 1 : percent + 2;
}

GridFrame frame_of(const Description& map, std::int32_t rows) {
  GridFrame frame{{}, {map.resolution, -map.resolution}, "metres"};
  frame.cell_length = map.resolution;
  frame.heading = unit_vector(map.yaw * (180 / std::numbers::pi));
  frame.anchor({-0.5, rows - 0.5}, map.origin);
  return frame;
}

}  // namespace

Result<MapFile> read_ros_map(const Source& source) {
  const auto map = parse_description(source.bytes);
  if (!map) {
    return locate_error(source.path, map.error());
  }
  const auto image = source.open_beside(map->image);
  if (!image) {
    return source.error(image.error().message);
  }
  auto grid = grid_of_picture(
      **image, source.options.limits, occupancy_palette(map->mode),
      [&](Pixel pixel, Palette&) { return tile_of_occupancy(occupancy_of(pixel, *map)); });
  if (!grid) {
    return locate_error(source.beside(map->image), grid.error());
  }
  const std::int32_t rows = grid->height();
  const bool has_unknown = grid->count_of(tile_of_occupancy(unknown)) > 0;
  MapFile file = grid_file(*std::move(grid));
  file.frame = frame_of(*map, rows);
  if (has_unknown) {
    file.notes.push_back({"walls", "occupied and unknown space; --terrain unknown=1 opens it"});
  }
  if (map->mode != Mode::trinary) {
    file.notes.push_back({"costs", "a cell that is P% occupied costs 100 / (100 - P)"});
  }
  return file;
}

}  // namespace cairnway::io
