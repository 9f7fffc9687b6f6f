#include "server/maps/size_checks.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway::server {
namespace {

/// The number of cells, nodes or polygons.
std::uint64_t place_count(const MapFile& file) {
  if (file.kind() == MapKind::grid) {
    const Grid& grid = file.grid().grid();
    return static_cast<std::uint64_t>(grid.width()) * grid.height();
  }
  return file.kind() == MapKind::graph ? file.graph().graph().node_count()
                                       : file.mesh().mesh().walkable_count();
}

}  // namespace

std::uint64_t size_of(const MapFile& file) {
  const bool is_graph = file.kind() == MapKind::graph;
  return std::max<std::uint64_t>(place_count(file),
                                 is_graph ? file.graph().graph().edge_count() : 0);
}

Result<> check_matrix_size(const Request& request, const MapFile& file, const Limits& limits,
                           Caller& caller) {
  const auto count = [&](std::string_view name) -> std::uint64_t {
    return request.has(name) ? request[name].size() : place_count(file);
  };
  const bool keeps_routes =
      request["predecessors"].boolean() == true || request["paths"].boolean() == true;
  const std::uint64_t rows = count("starts");
  const std::uint64_t columns = std::max(count("goals"), keeps_routes ? place_count(file) : 0);
  if (rows * columns > limits.max_matrix_entries) {
    const std::string what =
        "a matrix of " + std::to_string(rows) + " by " + std::to_string(columns) + " entries";
    return caller.refuse(HttpCode::too_large,
                         past_limit(what, limits.max_matrix_entries, "--max-matrix-entries"));
  }
  return {};
}

Result<> check_place_count(const Handler& handler, const Request& request, const Limits& limits,
                           Caller& caller) {
  const std::string_view list = handler.type == "check-path" ? "points" : "goals";
  const bool has_other_bounds = handler.type == "matrix" || handler.type == "flow-field";
  if (!has_other_bounds && request[list].size() > limits.max_places) {
    return caller.refuse(HttpCode::too_large, past_limit("the number of " + quote(list),
                                                         limits.max_places, "--max-places"));
  }
  return {};
}

Result<> check_blocked_area(const Request& request, const MapFile& file, const Limits& limits,
                            Caller& caller) {
  constexpr std::uint64_t most_map_areas = 64;
  if (file.kind() != MapKind::grid || !request.has("blocked")) {
    return {};
  }
  const auto unit = read_movement(file, request);
  CAIRNWAY_TRY(unit);
  const double side = std::max<double>(unit->size, 2 * unit->radius + 1);
  const double area = std::min(side * side, static_cast<double>(place_count(file)));
  const std::uint64_t most = most_map_areas * limits.max_map_size;
  if (area * static_cast<double>(request["blocked"].size()) > static_cast<double>(most)) {
    return caller.refuse(HttpCode::too_large,
                         past_limit("the number of 'blocked' cells times the unit's area", most,
                                    std::to_string(most_map_areas) + " times --max-map-size"));
  }
  return {};
}

Result<Status> within_answer_limit(JsonWriter& answer, const Limits& limits, Caller& caller,
                                   FunctionRef<Result<Status>()> write) {
  const auto lift = [](JsonWriter* limited) { limited->set_limit(); };
  const std::unique_ptr<JsonWriter, decltype(lift)> lifted_afterwards(&answer, lift);
  answer.set_limit(limits.max_answer_bytes);
  const auto too_long = [&] {
    return caller.refuse(
        HttpCode::too_large,
        past_limit("the size of the answer", limits.max_answer_bytes, "--max-answer-bytes"));
  };
  if (answer.position() > limits.max_answer_bytes) {
    return too_long();
  }
  try {
    const Result<Status> status = write();
    return status && answer.position() > limits.max_answer_bytes ? too_long() : status;
  } catch (const std::length_error&) {
    return too_long();
  }
}

Result<> check_map_size(const MapFile& file, const Limits& limits, Caller& caller) {
  if (const std::uint64_t size = size_of(file); size > limits.max_map_size) {
    const std::string what = "the map's size, " + std::to_string(size) + ",";
    return caller.refuse(HttpCode::too_large,
                         past_limit(what, limits.max_map_size, "--max-map-size"));
  }
  return {};
}

}  // namespace cairnway::server
