#include "draw/grid/painter.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <map>

namespace cairnway {
namespace {

constexpr double largest_cell = 48;
/// Smaller cells than these, in pixels, are drawn without edges, and as squares whatever they are.
constexpr double smallest_cell_with_edges = 9;
constexpr double smallest_shaped_cell = 4;
constexpr Colour edge_colour = colours::ink.with_opacity(0.09);
constexpr Colour blocked_colour = rgb(0xe69f00);

Viewport fit(const GridLayout& layout, CellWindow window, double longest_side) {
  std::vector<Point> corners;
  const Cell second = {std::min(window.first.x + 1, window.last.x),
                       std::min(window.first.y + 1, window.last.y)};
  for (const std::int32_t x : {window.first.x, second.x, window.last.x}) {
    for (const std::int32_t y : {window.first.y, second.y, window.last.y}) {
      for (const Point corner : layout.outline()) {
        corners.push_back(layout.centre(centre_of({x, y})) + corner);
      }
    }
  }
  const double exact = Viewport::around(corners, longest_side).scale();
  double scale = std::min(exact, largest_cell);
  if (layout.is_square() && scale > 1) {
    // A whole number of pixels makes every cell the same size.
    scale = std::round(scale);
  }
  return Viewport::around(corners, longest_side * scale / exact);
}

/// The mean colour of a block of cells, so that thin walls fade and do not vanish.
Colour mean_colour(CellWindow block, FunctionRef<Colour(Cell)> colour_of) {
  std::array<std::uint64_t, 3> sums{};
  for (std::int32_t y = block.first.y; y <= block.last.y; ++y) {
    for (std::int32_t x = block.first.x; x <= block.last.x; ++x) {
      const Colour colour = colour_of({x, y});
      sums = {sums[0] + colour.red, sums[1] + colour.green, sums[2] + colour.blue};
    }
  }
  const auto count = static_cast<std::uint64_t>(block.width()) * block.height();
  const auto mean = [&](std::uint64_t sum) { return static_cast<std::uint8_t>(sum / count); };
  return {mean(sums[0]), mean(sums[1]), mean(sums[2]), 255};
}

}  // namespace

GridPainter::GridPainter(const GridScene& scene, CellWindow window, double longest_side)
    : scene_(scene),
      layout_(scene.grid.shape().topology),
      window_(window),
      viewport_(fit(layout_, window, longest_side)) {}

Point GridPainter::unit_at(Point cell) const {
  const double offset = (scene_.movement.size - 1) / 2.0;
  return at(cell) + Point{offset, offset} * scale();
}

Canvas GridPainter::paint(FunctionRef<Colour(Cell)> colour_of) const {
  Canvas canvas = viewport_.canvas();
  if (layout_.is_square() || scale() < smallest_shaped_cell) {
    paint_raster(canvas, colour_of);
  } else {
    paint_outlines(canvas, colour_of);
  }
  if (scale() >= smallest_cell_with_edges) {
    draw_cell_edges(canvas);
  }
  fill_cells(canvas, scene_.blocked, {.fill = blocked_colour});
  draw_links(canvas);
  return canvas;
}

void GridPainter::paint_raster(Canvas& canvas, FunctionRef<Colour(Cell)> colour_of) const {
  Image image{std::min(window_.width(), canvas.width()),
              std::min(window_.height(), canvas.height())};
  const auto corner = [&](std::int64_t x, std::int64_t y) {
    return Cell{window_.first.x + static_cast<std::int32_t>(x * window_.width() / image.width),
                window_.first.y + static_cast<std::int32_t>(y * window_.height() / image.height)};
  };
  image.pixels.reserve(static_cast<std::size_t>(image.width) * image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Cell beyond = corner(x + 1, y + 1);
      image.pixels.push_back(mean_colour({corner(x, y), {beyond.x - 1, beyond.y - 1}}, colour_of));
    }
  }
  canvas.raster({}, centre_of({canvas.width(), canvas.height()}), std::move(image));
}

void GridPainter::paint_outlines(Canvas& canvas, FunctionRef<Colour(Cell)> colour_of) const {
  std::map<std::uint32_t, std::vector<Cell>> cells_by_colour;
  for (std::int32_t y = window_.first.y; y <= window_.last.y; ++y) {
    for (std::int32_t x = window_.first.x; x <= window_.last.x; ++x) {
      cells_by_colour[std::bit_cast<std::uint32_t>(colour_of({x, y}))].push_back({x, y});
    }
  }
  for (const auto& [bits, cells] : cells_by_colour) {
    const auto colour = std::bit_cast<Colour>(bits);
    // The thin outline hides the seams that smoothing leaves between different colours.
    fill_cells(canvas, cells, {colour, colour, 0.6});
  }
}

std::vector<Point> GridPainter::outline_of(Cell cell) const {
  std::vector<Point> ring;
  for (const Point corner : layout_.outline()) {
    ring.push_back(at(cell) + corner * scale());
  }
  return ring;
}

void GridPainter::fill_cells(Canvas& canvas, std::span<const Cell> cells,
                             const Style& style) const {
  std::vector<std::vector<Point>> rings;
  for (const Cell cell : cells) {
    if (window_.contains(cell)) {
      rings.push_back(outline_of(cell));
    }
  }
  if (!rings.empty()) {
    canvas.polygons(std::move(rings), style);
  }
}

void GridPainter::draw_cell_edges(Canvas& canvas) const {
  std::vector<std::vector<Point>> edges;
  if (layout_.is_square()) {
    const Point size = centre_of({canvas.width(), canvas.height()});
    for (int x = 1; x < window_.width(); ++x) {
      edges.push_back({{x * scale() - 0.5, 0}, {x * scale() - 0.5, size.y}});
    }
    for (int y = 1; y < window_.height(); ++y) {
      edges.push_back({{0, y * scale() - 0.5}, {size.x, y * scale() - 0.5}});
    }
  } else {
    for (std::int32_t y = window_.first.y; y <= window_.last.y; ++y) {
      for (std::int32_t x = window_.first.x; x <= window_.last.x; ++x) {
        // Its neighbours draw the other half of a cell's outline.
        edges.push_back(outline_of({x, y}));
        edges.back().resize(layout_.outline().size() / 2 + 1);
      }
    }
  }
  canvas.lines(std::move(edges), {.stroke = edge_colour});
}

void GridPainter::draw_links(Canvas& canvas) const {
  const double head = mark_radius() * 1.3;
  const Style style{.stroke = colours::link, .width = 1.6, .dash = 4};
  for (const Link& link : scene_.grid.links()) {
    if (!window_.contains(link.from) || !window_.contains(link.to)) {
      continue;
    }
    const Point middle = (at(link.from) + at(link.to)) * 0.5;
    canvas.arrow(middle, at(link.to), head, style);
    canvas.arrow(middle, at(link.from), link.two_way ? head : 0, style);
  }
}

void GridPainter::draw_footprint(Canvas& canvas, Point position, Colour colour) const {
  if (scene_.movement.size > 1) {
    const Point size = Point{1, 1} * (scene_.movement.size * scale());
    canvas.rectangle(unit_at(position) - size * 0.5, size,
                     {colour.with_opacity(0.25), colour, 1.5});
  }
}

void GridPainter::add_to_legend(std::vector<LegendEntry>& legend) const {
  if (!scene_.blocked.empty()) {
    legend.push_back({"blocked", blocked_colour});
  }
  if (!scene_.grid.links().empty()) {
    legend.push_back({"link", colours::link, LegendEntry::Mark::line});
  }
}

}  // namespace cairnway
