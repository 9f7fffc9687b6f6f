// Pictures of maps and answers. `marks` holds the format, the titles and what to draw on the map.
#include "cairnway/draw/graph_picture.hpp"
#include "cairnway/draw/grid_figures.hpp"
#include "cairnway/draw/mesh_figures.hpp"
#include "python/arrays.hpp"
#include "python/grid_fields.hpp"
#include "python/nodes.hpp"
#include "python/options.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

nb::object render(const Map& map, Options& marks, FunctionRef<Figure(const MapFile&)> draw) {
  std::string format;
  std::string title;
  marks.read("format", format);
  marks.read("title", title);
  marks.finish();
  Figure figure = map.read(draw);
  figure.title = std::move(title);
  return bytes_object(checked(without_gil([&] {
    const Canvas canvas = compose(std::move(figure));
    return format == "svg" ? canvas.svg() : canvas.png();
  })));
}

nb::object draw_grid(const Map& map, const nb::dict& given_marks) {
  const Movement movement;
  Options marks(given_marks);
  std::vector<MapLabel> labels;
  for (const NamedPlace& place : map.facts().places) {
    labels.push_back({place.name, place.point});
  }
  return render(map, marks, [&](const MapFile& file) {
    return map_figure({file.grid().grid(), movement, {}}, labels);
  });
}

nb::object draw_grid_path(const Map& map, const nb::dict& keywords, const nb::dict& given_marks) {
  Options given(keywords);
  const Movement movement = read_movement(map, given);
  const std::vector<Cell> blocked = read_blocked(map, given);
  Options marks(given_marks);
  const Cell start = grid_cell(map, marks.take("start"), "start");
  const std::vector<Cell> goals = grid_cells(map, marks.take("goals"), "goals");
  GridPath path{.expanded_cells = grid_cells(map, marks.take("expanded_cells"), "cells")};
  marks.read("status", path.status);
  if (const nb::handle points = marks.take("points"); points.is_valid()) {
    path.points = grid_points(map, points, "points");
  } else {
    path.cells = grid_cells(map, marks.take("cells"), "cells");
  }
  return render(map, marks, [&](const MapFile& file) {
    if (!std::ranges::all_of(path.cells,
                             [&](Cell at) { return file.grid().grid().contains(at); })) {
      refuse({"the path leaves the map", Status::out_of_bounds});
    }
    return path_figure({file.grid().grid(), movement, blocked}, start, goals, path);
  });
}

nb::object draw_field(const Field& field, const nb::dict& given_marks) {
  Options marks(given_marks);
  return render(field.map, marks, [&field](const MapFile& file) {
    const GridScene scene{file.grid().grid(), field.options.movement, field.options.blocked};
    return field_figure(scene, field.sources, field.costs,
                        field.flows ? FieldKind::towards_goals : FieldKind::away_from_starts,
                        field.map.units().cost_out(1));
  });
}

/// Colours each node by its cost, and returns the key.
HeatScale shade_nodes(std::span<const double> costs, GraphOverlay& overlay) {
  double least = wall;
  double most = -wall;
  for (const double cost : costs) {
    least = std::isfinite(cost) ? std::min(least, cost) : least;
    most = std::isfinite(cost) ? std::max(most, cost) : most;
  }
  for (const double cost : costs) {
    const double share = least < most ? (cost - least) / (most - least) : 0;
    overlay.heat.push_back(std::isfinite(cost) ? share : NAN);
  }
  return {"cost", number_text(least), number_text(most)};
}

nb::object draw_on_graph(const Map& map, const nb::dict& given_marks) {
  Options marks(given_marks);
  Figure figure;
  GraphOverlay overlay{.starts = nodes_of(map, marks.take("starts")),
                       .goals = nodes_of(map, marks.take("goals"))};
  for (const nb::handle route : marks.take("routes")) {
    figure.legend.push_back({read<std::string>(route[3], "a label"),
                             route_colour(overlay.routes.size()), LegendEntry::Mark::line});
    overlay.routes.push_back(route_of(map, route));
  }
  if (const nb::handle costs = marks.take("costs"); costs.is_valid()) {
    figure.scale = shade_nodes(items_of<double>(costs), overlay);
    overlay.heat.resize(map.facts().graph().graph().node_count(), NAN);
  }
  return render(map, marks, [&](const MapFile& file) {
    const Graph& graph = file.graph().graph();
    overlay.shape_of = [&file](EdgeId edge) { return file.shapes.of(edge); };
    figure.panels.push_back({draw_graph(graph, checked(place_nodes(graph)), overlay)});
    return std::move(figure);
  });
}

nb::object draw_mesh(const Map& map, const nb::dict& given_marks) {
  Options marks(given_marks);
  const std::vector<Position> starts = mesh_positions(map, marks.take("starts"), "starts");
  const std::vector<Position> goals = mesh_positions(map, marks.take("goals"), "goals");
  MeshPath path{.points = mesh_positions(map, marks.take("points"), "points")};
  for (const nb::handle step : marks.take("links")) {
    path.links.push_back({read<std::uint64_t>(step[0], "a point")});
  }
  std::erase_if(path.links, [&](LinkStep step) { return step.point + 1 >= path.points.size(); });
  MeshMarks shown{starts, goals, starts.empty() ? nullptr : &path};
  marks.read("status", path.status);
  marks.read("radius", shown.radius);
  return render(map, marks,
                [&](const MapFile& file) { return mesh_figure(file.mesh().mesh(), shown); });
}

}  // namespace

void bind_pictures(nb::module_& module) {
  module.def("draw_grid", draw_grid);
  module.def("draw_grid_path", draw_grid_path);
  module.def("draw_field", draw_field);
  module.def("draw_graph", draw_on_graph);
  module.def("draw_mesh", draw_mesh);
}

}  // namespace cairnway::python
