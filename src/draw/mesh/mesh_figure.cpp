#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cairnway/draw/mesh_figures.hpp"
#include "cairnway/mesh/census.hpp"
#include "cairnway/mesh/local.hpp"

namespace cairnway {
namespace {

constexpr Colour covered = rgb(0x8c6d4f);
constexpr std::size_t most_areas_in_legend = 8;
/// A 3D level is drawn in this many bands of height, from the lowest up.
constexpr int height_bands = 24;

using Runs = std::vector<std::vector<Point>>;

/// The part of the plane to show.
Box extent_of(const Mesh& mesh, const MeshMarks& marks) {
  if (mesh.frame().coordinates() != MeshCoordinates::geographic || marks.starts.empty()) {
    return mesh.bounds().empty() ? Box{{0, 0}, {1, 1}} : mesh.bounds();
  }
  std::vector<PolygonId> touched;
  for (const auto ends : {marks.starts, marks.goals}) {
    for (const Position end : ends) {
      const auto point =
          nearest_point(mesh, mesh.frame().to_plane(end), endless, [](PolygonId) { return true; });
      touched.push_back(point ? point->polygon : 0);
    }
  }
  Box box;
  for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
    if (std::ranges::any_of(touched,
                            [&](PolygonId end) { return mesh.may_connect(polygon, end); })) {
      box.include(mesh.box_of_polygon(polygon));
    }
  }
  return box.empty() ? Box{{0, 0}, {1, 1}} : box;
}

class MeshPainter {
 public:
  MeshPainter(const Mesh& mesh, const MeshMarks& marks, double longest_side)
      : mesh_(mesh),
        marks_(marks),
        extent_(extent_of(mesh, marks)),
        view_(extent_.low, extent_.high, longest_side, 14,
              mesh.frame().coordinates() == MeshCoordinates::planar ||
                  mesh.frame().coordinates() == MeshCoordinates::geographic),
        canvas_(view_.canvas(colours::obstacle)),
        census_(census_of(mesh)) {}

  Figure paint() && {
    paint_polygons();
    paint_links();
    if (marks_.path != nullptr) {
      paint_path(*marks_.path);
    }
    for (const Position start : marks_.starts) {
      draw_start(canvas_, pixel_of(start));
    }
    for (const Position goal : marks_.goals) {
      draw_goal(canvas_, pixel_of(goal));
    }
    if (!marks_.starts.empty()) {
      figure_.legend.push_back({"start", colours::start, LegendEntry::Mark::start});
      figure_.legend.push_back({"goal", colours::goal, LegendEntry::Mark::goal});
    }
    figure_.panels.push_back({std::move(canvas_)});
    return std::move(figure_);
  }

 private:
  /// Polygons that are drawn together, with the lines between and around them.
  struct Layer {
    Runs rings;
    Runs seams;
    Runs walls;
  };

  Point pixel_of(Position position) const {
    return view_(extent_.grown(14 / view_.scale()).clamp(mesh_.frame().to_plane(position).at));
  }

  /// The area on a flat mesh and the band of height on a level; -1 under an obstacle.
  int layer_of(PolygonId polygon) const {
    if (!mesh_.polygons()[polygon].walkable) {
      return -1;
    }
    if (!mesh_.frame().is_level()) {
      return static_cast<int>(mesh_.polygons()[polygon].area);
    }
    const Point middle = mesh_.nearest_in(polygon, mesh_.box_of_polygon(polygon).centre());
    const double span = std::max(census_.high.y - census_.low.y, mesh_.agent().height);
    const double fraction = (mesh_.height_at({middle, polygon}) - census_.low.y) / span;
    return static_cast<int>(std::clamp(fraction, 0.0, 1.0) * height_bands);
  }

