#pragma once

#include <string_view>
#include <vector>

#include "cairnway/engine/mesh_map.hpp"
#include "protocol/handler.hpp"

namespace cairnway {

namespace field {

inline constexpr Field snap{"snap", Syntax::number, "LENGTH",
                            "On a mesh: how far a point may be moved to where it can stand"};
inline constexpr Field point{"point", Syntax::place, "POINT", "X,Y, or X,Y,Z on a 3D level"};

}  // namespace field

/// Adds the handlers of meshes, and the inline reader of `polygons`.
void add_mesh_requests(Registry& registry);
void add_mesh_queries(Registry& registry);

/// A point in the mesh's own coordinates, or the name of one of the file's places.
Result<Position> read_position(const MapFile& file, Json place, std::string_view what);
Result<std::vector<Position>> read_positions(const MapFile& file, Json places,
                                             std::string_view what);
/// The point in a field that must be there.
Result<Position> require_position(const MapFile& file, const Request& request,
                                  std::string_view name);
void write_position(const Mesh& mesh, Position position, JsonWriter& out);

/// The fields that `read_agent` reads.
std::vector<Field> agent_fields();
Result<MeshAgent> read_agent(const Request& request);

/// The agent, and `method`, `closest` and `budget`.
Result<MeshPathOptions> read_mesh_path_options(const Request& request);

/// A `path` request on a mesh.
struct MeshPathRequest {
  Position start;
  std::vector<Position> goals;
  MeshPathOptions options;

  MeshPath find(const MeshMap& map, const Job& job = {}) const {
    return goals.size() == 1 ? map.find_path(start, goals.front(), options, job)
                             : map.find_path_to_nearest(start, goals, options, job);
  }
};

Result<MeshPathRequest> read_mesh_path_request(const MapFile& file, const Request& request);

/// A `matrix` request on a mesh.
struct MeshMatrixRequest {
  std::vector<Position> starts;
  std::vector<Position> goals;
  MeshPathOptions options;
};

Result<MeshMatrixRequest> read_mesh_matrix_request(const MapFile& file, const Request& request);

}  // namespace cairnway
