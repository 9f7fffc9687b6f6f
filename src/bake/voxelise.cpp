#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "bake/tiles.hpp"

namespace cairnway {
namespace {

/// In voxels: the smallest island that is kept, how far an outline may stray from them, and the
/// spacing of the samples of height.
constexpr int least_island_area = 16;
constexpr float outline_error = 1.3F;
constexpr float sample_spacing = 6;
constexpr int most_polygon_corners = 6;

template <class Item>
using Owned = std::unique_ptr<Item, void (*)(Item*)>;

/// Runs the stages of Recast on one tile.
class TileBaker {
 public:
  TileBaker(const Level& level, const VoxelPlan& plan, const VoxelInput& input, std::size_t tile)
      : level_(level),
        plan_(plan),
        input_(input),
        triangles_(input.triangles_of_tile[tile]),
        corner_{static_cast<int>(tile % plan.tile_count.x) * plan.tile_size.x,
                static_cast<int>(tile / plan.tile_count.x) * plan.tile_size.y} {}

  Result<BakedTile> bake() {
    if (std::ranges::none_of(triangles_,
                             [&](auto triangle) { return input_.areas[triangle] != 0; })) {
      return BakedTile();
    }
    CAIRNWAY_TRY(fill_voxels());
    const auto voxel_size = static_cast<float>(plan_.voxel_size);
    if (!rcErodeWalkableArea(&context_, plan_.agent_radius, *floors_) || !find_regions() ||
        !rcBuildContours(&context_, *floors_, outline_error, 0, *outlines_)) {
      return failure("has too many floors or islands");
    }
    if (outlines_->nconts == 0) {
      return BakedTile();
    }
    if (!rcBuildPolyMesh(&context_, *outlines_, most_polygon_corners, *polygons_) ||
        !rcBuildPolyMeshDetail(&context_, *polygons_, *floors_, sample_spacing * voxel_size,
                               voxel_size / 2, *detail_)) {
      return failure("has too much detail");
    }
    list_walkable_triangles();
    BakedTile tile;
    for (int polygon = 0; polygon < polygons_->npolys; ++polygon) {
      tile.push_back(read_polygon(polygon));
    }
    return tile;
  }

 private:
  Error failure(std::string_view fault) const {
    const Point place = plan_.place_of(corner_);
    return {"the level near x = " + number_text(place.x) + ", z = " + number_text(place.y) + " " +
            std::string(fault) + " for its voxels"};
  }

  const float* point_of(std::uint32_t triangle, int corner) const {
    return &input_.coordinates[3 * std::size_t{level_.triangles[triangle].corners[corner]}];
  }

  Result<> fill_voxels() {
    // What is far below or above every floor of the tile cannot matter, and may not fit.
    double bottom = endless;
    double top = -endless;
    for (const std::uint32_t triangle : triangles_) {
      for (int corner = 0; corner < 3 && input_.areas[triangle] != 0; ++corner) {
        bottom = std::min<double>(bottom, point_of(triangle, corner)[1] / plan_.voxel_height);
        top = std::max<double>(top, point_of(triangle, corner)[1] / plan_.voxel_height);
      }
    }
    bottom = std::floor(bottom) - 1.5;
    top += plan_.agent_height + 2;
    if (top - bottom > RC_SPAN_MAX_HEIGHT) {
      return failure("is too tall");
    }
    const auto corner_at = [this](int x, double y, int z) {
      return std::array{static_cast<float>(x * plan_.voxel_size),
                        static_cast<float>(y * plan_.voxel_height),
                        static_cast<float>(z * plan_.voxel_size)};
    };
    const Cell first{corner_.x - plan_.border, corner_.y - plan_.border};
    const Cell size{plan_.tile_size.x + 2 * plan_.border, plan_.tile_size.y + 2 * plan_.border};
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    bool fits = rcCreateHeightfield(
        &context_, *solid, size.x, size.y, corner_at(first.x, bottom, first.y).data(),
        corner_at(first.x + size.x, top, first.y + size.y).data(),
        static_cast<float>(plan_.voxel_size), static_cast<float>(plan_.voxel_height));
    for (const std::uint32_t triangle : triangles_) {
      fits = fits && rcRasterizeTriangle(&context_, point_of(triangle, 0), point_of(triangle, 1),
                                         point_of(triangle, 2), input_.areas[triangle], *solid, 1);
    }
    if (fits) {
      rcFilterLowHangingWalkableObstacles(&context_, plan_.agent_step, *solid);
      rcFilterLedgeSpans(&context_, plan_.agent_height, plan_.agent_step, *solid);
      rcFilterWalkableLowHeightSpans(&context_, plan_.agent_height, *solid);
      fits = rcBuildCompactHeightfield(&context_, plan_.agent_height, plan_.agent_step, *solid,
                                       *floors_);
    }
    return fits ? Result<>() : failure("needs too much memory");
  }

