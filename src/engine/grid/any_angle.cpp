#include "engine/grid/any_angle.hpp"

#include <cmath>

#include "engine/mesh/grid_mesh.hpp"
#include "mesh/search/any_angle.hpp"

namespace cairnway {

/// The mesh of a grid's open cells at one revision.
struct AnyAngleMesh {
  Mesh mesh;
  std::uint64_t revision = 0;
};

struct AnyAngleScratch {
  AnyAngleSearch search;
  RouteEnd start;
  RouteEnd goal;
  MeshRoute route;
};

namespace {

Result<std::shared_ptr<AnyAngleMesh>> current_mesh(GridRules& rules) {
  const std::lock_guard lock(rules.mutex);
  if (!rules.any_angle || rules.any_angle->revision != rules.compiled.revision()) {
    auto mesh = mesh_of_open_cells(rules.compiled);
    CAIRNWAY_TRY(mesh);
    rules.any_angle =
        std::make_shared<AnyAngleMesh>(AnyAngleMesh{*std::move(mesh), rules.compiled.revision()});
  }
  return rules.any_angle;
}

/// Where walls that touch may be passed, the mesh has a hair's gap, which a path closes again.
Point on_half_cells(Point point) {
  return {std::round(2 * point.x) / 2 + 0.0, std::round(2 * point.y) / 2 + 0.0};
}

}  // namespace

Result<double> find_any_angle_path(GridWorkspace& workspace, Cell start, Cell goal,
                                   std::vector<Point>& points, std::uint64_t& expanded) {
  const auto current = current_mesh(workspace.rules());
  CAIRNWAY_TRY(current);
  const Mesh& mesh = (*current)->mesh;
  if (!workspace.any_angle_scratch) {
    workspace.any_angle_scratch = std::make_shared<AnyAngleScratch>();
  }
  AnyAngleScratch& scratch = *workspace.any_angle_scratch;
  for (const auto& [end, cell] :
       {std::pair(&scratch.start, start), std::pair(&scratch.goal, goal)}) {
    end->at = centre_of(cell);
    locate(mesh, end->at, {}, end->polygons);
  }
  const Status status =
      scratch.search.find(mesh, scratch.start, scratch.goal, unlimited, expanded, scratch.route);
  if (status != Status::ok) {
    return Error{"there is no any-angle path", status};
  }
  for (RoutePoint& point : scratch.route) {
    point.at = on_half_cells(point.at);
  }
  drop_idle_points(scratch.route);
  points.assign(1, scratch.start.at);
  double total = 0;
  for (const RoutePoint& point : scratch.route) {
    if (point.at != points.back()) {
      total += distance(points.back(), point.at);
      points.push_back(point.at);
    }
  }
  return total;
}

}  // namespace cairnway
