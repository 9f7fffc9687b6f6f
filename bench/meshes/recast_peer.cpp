#include <recastnavigation/Recast.h>

#include <array>
#include <cmath>

#include "peers.hpp"

namespace cairnway::bench {

int bake_with_recast(const Level& level, const BakeOptions& options) {
  std::vector<float> points;
  for (const Position point : level.points) {
    for (const double coordinate : {point.x, point.y, point.z}) {
      points.push_back(static_cast<float>(coordinate));
    }
  }
  std::vector<int> corners;
  for (const Level::Triangle& triangle : level.triangles) {
    corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
  }
  const auto point_count = static_cast<int>(level.points.size());
  const auto triangle_count = static_cast<int>(level.triangles.size());
  const auto side = static_cast<float>(*options.voxel_size);
  const auto layer = static_cast<float>(*options.voxel_height);
  const auto height = static_cast<int>(std::ceil(options.agent_height / *options.voxel_height));
  const auto step = static_cast<int>(*options.agent_step / *options.voxel_height);
  const auto radius = static_cast<int>(std::ceil(*options.agent_radius / *options.voxel_size));

  rcContext context(false);
  std::array<float, 3> low{};
  std::array<float, 3> high{};
  rcCalcBounds(points.data(), point_count, low.data(), high.data());
  int columns = 0;
  int rows = 0;
  rcCalcGridSize(low.data(), high.data(), side, &columns, &rows);
  rcHeightfield solid;
  rcCreateHeightfield(&context, solid, columns, rows, low.data(), high.data(), side, layer);
  std::vector<unsigned char> areas(level.triangles.size());
  rcMarkWalkableTriangles(&context, static_cast<float>(options.agent_slope), points.data(),
                          point_count, corners.data(), triangle_count, areas.data());
  rcRasterizeTriangles(&context, points.data(), point_count, corners.data(), areas.data(),
                       triangle_count, solid, step);
  rcFilterLowHangingWalkableObstacles(&context, step, solid);
  rcFilterLedgeSpans(&context, height, step, solid);
  rcFilterWalkableLowHeightSpans(&context, height, solid);
  rcCompactHeightfield floors;
  rcBuildCompactHeightfield(&context, height, step, solid, floors);
  rcErodeWalkableArea(&context, radius, floors);
  rcBuildDistanceField(&context, floors);
  rcBuildRegions(&context, floors, 0, 8 * 8, 20 * 20);
  rcContourSet outlines;
  rcBuildContours(&context, floors, 1.3F, static_cast<int>(12 / side), outlines);
  rcPolyMesh polygons;
  rcBuildPolyMesh(&context, outlines, 6, polygons);
  const std::shared_ptr<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  rcBuildPolyMeshDetail(&context, polygons, floors, 6 * side, layer, *detail);
  return polygons.npolys;
}

}  // namespace cairnway::bench