  bool find_regions() {
    return rcBuildDistanceField(&context_, *floors_) &&
           rcBuildRegions(&context_, *floors_, plan_.border, least_island_area, 400);
  }

  Spot spot_of(const float* point) const {
    return {{plan_.origin.x + point[0], plan_.origin.z + point[2]}, plan_.origin.y + point[1]};
  }

  void list_walkable_triangles() {
    std::vector<Box> boxes;
    for (const std::uint32_t triangle : triangles_) {
      if (input_.areas[triangle] != 0) {
        Box& box = boxes.emplace_back();
        auto& corners = walkable_.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner) {
          const Position point = level_.points[level_.triangles[triangle].corners[corner]];
          corners[corner] = {{point.x, point.z}, point.y};
          box.include(corners[corner].at);
        }
      }
    }
    walkable_tree_ = BoxTree(boxes);
  }

  /// Voxels put a floor up to two of them too high, so this takes the height of the level itself.
  Spot onto_level(Spot spot) const {
    const double expected = spot.height - 1.5 * plan_.voxel_height;
    double least_gap = (plan_.agent_step + 3) * plan_.voxel_height;
    spot.height = expected;
    walkable_tree_.overlapping(Box{spot.at, spot.at}, [&](std::uint32_t triangle) {
      const auto& [a, b, c] = walkable_[triangle];
      if (std::max({cross(b.at - a.at, spot.at - a.at), cross(c.at - b.at, spot.at - b.at),
                    cross(a.at - c.at, spot.at - c.at)}) <= 1e-9 * plan_.voxel_size) {
        const double height = height_on({&walkable_[triangle], 1}, spot.at);
        if (std::abs(height - expected) < least_gap) {
          least_gap = std::abs(height - expected);
          spot.height = height;
        }
      }
      return true;
    });
    return spot;
  }

  TilePolygon read_polygon(int number) const {
    const unsigned short* record = polygons_->polys + 2 * most_polygon_corners * number;
    const auto count = std::find(record, record + most_polygon_corners, RC_MESH_NULL_IDX) - record;
    TilePolygon polygon{.area = polygons_->areas[number] - 1U};
    // Recast's polygons run clockwise in the plane.
    for (auto corner = count - 1; corner >= 0; --corner) {
      const unsigned short* vertex = polygons_->verts + 3 * record[corner];
      polygon.corners.push_back({corner_.x + vertex[0], corner_.y + vertex[2]});
      const int beyond = record[most_polygon_corners + (corner + count - 1) % count];
      polygon.neighbours.push_back(beyond < polygons_->npolys ? beyond : no_id);
    }
    const unsigned* ranges = detail_->meshes + 4 * number;
    std::vector<Spot> spots;
    for (unsigned vertex = ranges[0]; vertex < ranges[0] + ranges[1]; ++vertex) {
      spots.push_back(onto_level(spot_of(detail_->verts + 3 * vertex)));
    }
    for (unsigned triangle = ranges[2]; triangle < ranges[2] + ranges[3]; ++triangle) {
      const unsigned char* corners = detail_->tris + 4 * triangle;
      polygon.floor.push_back({spots[corners[0]], spots[corners[1]], spots[corners[2]]});
    }
    return polygon;
  }

  const Level& level_;
  const VoxelPlan& plan_;
  const VoxelInput& input_;
  const std::vector<std::uint32_t>& triangles_;
  Cell corner_;

  rcContext context_{false};
  Owned<rcCompactHeightfield> floors_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcContourSet> outlines_{rcAllocContourSet(), rcFreeContourSet};
  Owned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
  Floor walkable_;
  BoxTree walkable_tree_;
};

}  // namespace

Result<BakedTile> voxelise_tile(const Level& level, const VoxelPlan& plan, const VoxelInput& input,
                                std::size_t tile) {
  return TileBaker(level, plan, input, tile).bake();
}

}  // namespace cairnway
