#include <array>

#include "cairnway/io/cairn.hpp"
#include "cairnway/io/mesh_files.hpp"
#include "cli/mesh/views.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/open_map.hpp"

namespace cairnway::cli {
namespace {

/// Replaces the invocation's map by its mesh, unless it is one.
Result<> make_mesh(Invocation& invocation) {
  const MapKind kind = invocation.file().kind();
  if (kind == MapKind::graph) {
    return Error{"a graph has no ground to make a mesh of: give a grid, polygons or a 3D level"};
  }
  if (kind == MapKind::mesh) {
    for (const Field& field : movement_fields()) {
      if (invocation.options().has(field.name)) {
        return Error{quote(field.name) +
                     " applies only when a grid is baked: on a mesh, give "
                     "'radius' and 'terrain' to each query"};
      }
    }
    return {};
  }
  const auto request = read_grid_request(invocation.file(), invocation.options());
  CAIRNWAY_TRY(request);
  auto baked = bake_grid_file(invocation.file(), request->movement);
  CAIRNWAY_TRY(baked);
  invocation.file() = *std::move(baked);
  return {};
}

Result<Status> run_bake(Invocation& invocation) {
  constexpr auto extensions = std::to_array<std::string_view>(
      {".cairn", ".png", ".svg", ".obj", ".geojson", ".mesh", ".json"});
  CAIRNWAY_TRY(invocation.check_out(extensions));
  CAIRNWAY_TRY(make_mesh(invocation));
  print_mesh_facts(invocation);
  if (invocation.out_extension() == ".cairn") {
    CAIRNWAY_TRY(save_cairn(invocation.file(), invocation.out()));
    invocation.print_fact("wrote", invocation.out().string());
  } else if (invocation.out().empty()) {
    invocation.print_fact("not saved", "add --out FILE.cairn to keep the mesh");
  }
  CAIRNWAY_TRY(export_mesh(invocation));

  JsonWriter request;
  JsonWriter answer;
  request.begin_object()
      .field("type", "info")
      .field("map", invocation.open_map().name)
      .end_object();
  const Status status = invocation.session().answer(request.text(), answer);
  CAIRNWAY_TRY(invocation.give_json(answer.text()));
  return status;
}

}  // namespace

Command bake_command() {
  return {.name = "bake",
          .summary = "Build a navigation mesh from a 3D level, polygons or a grid",
          .examples =
              "cairnway bake level.obj --agent-height 1.8 --agent-radius 0.4 --out level.cairn\n"
              "cairnway bake lakes.geojson --out lakes.png\n"
              "cairnway bake arena.map --terrain T=wall --out arena.cairn",
          .arguments = {{{"map", Syntax::text, "LEVEL",
                          "OBJ, GeoJSON, WKT, Polyanya's .mesh or any grid"}}},
          .options = movement_fields(),
          .out = "Write the mesh (.cairn, .obj, .geojson, .mesh) or draw it (.png, .svg)",
          .run = run_bake};
}

}  // namespace cairnway::cli
