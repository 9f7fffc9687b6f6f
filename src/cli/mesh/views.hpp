#pragma once

#include <string>

#include "cairnway/engine/mesh_map.hpp"
#include "cli/command.hpp"
#include "cli/invocation.hpp"

namespace cairnway::cli {

/// Adds `bake`, the commands about one point, and the views of meshes.
void add_mesh_commands(Program& program);
Command bake_command();

Result<Status> show_mesh_path(Invocation& invocation);
Result<Status> show_mesh_comparison(Invocation& invocation);
Result<Status> show_mesh_line(Invocation& invocation);
Result<Status> show_mesh_matrix(Invocation& invocation);
/// For the requests that answer one point.
Result<Status> show_mesh_place(Invocation& invocation);
Result<Status> show_mesh_info(Invocation& invocation);

/// Prints what `info` says of the invocation's mesh.
void print_mesh_facts(Invocation& invocation);
/// Writes the mesh in the format of `--out`: a picture, OBJ, GeoJSON or Polyanya's.
Result<> export_mesh(Invocation& invocation);

/// A point as it is written on the command line.
std::string position_text(const Mesh& mesh, Position position);

}  // namespace cairnway::cli
