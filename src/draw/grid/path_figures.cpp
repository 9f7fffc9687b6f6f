#include <cmath>

#include "cairnway/draw/tile_colours.hpp"
#include "draw/grid/painter.hpp"

namespace cairnway {
namespace {

using Mark = LegendEntry::Mark;

constexpr double comparison_width = 1560;
/// Jump points lie far apart, so up to this many are drawn as dots if the cells are small.
constexpr std::size_t most_dots = 1500;
constexpr double dot_radius = 3.6;
constexpr int order_levels = 255;
/// The palest part of the ramp is left out, as it would not show on open ground.
constexpr double palest_expansion = 0.3;

const HeatScale expansion_scale{"expanded", "first", "last", palest_expansion};

CellWindow window_around(Cell start, std::span<const Cell> goals) {
  CellWindow window{start, start};
  for (const Cell goal : goals) {
    window.include(goal);
  }
  return window;
}

void include_path(CellWindow& window, const GridPath& path) {
  for (const Point point : points_of(path)) {
    window.include(cell_under(point));
  }
  for (const Cell cell : path.expanded_cells) {
    window.include(cell);
  }
}

Colour expansion_colour(double order) {
  return heat(palest_expansion + (1 - palest_expansion) * order);
}

/// Ground that a search did not visit loses its hue, which would be taken for the ramp's.
Colour faded(Colour colour) {
  if (colour == colours::obstacle) {
    return colour;
  }
  const auto grey = static_cast<std::uint8_t>((colour.red + 2 * colour.green + colour.blue) / 4);
  return mix({grey, grey, grey, colour.alpha}, colours::ground, 0.45);
}

Canvas paint_expansion(const GridPainter& painter, const TileColours& tiles, const GridPath& path) {
  const std::vector<Cell>& expanded = path.expanded_cells;
  const auto order_of = [&](std::size_t index) {
    return static_cast<double>(index + 1) / static_cast<double>(expanded.size());
  };
  const CellWindow& window = painter.window();
  const auto position_of = [&](Cell cell) {
    return static_cast<std::size_t>(cell.y - window.first.y) * window.width() +
           static_cast<std::size_t>(cell.x - window.first.x);
  };
  std::vector<std::uint8_t> levels(position_of(window.last) + 1);
  for (std::size_t index = 0; index < expanded.size(); ++index) {
    levels[position_of(expanded[index])] =
        static_cast<std::uint8_t>(std::ceil(order_of(index) * order_levels));
  }
  Canvas canvas = painter.paint([&](Cell cell) {
    const double level = levels[position_of(cell)];
    return level == 0 ? faded(tiles(cell))
                      : mix(tiles(cell), expansion_colour(level / order_levels), 0.85);
  });
  if (path.method == Method::jps && expanded.size() < most_dots &&
      painter.scale() < 2 * dot_radius) {
    for (std::size_t index = 0; index < expanded.size(); ++index) {
      canvas.circle(painter.at(expanded[index]), dot_radius,
                    {expansion_colour(order_of(index)), colours::ink, 0.6});
    }
  }
  return canvas;
}

Canvas with_path(Canvas canvas, const GridPainter& painter, Cell start, std::span<const Cell> goals,
                 const GridPath& path, double line_width) {
  std::vector<Point> points = points_of(path);
  painter.draw_footprint(canvas, centre_of(start), colours::start);
  if (!points.empty()) {
    painter.draw_footprint(canvas, points.back(), colours::goal);
    for (Point& point : points) {
      point = painter.unit_at(point);
    }
    const Point end = points.back();
    draw_route(canvas, std::move(points), line_width);
    canvas.circle(end, line_width * 1.3, {.fill = colours::route});
  }
  for (const Cell goal : goals) {
    draw_goal(canvas, painter.unit_at(centre_of(goal)), painter.mark_radius());
  }
  draw_start(canvas, painter.unit_at(centre_of(start)), painter.mark_radius());
  return canvas;
}

std::vector<LegendEntry> route_legend(const GridPainter& painter, const TileColours& tiles,
                                      bool is_faded = false) {
  std::vector<LegendEntry> legend = {{"start", {}, Mark::start}, {"goal", {}, Mark::goal}};
  for (LegendEntry& entry : tiles.legend()) {
    entry.colour = is_faded ? faded(entry.colour) : entry.colour;
    legend.push_back(std::move(entry));
  }
  painter.add_to_legend(legend);
  return legend;
}

/// Says which cells are shown if they are not the whole map.
Panel panel_of(Canvas picture, const GridPainter& painter, const Grid& grid) {
  return {std::move(picture), "", describe_window(painter.window(), grid.shape())};
}

}  // namespace

std::vector<Point> points_of(const GridPath& path) {
  std::vector<Point> points = path.points;
  if (points.empty()) {
    std::transform(path.cells.begin(), path.cells.end(), std::back_inserter(points), centre_of);
  }
  return points;
}

Figure map_figure(const GridScene& scene, std::span<const MapLabel> labels) {
  constexpr std::size_t most_labels = 100;
  // Once a level has its walls, they are what there is to see.
  const bool is_decided =
      scene.grid.palette().requires_terrain() && !scene.movement.terrain.empty();
  const TileColours tiles(scene.grid, scene.movement, !is_decided);
  const GridPainter painter(scene, CellWindow::whole(scene.grid.shape()), full_picture_side);
  Figure figure{.legend = tiles.legend()};
  Canvas canvas = painter.paint(tiles);
  for (std::size_t index = 0; index < std::min(labels.size(), most_labels); ++index) {
    if (index == 0 || labels[index].point != labels[index - 1].point) {
      const Point at = painter.at(cell_under(labels[index].point));
      canvas.circle(at, 4, {colours::ink, colours::paper, 1.5});
      canvas.text(at + Point{7, 0}, labels[index].text, {.size = 12, .halo = colours::paper});
    }
  }
  figure.panels.push_back({std::move(canvas)});
  painter.add_to_legend(figure.legend);
  return figure;
}

Figure path_figure(const GridScene& scene, Cell start, std::span<const Cell> goals,
                   const GridPath& path) {
  CellWindow window = window_around(start, goals);
  include_path(window, path);
  const TileColours tiles(scene.grid, scene.movement);
  const GridPainter painter(scene, window.in_context(scene.grid.shape()), full_picture_side);
  const bool is_traced = !path.expanded_cells.empty();
  Canvas ground = is_traced ? paint_expansion(painter, tiles, path) : painter.paint(tiles);
  Figure figure{.legend = route_legend(painter, tiles, is_traced)};
  figure.panels.push_back(
      panel_of(with_path(std::move(ground), painter, start, goals, path, painter.line_width()),
               painter, scene.grid));
  if (is_traced) {
    figure.scale = expansion_scale;
  }
  return figure;
}

Figure line_figure(const GridScene& scene, Point start, Point goal, const Passage& passage) {
  const CellWindow window = window_around(cell_under(start), std::array{cell_under(goal)});
  const TileColours tiles(scene.grid, scene.movement);
  const GridPainter painter(scene, window.in_context(scene.grid.shape()), full_picture_side);
  Canvas canvas = painter.paint(tiles);
  Figure figure{.legend = route_legend(painter, tiles)};
  const Point from = painter.unit_at(start);
  const Point to = painter.unit_at(goal);
  Point stop = to;
  if (passage.hit && from != to) {
    const Point hit = painter.unit_at(centre_of(*passage.hit));
    const double share = dot(hit - from, to - from) / dot(to - from, to - from);
    stop = from + (to - from) * std::clamp(share, 0.0, 1.0);
    canvas.line({stop, to}, {.stroke = colours::route, .width = 1.5, .dash = 5});
    painter.fill_cells(canvas, std::array{*passage.hit}, {category_colour(3), colours::paper, 1.5});
    figure.legend.push_back({"in the way", category_colour(3)});
  }
  draw_route(canvas, {from, stop}, painter.line_width());
  draw_goal(canvas, to, painter.mark_radius());
  draw_start(canvas, from, painter.mark_radius());
  figure.panels.push_back(panel_of(std::move(canvas), painter, scene.grid));
  return figure;
}

Figure comparison_figure(const GridScene& scene, Cell start, std::span<const Cell> goals,
                         std::span<const ComparedPath> answers) {
  CellWindow window = window_around(start, goals);
  for (const ComparedPath& answer : answers) {
    include_path(window, answer.path);
  }
  const auto count = static_cast<int>(answers.size());
  const int columns = count == 4 ? 2 : (count <= 6 || count == 9 ? std::clamp(count, 1, 3) : 4);
  const TileColours tiles(scene.grid, scene.movement);
  const GridPainter painter(scene, window.in_context(scene.grid.shape()),
                            comparison_width / std::max(columns, 3));
  Figure figure{
      .columns = columns, .legend = route_legend(painter, tiles, true), .scale = expansion_scale};
  for (const auto& [path, caption] : answers) {
    figure.panels.push_back(
        {with_path(paint_expansion(painter, tiles, path), painter, start, goals, path, 1.8),
         std::string(name_of(path.method)), caption});
  }
  return figure;
}

}  // namespace cairnway
