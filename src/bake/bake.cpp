#include "cairnway/bake/bake.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bake/tiles.hpp"

namespace cairnway {
namespace {

/// Smaller tiles share out better among threads, and larger ones waste less on their borders.
constexpr int usual_tile_size = 96;
/// Recast has six bits for an area, and one value means that there is none.
constexpr std::size_t most_areas = 63;

Result<> check_options(const BakeOptions& options) {
  const auto is_length = [](double value) { return value >= 0 && value <= max_coordinate; };
  if (!is_length(options.agent_height) || options.agent_height == 0) {
    return Error{"agent_height must be above 0"};
  }
  if (!is_length(*options.agent_radius)) {
    return Error{"agent_radius must be 0 or more"};
  }
  if (!(*options.agent_step >= 0 && *options.agent_step < options.agent_height)) {
    return Error{"agent_step, which is " + number_text(*options.agent_step) +
                 ", must be 0 or more and below agent_height"};
  }
  if (!(options.agent_slope >= 0 && options.agent_slope < 90)) {
    return Error{"agent_slope must be 0 or more and below 90 degrees"};
  }
  for (const auto& size : {options.voxel_size, options.voxel_height}) {
    if (size && (!is_length(*size) || *size == 0)) {
      return Error{"voxel_size and voxel_height must be above 0"};
    }
  }
  return {};
}

double slope_rise(const BakeOptions& options) {
  return std::tan(options.agent_slope * std::numbers::pi / 180);
}

/// Chooses the voxels, and measures the agent in them.
Result<VoxelPlan> plan_voxels(const BakeOptions& options) {
  VoxelPlan plan;
  const double coarsest =
      *options.agent_radius > 0 ? *options.agent_radius / 2 : options.agent_height / 8;
  // Recast takes a slope for a ledge if it rises by more than a step across two voxels.
  const double for_slope = *options.agent_step / (2.5 * std::max(slope_rise(options), 1e-9));
  plan.voxel_size = options.voxel_size.value_or(
      std::max(std::min(coarsest, std::max(for_slope, coarsest / 4)), options.agent_height / 40));
  plan.voxel_height = options.voxel_height.value_or(
      std::clamp(*options.agent_step / 4, options.agent_height / 100, options.agent_height / 20));
  const double height = std::ceil(options.agent_height / plan.voxel_height - 1e-6);
  const double radius = std::ceil(*options.agent_radius / plan.voxel_size - 1e-6);
  if (height < 3 || height > 250) {
    return Error{"agent_height must be from 3 to 250 times voxel_height"};
  }
  if (radius > 120) {
    return Error{"agent_radius must be at most 120 times voxel_size"};
  }
  plan.agent_height = static_cast<int>(height);
  plan.agent_radius = static_cast<int>(radius);
  plan.agent_step = static_cast<int>(*options.agent_step / plan.voxel_height + 1e-6);
  plan.border = plan.agent_radius + 3;
  return plan;
}

Result<> plan_tiles(const Level& level, double max_columns, VoxelPlan& plan) {
  Box extent;
  double lowest = endless;
  for (const Level::Triangle& triangle : level.triangles) {
    for (const std::uint32_t corner : triangle.corners) {
      if (corner >= level.points.size() || triangle.material >= level.materials.size()) {
        return Error{"a triangle names a point or a material that the level lacks"};
      }
      const Position point = level.points[corner];
      CAIRNWAY_TRY(check_point({point.x, point.z}));
      CAIRNWAY_TRY(check_point({point.x, point.y}));
      extent.include(Point{point.x, point.z});
      lowest = std::min(lowest, point.y);
    }
  }
  if (extent.empty()) {
    return Error{"the level has no faces"};
  }
  const Point cells = extent.size() * (1 / plan.voxel_size) + Point{1, 1};
  if (cells.x * cells.y > max_columns || std::max(cells.x, cells.y) > 0x1p18) {
    return Error{"the level is " + number_text(extent.size().x) + " by " +
                 number_text(extent.size().y) + ", which is too many voxels of " +
                 number_text(plan.voxel_size) +
                 ": give the agent's size in the level's units, or a larger voxel_size"};
  }
  plan.origin = {extent.low.x, lowest, extent.low.y};
  const double size = std::max(usual_tile_size, 8 * plan.border);
  const auto count = [size](double span) { return static_cast<int>(std::ceil(span / size)); };
  plan.tile_count = {count(cells.x), count(cells.y)};
  plan.tile_size = {static_cast<int>(std::ceil(cells.x / plan.tile_count.x)),
                    static_cast<int>(std::ceil(cells.y / plan.tile_count.y))};
  return {};
}

bool is_gentle(const Level& level, const Level::Triangle& triangle, double most_rise) {
  const Position a = level.points[triangle.corners[0]];
  const Position b = level.points[triangle.corners[1]];
  const Position c = level.points[triangle.corners[2]];
  const double up = cross({b.z - a.z, b.x - a.x}, {c.z - a.z, c.x - a.x});
  const Point sideways{cross({b.y - a.y, b.z - a.z}, {c.y - a.y, c.z - a.z}),
                       cross({b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y})};
  return up > 0 && length(sideways) <= up * (most_rise + 1e-9);
}

/// Gives each triangle that can be walked on the area of its material.
std::vector<unsigned char> mark_areas(const Level& level, double most_rise,
                                      std::vector<Area>& areas) {
  std::vector<unsigned char> of_material(level.materials.size());
  std::vector<unsigned char> marks;
  for (const Level::Triangle& triangle : level.triangles) {
    if (!is_gentle(level, triangle, most_rise)) {
      marks.push_back(0);
      continue;
    }
    unsigned char& mark = of_material[triangle.material];
    if (mark == 0) {
      const std::string& name = level.materials[triangle.material];
      const auto area =
          static_cast<std::size_t>(std::ranges::find(areas, name, &Area::name) - areas.begin());
      if (area == areas.size() && area < most_areas) {
        areas.push_back({name});
      }
      mark = static_cast<unsigned char>(area < most_areas ? area + 1 : 1);
    }
    marks.push_back(mark);
  }
  return marks;
}

void sort_into_tiles(const Level& level, const VoxelPlan& plan, VoxelInput& input) {
  for (const Position point : level.points) {
    for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
      const double offset = std::clamp(point.*axis - plan.origin.*axis, -1e30, 1e30);
      input.coordinates.push_back(static_cast<float>(offset));
    }
  }
  const auto tile_of = [&](Point cells) {
    return Cell{std::clamp(static_cast<int>(cells.x) / plan.tile_size.x, 0, plan.tile_count.x - 1),
                std::clamp(static_cast<int>(cells.y) / plan.tile_size.y, 0, plan.tile_count.y - 1)};
  };
  input.triangles_of_tile.resize(static_cast<std::size_t>(plan.tile_count.x) * plan.tile_count.y);
  for (std::uint32_t triangle = 0; triangle < level.triangles.size(); ++triangle) {
    Box box;
    for (const std::size_t corner : level.triangles[triangle].corners) {
      box.include(Point{input.coordinates[3 * corner], input.coordinates[3 * corner + 2]} *
                  (1 / plan.voxel_size));
    }
    const Cell first = tile_of(box.grown(plan.border).low);
    const Cell last = tile_of(box.grown(plan.border).high);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        input.triangles_of_tile[y * plan.tile_count.x + x].push_back(triangle);
      }
    }
  }
}

