#include "protocol/mesh/options.hpp"

#include "protocol/grid/options.hpp"

namespace cairnway {
namespace {

Result<Position> named_position(const MapFile& file, std::string_view name) {
  std::vector<std::string_view> names;
  std::vector<Point> found;
  for (const NamedPlace& place : file.places) {
    names.emplace_back(place.name);
    if (place.name == name) {
      found.push_back(place.point);
    }
  }
  if (found.size() > 1) {
    return Error{std::to_string(found.size()) + " places are called " + quote(name)};
  }
  if (found.empty()) {
    return Error{unknown_name_message("place", name, names)};
  }
  return Position{found.front().x, found.front().y};
}

}  // namespace

Result<Position> read_position(const MapFile& file, Json place, std::string_view what) {
  const bool is_level = file.mesh().mesh().frame().is_level();
  if (place.is_text() && !file.places.empty() && !is_level) {
    return named_position(file, *place.text());
  }
  const auto x = place.at(0).number();
  const auto y = place.at(1).number();
  const auto z = is_level ? place.at(2).number() : 0.0;
  if (!x || !y || !z || place.size() != (is_level ? 3 : 2)) {
    return place.mismatch(what, is_level ? "a point [x, y, z], with y up" : "a point [x, y]");
  }
  return Position{*x, *y, *z};
}

Result<std::vector<Position>> read_positions(const MapFile& file, Json places,
                                             std::string_view what) {
  if (!places.is_list()) {
    return places.mismatch(quote(what), "a list of points");
  }
  const std::string one = "a point of " + quote(what);
  std::vector<Position> positions;
  for (const Json place : places.items()) {
    const auto position = read_position(file, place, one);
    CAIRNWAY_TRY(position);
    positions.push_back(*position);
  }
  return positions;
}

Result<Position> require_position(const MapFile& file, const Request& request,
                                  std::string_view name) {
  CAIRNWAY_TRY(request.require(name));
  return read_position(file, request[name], name);
}

void write_position(const Mesh& mesh, Position position, JsonWriter& out) {
  out.begin_list().value(position.x).value(position.y);
  if (mesh.frame().is_level()) {
    out.value(position.z);
  }
  out.end_list();
}

std::vector<Field> agent_fields() {
  return {field::unit_radius, field::terrain, field::snap};
}

Result<MeshAgent> read_agent(const Request& request) {
  MeshAgent agent;
  CAIRNWAY_TRY(request.read("radius", agent.radius));
  CAIRNWAY_TRY(request.read("snap", agent.snap));
  CAIRNWAY_TRY(read_terrain(request["terrain"], agent.terrain));
  return agent;
}

Result<MeshPathOptions> read_mesh_path_options(const Request& request) {
  auto agent = read_agent(request);
  CAIRNWAY_TRY(agent);
  MeshPathOptions options{.agent = *std::move(agent)};
  CAIRNWAY_TRY(request.read("method", options.method));
  CAIRNWAY_TRY(request.read("closest", options.closest));
  CAIRNWAY_TRY(request.read("budget", options.budget));
  return options;
}

Result<MeshPathRequest> read_mesh_path_request(const MapFile& file, const Request& request) {
  const auto start = require_position(file, request, "start");
  CAIRNWAY_TRY(start);
  CAIRNWAY_TRY(request.require_one_of("goal", "goals"));
  auto options = read_mesh_path_options(request);
  CAIRNWAY_TRY(options);
  if (request.has("goals")) {
    auto goals = read_positions(file, request["goals"], "goals");
    CAIRNWAY_TRY(goals);
    return MeshPathRequest{*start, *std::move(goals), *std::move(options)};
  }
  const auto goal = read_position(file, request["goal"], "goal");
  CAIRNWAY_TRY(goal);
  return MeshPathRequest{*start, {*goal}, *std::move(options)};
}

Result<MeshMatrixRequest> read_mesh_matrix_request(const MapFile& file, const Request& request) {
  CAIRNWAY_TRY(request.require("starts"));
  auto starts = read_positions(file, request["starts"], "starts");
  CAIRNWAY_TRY(starts);
  auto goals = request.has("goals") ? read_positions(file, request["goals"], "goals") : starts;
  CAIRNWAY_TRY(goals);
  auto options = read_mesh_path_options(request);
  CAIRNWAY_TRY(options);
  return MeshMatrixRequest{*std::move(starts), *std::move(goals), *std::move(options)};
}

}  // namespace cairnway
