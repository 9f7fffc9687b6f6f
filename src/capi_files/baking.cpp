#include "cairnway/bake/bake.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "capi/convert.hpp"

namespace cairnway::capi {
namespace {

Level read_level(Call& call, const cairnway_level& given) {
  Level level{call.copy<Position>(given.points, given.point_count, "points")};
  using Corners = decltype(Level::Triangle::corners);
  const auto triangles = call.copy<Corners>(reinterpret_cast<const Corners*>(given.corners),
                                            given.triangle_count, "corners");
  level.triangles.reserve(triangles.size());
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    level.triangles.push_back(
        {triangles[index], given.materials != nullptr ? given.materials[index] : 0});
  }
  if (given.material_count > 0) {
    level.materials.clear();
  }
  for (const char* const name :
       call.list(given.material_names, given.material_count, "material_names")) {
    level.materials.emplace_back(call.text(name, "material_names"));
  }
  return level;
}

BakeOptions read_bake_options(const cairnway_level& given) {
  const BakeOptions usual;
  return {.agent_height = unless_nan(given.agent_height).value_or(usual.agent_height),
          .agent_radius = unless_nan(given.agent_radius),
          .agent_step = unless_nan(given.agent_step),
          .agent_slope = unless_nan(given.agent_slope).value_or(usual.agent_slope),
          .voxel_size = unless_nan(given.voxel_size),
          .voxel_height = unless_nan(given.voxel_height)};
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_level cairnway_default_level() {
  return {by_default, by_default, by_default, by_default, by_default, by_default};
}

cairnway_status cairnway_bake(const cairnway_level* level, const cairnway_job* job,
                              cairnway_map** map) {
  clear(map);
  return guard([&](capi::Call& call) {
    if (!call.require(level, "level") || !call.require(map, "map")) {
      return;
    }
    const Level surfaces = read_level(call, *level);
    if (call.ok()) {
      give_map<MeshMap>(call, bake_level(surfaces, read_bake_options(*level), job_of(job)), map);
    }
  });
}
