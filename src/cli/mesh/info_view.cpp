#include <fmt/core.h>

#include "cairnway/draw/mesh_figures.hpp"
#include "cairnway/io/mesh_files.hpp"
#include "cairnway/mesh/census.hpp"
#include "cli/format.hpp"
#include "cli/mesh/views.hpp"
#include "cli/path_report.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t most_areas_printed = 12;

std::string_view coordinates_text(MeshCoordinates coordinates) {
  switch (coordinates) {
    case MeshCoordinates::cells:
      return "X,Y in cells";
    case MeshCoordinates::geographic:
      return "LONGITUDE,LATITUDE; lengths in metres";
    case MeshCoordinates::level:
      return "X,Y,Z with Y up";
    default:
      return "X,Y in the file's own units";
  }
}

std::string areas_text(std::span<const Area> areas) {
  std::string text;
  for (const Area& area : areas.first(std::min(areas.size(), most_areas_printed))) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ", ", area.name, cost_text(area.cost));
  }
  return areas.size() > most_areas_printed ? text + ", ..." : text;
}

}  // namespace

void print_mesh_facts(Invocation& invocation) {
  const MeshMap& map = invocation.file().mesh();
  const Mesh& mesh = map.mesh();
  const MeshCensus census = census_of(mesh);
  invocation.print_fact("kind", "mesh");
  invocation.print_fact("polygons", count_text(mesh.walkable_count()));
  invocation.print_fact("parts", count_text(map.part_count()));
  invocation.print_fact("points", coordinates_text(mesh.frame().coordinates()));
  if (mesh.walkable_count() > 0) {
    invocation.print_fact(
        "bounds", position_text(mesh, census.low) + " to " + position_text(mesh, census.high));
  }
  invocation.print_fact("area", cost_text(census.area));
  invocation.print_fact("terrain", areas_text(mesh.areas()));
  if (mesh.frame().is_level()) {
    const BakedAgent& agent = mesh.agent();
    invocation.print_fact(
        "agent", fmt::format("height {:g}, radius {:g}, step {:g}; voxels of {:g}", agent.height,
                             agent.radius, agent.step, agent.voxel_size));
  }
  if (!mesh.links().empty()) {
    invocation.print_fact("links", count_text(mesh.links().size()));
  }
  if (!mesh.obstacles().empty()) {
    invocation.print_fact("obstacles", count_text(mesh.obstacles().size()));
  }
  if (map.index_bytes() > 0) {
    invocation.print_fact("index", bytes_text(map.index_bytes()));
  }
  invocation.print_notes();
}

Result<> export_mesh(Invocation& invocation) {
  const Mesh& mesh = invocation.file().mesh().mesh();
  const std::string& extension = invocation.out_extension();
  if (invocation.wants_picture()) {
    return save_figure(invocation, mesh_figure(mesh), "",
                       count_text(mesh.walkable_count(), "polygon"));
  }
  if (extension == ".mesh") {
    const auto text = polyanya_text(mesh);
    CAIRNWAY_TRY(text);
    return invocation.save(*text);
  }
  if (extension == ".obj" || extension == ".geojson") {
    return invocation.save(extension == ".obj" ? obj_text(mesh) : geojson_text(mesh));
  }
  return {};
}

Result<Status> show_mesh_info(Invocation& invocation) {
  print_mesh_facts(invocation);
  CAIRNWAY_TRY(export_mesh(invocation));
  return Status::ok;
}

}  // namespace cairnway::cli
