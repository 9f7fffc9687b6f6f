#include <fmt/core.h>

#include <cmath>

#include "cairnway/draw/tile_colours.hpp"
#include "draw/grid/painter.hpp"

namespace cairnway {
namespace {

/// In pixels. Where cells are too small for an arrow each, arrows stand well apart.
constexpr double smallest_cell_with_arrow = 12;
constexpr double arrow_spacing = 18;
constexpr Colour arrow_colour = colours::ink.with_opacity(0.62);
constexpr Colour unreached_colour = rgb(0xdedede);
constexpr std::size_t most_sources_marked = 200;

/// Whether the cell is on the border between the territories of two sources.
bool is_on_border(const CostField& field, Cell cell) {
  const auto own = field.nearest(cell);
  const auto differs = [&](Cell other) {
    const auto theirs = field.nearest(other);
    return theirs && theirs != own;
  };
  return differs({cell.x + 1, cell.y}) || differs({cell.x, cell.y + 1});
}

void draw_arrows(Canvas& canvas, const GridPainter& painter, const CostField& field,
                 FieldKind kind) {
  const auto stride = painter.scale() >= smallest_cell_with_arrow
                          ? 1
                          : static_cast<std::int32_t>(std::ceil(arrow_spacing / painter.scale()));
  const double reach = std::min(0.33 * stride * painter.scale(), 11.0);
  const double sense = kind == FieldKind::towards_goals ? 1 : -1;
  const CellWindow& window = painter.window();
  std::vector<std::vector<Point>> strokes;
  for (std::int32_t y = window.first.y + stride / 2; y <= window.last.y; y += stride) {
    for (std::int32_t x = window.first.x + stride / 2; x <= window.last.x; x += stride) {
      const auto next = field.next({x, y});
      if (!next) {
        continue;
      }
      const Point middle = painter.at(Cell{x, y});
      const Point step = painter.at(*next) - middle;
      const Point along = step * (sense * reach / length(step));
      const Point across = Point{-along.y, along.x} * 0.5;
      const Point neck = middle + along * 0.25;
      strokes.push_back({middle - along, middle + along});
      strokes.push_back({neck + across, middle + along, neck - across});
    }
  }
  canvas.lines(std::move(strokes), {.stroke = arrow_colour, .width = 1.1});
}

}  // namespace

Figure field_figure(const GridScene& scene, std::span<const Cell> sources, const CostField& field,
                    FieldKind kind, double cost_scale) {
  CellWindow window{sources.front(), sources.front()};
  double dearest = 0;
  for (const ReachedCell& reached : field.reached()) {
    window.include(reached.cell);
    dearest = std::max(dearest, reached.cost);
  }
  const TileColours tiles(scene.grid, scene.movement);
  const GridPainter painter(scene, window.in_context(scene.grid.shape()), full_picture_side);
  const bool shows_borders = sources.size() > 1 && sources.size() <= most_sources_marked;
  bool has_unreached = false;
  Canvas canvas = painter.paint([&](Cell cell) {
    const double cost = field.cost(cell);
    if (std::isfinite(cost)) {
      const Colour colour = heat(dearest > 0 ? cost / dearest : 0);
      return shows_borders && is_on_border(field, cell) ? mix(colour, colours::paper, 0.55)
                                                        : colour;
    }
    if (tiles.cost(cell) == wall) {
      return colours::obstacle;
    }
    has_unreached = true;
    return mix(tiles(cell), unreached_colour, 0.75);
  });
  draw_arrows(canvas, painter, field, kind);

  const bool flows = kind == FieldKind::towards_goals;
  for (std::size_t index = 0; index < sources.size() && index < most_sources_marked; ++index) {
    if (painter.window().contains(sources[index])) {
      (flows ? draw_goal : draw_start)(canvas, painter.at(sources[index]), painter.mark_radius());
    }
  }
  Figure figure;
  figure.panels.push_back(
      {std::move(canvas), "", describe_window(painter.window(), scene.grid.shape())});
  figure.scale = {"cost", "0", fmt::format("{:.4g}", dearest * cost_scale)};
  figure.legend = {flows ? LegendEntry{"goal", {}, LegendEntry::Mark::goal}
                         : LegendEntry{"start", {}, LegendEntry::Mark::start},
                   {"wall", colours::obstacle}};
  if (has_unreached) {
    figure.legend.push_back({"not reached", unreached_colour});
  }
  painter.add_to_legend(figure.legend);
  return figure;
}

}  // namespace cairnway
