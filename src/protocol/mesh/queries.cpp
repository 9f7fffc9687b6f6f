#include "cairnway/engine/mesh_matrix.hpp"
#include "protocol/cost_summary.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/mesh/options.hpp"

namespace cairnway {
namespace {

constexpr Field seed{"seed", Syntax::number, "N", "The same seed gives the same point"};
constexpr Field range{"range", Syntax::number, "LENGTH",
                      "The farthest from the start, in a straight line"};

/// Refuses bad input, and says why an answer is not `ok` if the engine does.
template <class Answer>
Result<> begin_answer(const Answer& answer, JsonWriter& out) {
  CAIRNWAY_TRY(check_answered(answer));
  if (!answer.message.empty()) {
    out.field("message", answer.message);
  }
  return {};
}

void write_route(const Mesh& mesh, const MeshPath& path, JsonWriter& out) {
  out.field("cost", path.cost).key("path").begin_list();
  for (const Position point : path.points) {
    write_position(mesh, point, out);
  }
  out.end_list();
  if (path.links.empty()) {
    return;
  }
  out.key("links").begin_list();
  for (const LinkStep step : path.links) {
    out.begin_object().field("point", step.point).field("link", step.link);
    out.field("kind", mesh.areas()[mesh.links()[step.link].area].name).end_object();
  }
  out.end_list();
}

Result<Status> answer_path(Call& call) {
  const auto request = read_mesh_path_request(call.map.file, call.request);
  CAIRNWAY_TRY(request);
  const MeshMap& map = call.map.file.mesh();
  const MeshPath path = call.timed([&] { return request->find(map, call.job); });
  CAIRNWAY_TRY(begin_answer(path, call.answer));
  if (!path.points.empty()) {
    write_route(map.mesh(), path, call.answer);
  }
  call.answer.field("method", name_of(path.method)).field("optimal", path.optimal);
  call.answer.field("expanded", path.expanded);
  return path.status;
}

Result<Status> answer_matrix(Call& call) {
  const auto request = read_mesh_matrix_request(call.map.file, call.request);
  CAIRNWAY_TRY(request);
  bool summarise = false;
  CAIRNWAY_TRY(call.request.read("summary", summarise));
  const auto costs = call.timed([&] {
    return cost_matrix(call.map.file.mesh(), request->starts, request->goals, request->options,
                       call.job);
  });
  CAIRNWAY_TRY(costs);
  write_cost_matrix(*costs, request->starts.size(), summarise, call.answer);
  return Status::ok;
}

/// What the requests about one or two points have.
struct PointRequest {
  Position first;
  Position second;
  MeshAgent agent;
};

Result<PointRequest> read_points(const Call& call, std::string_view first,
                                 std::string_view second = {}) {
  const auto one = require_position(call.map.file, call.request, first);
  CAIRNWAY_TRY(one);
  const auto other = second.empty() ? one : require_position(call.map.file, call.request, second);
  CAIRNWAY_TRY(other);
  auto agent = read_agent(call.request);
  CAIRNWAY_TRY(agent);
  return PointRequest{*one, *other, *std::move(agent)};
}

Result<Status> answer_line(Call& call) {
  const auto request = read_points(call, "start", "goal");
  CAIRNWAY_TRY(request);
  const MeshMap& map = call.map.file.mesh();
  const MeshLine line =
      call.timed([&] { return map.line(request->first, request->second, request->agent); });
  CAIRNWAY_TRY(begin_answer(line, call.answer));
  if (line) {
    call.answer.field("cost", line.cost);
  } else if (line.hit) {
    write_position(map.mesh(), *line.hit, call.answer.key("hit"));
    write_position(map.mesh(), line.normal, call.answer.key("normal"));
  }
  return line.status;
}

Result<Status> give_place(Call& call, FunctionRef<MeshPlace(const MeshMap&)> find) {
  const MeshMap& map = call.map.file.mesh();
  const MeshPlace place = call.timed([&] { return find(map); });
  CAIRNWAY_TRY(begin_answer(place, call.answer));
  if (place) {
    const Mesh& mesh = map.mesh();
    write_position(mesh, place.position, call.answer.key("point"));
    call.answer.field("distance", place.distance);
    call.answer.field("terrain", mesh.areas()[mesh.polygons()[place.point.polygon].area].name);
    if (mesh.frame().is_level()) {
      call.answer.field("height", place.position.y);
    }
  }
  return place.status;
}

Result<Status> answer_nearest(Call& call) {
  const auto request = read_points(call, "point");
  CAIRNWAY_TRY(request);
  return give_place(call, [&](const MeshMap& map) {
    return map.nearest(request->first, request->agent, call.job);
  });
}

Result<Status> answer_height(Call& call) {
  const auto request = read_points(call, "point");
  CAIRNWAY_TRY(request);
  return give_place(call,
                    [&](const MeshMap& map) { return map.height(request->first, request->agent); });
}

Result<Status> answer_slide(Call& call) {
  const auto request = read_points(call, "start", "goal");
  CAIRNWAY_TRY(request);
  return give_place(call, [&](const MeshMap& map) {
    return map.slide(request->first, request->second, request->agent);
  });
}

Result<Status> answer_random_point(Call& call) {
  const auto request = read_points(call, "start");
  CAIRNWAY_TRY(request);
  std::uint64_t chosen_seed = 0;
  double farthest = endless;
  CAIRNWAY_TRY(call.request.require("seed"));
  CAIRNWAY_TRY(call.request.read("seed", chosen_seed));
  CAIRNWAY_TRY(call.request.read("range", farthest));
  return give_place(call, [&](const MeshMap& map) {
    return map.random_point(request->first, chosen_seed, farthest, request->agent, call.job);
  });
}

}  // namespace

void add_mesh_queries(Registry& registry) {
  const auto add = [&](std::string_view type, Result<Status> (*answer)(Call&),
                       std::vector<Field> fields) {
    registry.handlers.push_back(
        {type, MapKind::mesh, answer, joined({std::move(fields), agent_fields()})});
  };
  add("path", answer_path,
      {field::start, field::goal, field::goals, field::method, field::closest, field::budget});
  add("matrix", answer_matrix, {field::starts, field::goals, field::method, field::summary});
  add("line", answer_line, {field::start, field::goal});
  add("nearest", answer_nearest, {field::point});
  add("slide", answer_slide, {field::start, field::goal});
  add("random-point", answer_random_point, {field::start, seed, range});
  registry.handlers.push_back(
      {"height", MapKind::mesh, answer_height, {field::point, field::terrain}});
}

}  // namespace cairnway