Result<std::vector<BakedTile>> voxelise(const Level& level, const VoxelPlan& plan,
                                        const VoxelInput& input, const Job& job) {
  std::vector<Result<BakedTile>> results(input.triangles_of_tile.size(), BakedTile());
  if (!job.for_each("voxelising", results.size(), [&](std::size_t tile, unsigned) {
        results[tile] = voxelise_tile(level, plan, input, tile);
      })) {
    return Error{"the bake was cancelled", Status::cancelled};
  }
  std::vector<BakedTile> tiles;
  for (Result<BakedTile>& result : results) {
    CAIRNWAY_TRY(result);
    tiles.push_back(*std::move(result));
  }
  return tiles;
}

}  // namespace

#if !CAIRNWAY_HAS_RECAST
Result<BakedTile> voxelise_tile(const Level&, const VoxelPlan&, const VoxelInput&, std::size_t) {
  return Error{"this build lacks Recast, which 3D levels need"};
}
#endif

Result<Mesh> bake_level(const Level& level, const BakeOptions& given, const Job& job) {
  BakeOptions options = given;
  options.agent_radius = given.agent_radius.value_or(0.3 * given.agent_height);
  options.agent_step = given.agent_step.value_or(0.45 * given.agent_height);
  CAIRNWAY_TRY(check_options(options));
  auto plan = plan_voxels(options);
  CAIRNWAY_TRY(plan);
  CAIRNWAY_TRY(plan_tiles(level, options.max_columns, *plan));

  MeshData data;
  data.frame = MeshFrame(MeshCoordinates::level);
  data.agent = {options.agent_height, *options.agent_radius, *options.agent_step, plan->voxel_size};
  VoxelInput input{.areas = mark_areas(level, slope_rise(options), data.areas)};
  if (std::ranges::max(input.areas) == 0) {
    return Error{
        "no face of the level looks up: y must be up, and floors anticlockwise from above"};
  }
  sort_into_tiles(level, *plan, input);
  auto tiles = voxelise(level, *plan, input, job);
  CAIRNWAY_TRY(tiles);
  stitch_tiles(*plan, *std::move(tiles), data);
  if (data.draft.faces.empty()) {
    return Error{"no floor of the level has room for an agent of height " +
                 number_text(options.agent_height) + " and radius " +
                 number_text(*options.agent_radius) + "; y must be up"};
  }
  return Mesh::assemble(std::move(data));
}

}  // namespace cairnway