  Colour colour_of(int layer) {
    if (layer >= 0 && mesh_.frame().is_level()) {
      return heat(static_cast<double>(layer) / height_bands);
    }
    const Area* area = layer < 0 ? nullptr : &mesh_.areas()[layer];
    const Colour colour = area == nullptr ? covered
                          : layer == 0    ? colours::ground
                                          : mix(colours::ground, category_colour(layer - 1), 0.5);
    if (figure_.legend.size() < most_areas_in_legend) {
      const std::string label =
          area == nullptr ? "obstacle" : fmt::format("{} x{:g}", area->name, area->cost);
      figure_.legend.push_back({label, colour});
    }
    return colour;
  }

  void paint_polygons() {
    std::map<int, Layer> layers;
    for (PolygonId polygon = 0; polygon < mesh_.polygons().size(); ++polygon) {
      const MeshPolygon& record = mesh_.polygons()[polygon];
      if (record.count == 0 || !extent_.overlaps(mesh_.box_of_polygon(polygon))) {
        continue;
      }
      Layer& layer = layers[layer_of(polygon)];
      layer.rings.emplace_back();
      for (EdgeId index = record.first; index < record.end(); ++index) {
        const MeshEdge& edge = mesh_.edges()[index];
        layer.rings.back().push_back(view_(edge.from));
        if (record.walkable && (edge.across == Across::shut || edge.neighbour < polygon)) {
          (edge.across == Across::shut ? layer.walls : layer.seams)
              .push_back({view_(edge.from), view_(mesh_.edges()[record.after(index)].from)});
        }
      }
    }
    const double line_width = mesh_.walkable_count() > 5000 ? 0.3 : 0.7;
    for (auto& [number, layer] : layers) {
      canvas_.polygons(std::move(layer.rings), {.fill = colour_of(number)});
      canvas_.lines(std::move(layer.seams),
                    {.stroke = colours::ink.with_opacity(0.22), .width = line_width});
      if (mesh_.frame().is_level()) {
        canvas_.lines(std::move(layer.walls), {.stroke = colours::ink, .width = 1.2});
      }
    }
    if (mesh_.frame().is_level() && mesh_.walkable_count() > 0) {
      const double top = std::max(census_.high.y, census_.low.y + mesh_.agent().height);
      figure_.scale = {"height", fmt::format("{:.3g}", census_.low.y), fmt::format("{:.3g}", top)};
    }
  }

  void paint_links() {
    for (const OffMeshLink& link : mesh_.links()) {
      const Style style{.stroke = colours::link, .width = 2};
      canvas_.arrow(view_(link.from.at), view_(link.to.at), 10, style);
      if (link.two_way) {
        canvas_.arrow(view_(link.to.at), view_(link.from.at), 10, style);
      }
    }
    if (!mesh_.links().empty()) {
      figure_.legend.push_back({"link", colours::link, LegendEntry::Mark::line});
    }
  }

  void paint_walk(std::vector<Point> points) {
    if (marks_.radius > 0) {
      canvas_.line(points, {.stroke = colours::route.with_opacity(0.25),
                            .width = 2 * marks_.radius * view_.scale()});
    }
    draw_route(canvas_, std::move(points));
  }

  void paint_path(const MeshPath& path) {
    std::vector<Point> walk;
    auto link = path.links.begin();
    for (std::size_t index = 0; index < path.points.size(); ++index) {
      walk.push_back(pixel_of(path.points[index]));
      if (link != path.links.end() && link->point == index) {
        canvas_.line({walk.back(), pixel_of(path.points[index + 1])},
                     {.stroke = colours::route, .width = 3, .dash = 6});
        paint_walk(std::exchange(walk, {}));
        ++link;
      }
    }
    if (!walk.empty()) {
      paint_walk(std::move(walk));
      figure_.legend.push_back({"path", colours::route, LegendEntry::Mark::line});
    }
  }

  const Mesh& mesh_;
  const MeshMarks& marks_;
  Box extent_;
  Viewport view_;
  Canvas canvas_;
  MeshCensus census_;
  Figure figure_;
};

}  // namespace

Figure mesh_figure(const Mesh& mesh, const MeshMarks& marks, double longest_side) {
  return MeshPainter(mesh, marks, longest_side).paint();
}

}  // namespace cairnway
