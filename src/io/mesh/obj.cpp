#include <algorithm>
#include <cmath>
#include <map>

#include "cairnway/io/mesh_files.hpp"
#include "cairnway/io/text.hpp"
#include "io/mesh/readers.hpp"
#include "io/mesh/tokens.hpp"

namespace cairnway {
namespace {

/// Reads the statements that give a level its shape, and passes over the others.
class ObjReader {
 public:
  Result<> read_statement(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line.substr(0, line.find('#')));
    const std::string keyword = words.empty() ? "" : lower_case(words[0]);
    if (keyword == "v") {
      return read_point(std::span(words).subspan(1));
    }
    if (keyword == "f") {
      return read_face(std::span(words).subspan(1));
    }
    if (keyword == "usemtl") {
      use_material(words.size() > 1 ? trimmed(line.substr(words[0].size())) : "ground");
    }
    return {};
  }

  Level take() && { return std::move(level_); }

 private:
  Result<> read_point(std::span<const std::string_view> words) {
    std::array<double, 3> coordinates{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (axis == words.size()) {
        return Error{"a point needs three coordinates"};
      }
      const auto number = parse_number(words[axis]);
      if (!number || !check_point({*number, 0})) {
        return Error{"expected " + wanted_coordinate(number.has_value()) + ", not " +
                     quote(words[axis])};
      }
      coordinates[axis] = *number;
    }
    level_.points.push_back({coordinates[0], coordinates[1], coordinates[2]});
    return {};
  }

  Result<> read_face(std::span<const std::string_view> words) {
    if (words.size() < 3) {
      return Error{"a face needs at least three corners"};
    }
    const std::int64_t count = std::ssize(level_.points);
    corners_.clear();
    for (const std::string_view word : words) {
      const std::int64_t number = parse_integer(word.substr(0, word.find('/'))).value_or(0);
      if (number == 0 || number > count || number < -count) {
        return Error{"the corner " + quote(word) + " is not one of the " + std::to_string(count) +
                     " points so far"};
      }
      corners_.push_back(static_cast<std::uint32_t>(number > 0 ? number - 1 : count + number));
    }
    level_.add_face(corners_, material_);
    return {};
  }

  void use_material(std::string_view name) {
    const auto [entry, is_new] =
        materials_.emplace(name, static_cast<std::uint32_t>(level_.materials.size()));
    if (is_new) {
      level_.materials.emplace_back(name);
    }
    material_ = entry->second;
  }

  Level level_;
  std::map<std::string, std::uint32_t> materials_;
  std::uint32_t material_ = 0;
  std::vector<std::uint32_t> corners_;
};

/// The area of the faces that look along an axis, and of those that look against it.
struct Facing {
  double along = 0;
  double against = 0;

  void add(double area) { (area > 0 ? along : against) += std::abs(area); }
  double unopposed() const { return along - against; }
};

/// Floors are most of a level, and where it has no ceiling nothing faces them, as walls do each
/// other.
bool seems_to_have_z_up(const Level& level) {
  Facing y;
  Facing z;
  for (const Level::Triangle& triangle : level.triangles) {
    const Position a = level.points[triangle.corners[0]];
    const Position b = level.points[triangle.corners[1]];
    const Position c = level.points[triangle.corners[2]];
    y.add(cross({b.z - a.z, b.x - a.x}, {c.z - a.z, c.x - a.x}));
    z.add(cross({b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y}));
  }
  const bool is_open_towards_z =
      z.unopposed() > z.along / 4 && z.unopposed() > 10 * std::abs(y.unopposed());
  return z.along > (is_open_towards_z ? 1 : 4) * y.along;
}

/// Leaves the level with y up, and notes a turn.
Result<> stand_upright(Level& level, std::string_view up, std::vector<Note>& notes) {
  if (up.empty() && seems_to_have_z_up(level)) {
    return Error{
        "the level's floors seem to look along z; say which axis is up with --up z or --up y"};
  }
  if (!up.empty() && up != "y" && up != "z") {
    return Error{"--up must be y or z, not " + quote(up)};
  }
  if (up == "z") {
    for (Position& point : level.points) {
      point = {point.x, point.z, 0 - point.y};
    }
    notes.push_back({"turned", "so that y is up: the file's X,Y,Z is X,Z,-Y here"});
  }
  return {};
}

}  // namespace

Result<Level> parse_level(std::string_view text, const std::filesystem::path& path) {
  ObjReader reader;
  LineReader lines(text);
  std::string statement;
  while (const auto line = lines.next_filled()) {
    statement.append(*line);
    if (statement.ends_with('\\') && !statement.starts_with('#')) {
      statement.back() = ' ';
      continue;
    }
    if (const auto read = reader.read_statement(statement); !read) {
      return file_error(path, read.error().message, lines.number());
    }
    statement.clear();
  }
  return std::move(reader).take();
}

Result<MapFile> read_obj(const Source& source) {
  auto level = parse_level(source.bytes, source.path);
  CAIRNWAY_TRY(level);
  std::vector<Note> notes;
  if (const auto upright = stand_upright(*level, source.options.up, notes); !upright) {
    return source.error(upright.error().message);
  }
  const BakingAgent& given = source.options.agent;
  BakeOptions options{.voxel_size = given.voxel_size, .voxel_height = given.voxel_height};
  options.agent_height = given.height.value_or(options.agent_height);
  options.agent_radius = given.radius;
  options.agent_step = given.step;
  options.agent_slope = given.slope.value_or(options.agent_slope);
  options.max_columns =
      std::min(max_bake_columns, static_cast<double>(source.options.limits.max_cells));
  return mesh_file(source, bake_level(*level, options, source.job), std::move(notes));
}

}  // namespace cairnway
