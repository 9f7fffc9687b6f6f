#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/mesh/views.hpp"
#include "cli/scenario/scenario.hpp"
#include "protocol/mesh/options.hpp"

namespace cairnway::cli {
namespace {

/// Queries run this many at a time and are checked afterwards, as on a grid.
constexpr std::size_t mesh_batch_size = 256;

Position position_of(Point point) {
  return {point.x, point.y};
}

/// Walks each segment with a ray, which shares no code with the searches.
std::string fault_in_mesh_path(const MeshMap& map, const MeshAgent& agent, const MeshPath& path,
                               const ScenarioQuery& query) {
  if (path.points.front() != position_of(query.start) ||
      path.points.back() != position_of(query.goal)) {
    return "the path does not join the start to the goal";
  }
  double cost = 0;
  for (std::size_t index = 1; index < path.points.size() && path.links.empty(); ++index) {
    const MeshLine line = map.line(path.points[index - 1], path.points[index], agent);
    if (!line) {
      return "the path leaves the mesh after " + position_text(map.mesh(), path.points[index - 1]);
    }
    cost += line.cost;
  }
  if (path.links.empty() && cost > path.cost * (1 + 1e-9)) {
    return fmt::format("the path costs {}, not {}", cost, path.cost);
  }
  return {};
}

}  // namespace

Result<Tally> run_mesh_scenario(Invocation& invocation, const Scenario& scenario, const Job& job) {
  MeshMap& map = invocation.file().mesh();
  if (!scenario.changes.empty() || map.mesh().frame().is_level()) {
    return Error{"a scenario on a mesh needs a flat mesh, and cannot have patches"};
  }
  CAIRNWAY_TRY(invocation.refuse_grid_options());
  const auto options = read_mesh_path_options(invocation.options());
  CAIRNWAY_TRY(options);

  // Assembling is done with the reading, so it is done again to be timed.
  Tally tally;
  MeshData data = map.mesh().data();
  const Stopwatch preparing;
  CAIRNWAY_TRY(Mesh::assemble(std::move(data)));
  if (options->method == Method::indexed) {
    CAIRNWAY_TRY(map.prepare(job));
  }
  tally.prepare_seconds = preparing.seconds();
  tally.index_bytes = map.index_bytes();

  std::vector<MeshSearch> searches(job.worker_count());
  std::vector<MeshPath> paths(mesh_batch_size);
  std::vector<double> microseconds(mesh_batch_size);
  for (std::span rest(scenario.queries); !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), mesh_batch_size));
    rest = rest.subspan(batch.size());
    job.for_each("", batch.size(), [&](std::size_t index, unsigned worker) {
      const Stopwatch watch;
      map.find_path(position_of(batch[index].start), position_of(batch[index].goal), *options,
                    searches[worker], paths[index]);
      microseconds[index] = watch.microseconds();
    });
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const MeshPath& path = paths[index];
      if (path.status == Status::error) {
        return Error{path.message};
      }
      // Lengths on meshes are published with more digits than their programs got right.
      ScenarioQuery query = batch[index];
      query.tolerance = std::max(query.tolerance, 1e-6);
      tally.add(query, {.status = path.status,
                        .cost = path.cost,
                        .method = path.method,
                        .optimal = path.optimal,
                        .fault = path ? fault_in_mesh_path(map, options->agent, path, query) : "",
                        .microseconds = microseconds[index]});
    }
  }
  return tally;
}

}  // namespace cairnway::cli
