#include "cairnway/engine/mesh_matrix.hpp"
#include "capi/convert.hpp"
#include "capi/search.hpp"

namespace cairnway::capi {
namespace {

cairnway_status on_mesh(const cairnway_map* map, FunctionRef<void(Call&, MeshMap&)> body) {
  return on_kind<MeshMap>(map, body);
}

cairnway_mesh_options or_default(const cairnway_mesh_options* options) {
  return options != nullptr ? *options : cairnway_default_mesh_options();
}

/// Overwrites `options`, whose memory is reused.
void read_mesh_options(Call& call, const cairnway_mesh_options& given, MeshPathOptions& options) {
  options.method = call.enumerator<Method>(given.method);
  options.agent.radius = unless_nan(given.radius).value_or(MeshAgent().radius);
  options.agent.snap = unless_nan(given.snap);
  read_terrain(call, given.terrain, given.terrain_count, options.agent.terrain);
  options.closest = given.closest != 0;
  options.budget = given.budget;
}

/// For calls that take no `search`.
MeshPathOptions read_mesh_options(Call& call, const cairnway_mesh_options& given) {
  call.refuse(given.search != nullptr, "search");
  MeshPathOptions options;
  read_mesh_options(call, given, options);
  return options;
}

/// For calls that search for no path.
MeshAgent read_mesh_agent(Call& call, const cairnway_mesh_options& given) {
  call.refuse(given.method != CAIRNWAY_METHOD_AUTO, "method");
  call.refuse(given.closest != 0, "closest");
  call.refuse(given.budget != unlimited, "budget");
  return read_mesh_options(call, given).agent;
}

cairnway_path mesh_summary(const MeshPath& path) {
  cairnway_path summary = summary_of(path);
  summary.point_count = static_cast<std::uint32_t>(path.points.size());
  return summary;
}

void write_mesh_routes(Call& call, std::span<const MeshPath> paths, cairnway_positions* points,
                       cairnway_ids* links) {
  write_joined(call, points, paths, &MeshPath::points, "points");
  std::size_t count = 0;
  for (const MeshPath& path : paths) {
    count += path.points.size();
  }
  auto rest = call.room(links, count, "links");
  std::ranges::fill(rest, CAIRNWAY_NO_ID);
  for (std::size_t index = 0; !rest.empty(); ++index) {
    for (const LinkStep& step : paths[index].links) {
      rest[step.point] = step.link;
    }
    rest = rest.subspan(paths[index].points.size());
  }
}

void write_mesh_path(Call& call, const MeshPath& found, cairnway_path* path,
                     cairnway_positions* points, cairnway_ids* links) {
  put(path, mesh_summary(found));
  write_mesh_routes(call, {&found, 1}, points, links);
  call.end(found.status, found.message);
}

/// Answers a question whose answer is a point of the mesh.
cairnway_status ask_place(const cairnway_map* map, const cairnway_mesh_options* options,
                          cairnway_place* place,
                          FunctionRef<MeshPlace(const MeshMap&, const MeshAgent&)> question) {
  clear(place);
  return on_mesh(map, [&](Call& call, MeshMap& mesh) {
    const MeshAgent agent = read_mesh_agent(call, or_default(options));
    if (call.ok()) {
      const MeshPlace found = question(mesh, agent);
      put(place, {to_c(found.position), found.distance});
      call.end(found.status, found.message);
    }
  });
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_mesh_options cairnway_default_mesh_options() {
  const MeshPathOptions options;
  return {.radius = options.agent.radius,
          .snap = options.agent.snap.value_or(by_default),
          .budget = options.budget,
          .method = to_c(options.method),
          .closest = options.closest ? 1 : 0};
}

cairnway_status cairnway_mesh_find_path(const cairnway_map* map, cairnway_position start,
                                        cairnway_position goal,
                                        const cairnway_mesh_options* options, cairnway_path* path,
                                        cairnway_positions* points, cairnway_ids* links) {
  clear(path, points, links);
  return on_mesh(map, [&](Call& call, MeshMap& mesh) {
    const cairnway_mesh_options given = or_default(options);
    if (given.search != nullptr) {
      with_scratch(given.search->mesh, [&](MeshScratch& kept) {
        read_mesh_options(call, given, kept.options);
        if (call.ok()) {
          mesh.find_path(from_c(start), from_c(goal), kept.options, kept.search, kept.path);
          write_mesh_path(call, kept.path, path, points, links);
        }
      });
    } else if (const MeshPathOptions how = read_mesh_options(call, given); call.ok()) {
      write_mesh_path(call, mesh.find_path(from_c(start), from_c(goal), how), path, points, links);
    }
  });
}

cairnway_status cairnway_mesh_find_path_to_nearest(const cairnway_map* map, cairnway_position start,
                                                   const cairnway_position* goals,
                                                   std::size_t goal_count,
                                                   const cairnway_mesh_options* options,
                                                   cairnway_path* path, cairnway_positions* points,
                                                   cairnway_ids* links) {
  clear(path, points, links);
  return on_mesh(map, [&](Call& call, MeshMap& mesh) {
    const MeshPathOptions how = read_mesh_options(call, or_default(options));
    const auto all = call.copy<Position>(goals, goal_count, "goals");
    if (call.ok()) {
      const MeshPath found = mesh.find_path_to_nearest(from_c(start), all, how);
      write_mesh_path(call, found, path, points, links);
    }
  });
}

cairnway_status cairnway_mesh_find_paths(const cairnway_map* map, const cairnway_position* starts,
                                         const cairnway_position* goals, std::size_t count,
                                         const cairnway_mesh_options* options,
                                         const cairnway_job* job, cairnway_paths* paths,
                                         cairnway_positions* points, cairnway_ids* links) {
  clear(paths, points, links);
  return on_mesh(map, [&](Call& call, MeshMap& mesh) {
    const MeshPathOptions how = read_mesh_options(call, or_default(options));
    const auto trips = read_trips<MeshTrip>(call, starts, goals, count);
    if (!call.ok()) {
      return;
    }
    const std::vector<MeshPath> found = mesh.find_paths(trips, how, job_of(job));
    write_each(call, paths, found, mesh_summary, "paths");
    write_mesh_routes(call, found, points, links);
    end_batch(call, found);
  });
}

cairnway_status cairnway_mesh_matrix(const cairnway_map* map, const cairnway_position* starts,
                                     std::size_t start_count, const cairnway_position* goals,
                                     std::size_t goal_count, const cairnway_mesh_options* options,
                                     const cairnway_job* job, cairnway_doubles* costs) {
  clear(costs);
  return on_mesh(map, [&](Call& call, MeshMap& mesh) {
    const MeshPathOptions how = read_mesh_options(call, or_default(options));
    write_matrix<Position>(call, mesh, starts, start_count, goals, goal_count, how, job, costs);
  });
}

cairnway_status cairnway_mesh_nearest(const cairnway_map* map, cairnway_position position,
                                      const cairnway_mesh_options* options, cairnway_place* place) {
  return ask_place(map, options, place, [&](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.nearest(from_c(position), agent);
  });
}

cairnway_status cairnway_mesh_height(const cairnway_map* map, cairnway_position position,
                                     const cairnway_mesh_options* options, cairnway_place* place) {
  return ask_place(map, options, place, [&](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.height(from_c(position), agent);
  });
}

cairnway_status cairnway_mesh_line(const cairnway_map* map, cairnway_position start,
                                   cairnway_position goal, const cairnway_mesh_options* options,
                                   cairnway_ray* ray) {
  clear(ray);
  return on_mesh(map, [&](Call& call, MeshMap& mesh) {
    const MeshAgent agent = read_mesh_agent(call, or_default(options));
    if (call.ok()) {
      const MeshLine found = mesh.line(from_c(start), from_c(goal), agent);
      put(ray, {found.cost, to_c(found.hit.value_or(Position())), to_c(found.normal),
                found.hit ? 1 : 0});
      call.end(found.status, found.message);
    }
  });
}

cairnway_status cairnway_mesh_slide(const cairnway_map* map, cairnway_position start,
                                    cairnway_position goal, const cairnway_mesh_options* options,
                                    cairnway_place* place) {
  return ask_place(map, options, place, [&](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.slide(from_c(start), from_c(goal), agent);
  });
}

cairnway_status cairnway_mesh_random_point(const cairnway_map* map, cairnway_position start,
                                           std::uint64_t seed, double range,
                                           const cairnway_mesh_options* options,
                                           cairnway_place* place) {
  return ask_place(map, options, place, [&](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.random_point(from_c(start), seed, range, agent);
  });
}
