#include <gtest/gtest.h>

#include <algorithm>

#include "cairnway/draw/grid_figures.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cli/support/program.hpp"
#include "draw/grid/layout.hpp"

namespace cairnway::testing {
namespace {

constexpr Colour red = rgb(0xff0000);
constexpr Colour blue = rgb(0x0000ff);

Colour pixel(const Image& image, int x, int y) {
  return image.pixels[y * image.width + x];
}

TEST(Canvas, FillsShapesWithHolesAndSmoothsTheirEdges) {
  Canvas canvas(20, 20);
  canvas.polygons({{{2, 2}, {17.5, 2}, {17.5, 18}, {2, 18}}, {{8, 8}, {12, 8}, {12, 12}, {8, 12}}},
                  {.fill = red});
  canvas.line({{-1e12, 0.5}, {1e12, 0.5}}, {.stroke = blue});
  const Image image = *canvas.pixels();
  EXPECT_EQ(pixel(image, 4, 4), red);
  EXPECT_EQ(pixel(image, 10, 10), colours::paper);
  EXPECT_NEAR(pixel(image, 17, 10).green, 128, 2);
  EXPECT_EQ(pixel(image, 10, 0), blue);
}

TEST(Canvas, StretchesRastersAndPlacesOtherPictures) {
  Canvas inner(8, 4);
  inner.raster({}, {8, 4}, {2, 1, {red, blue}});
  Canvas outer(20, 10);
  outer.place({10, 5}, inner);
  const Image image = *outer.pixels();
  EXPECT_EQ(pixel(image, 9, 6), colours::paper);
  EXPECT_EQ(pixel(image, 13, 6), red);
  EXPECT_EQ(pixel(image, 14, 6), blue);
  EXPECT_TRUE(outer.png()->starts_with("\x89PNG"));
  EXPECT_TRUE(contains(*outer.svg(), "base64,iVBORw0KGgo"));
}

TEST(Canvas, WritesTextAsText) {
  Canvas canvas(200, 30);
  const TextStyle style{.size = 24, .colour = red};
  canvas.text({0, 15}, "<a>&\x01", style);
  EXPECT_TRUE(contains(*canvas.svg(), ">&#60;a&#62;&#38;\xef\xbf\xbd</text>"));
  const Image image = *canvas.pixels();
  EXPECT_GT(std::count(image.pixels.begin(), image.pixels.end(), red), 50);
  EXPECT_GT(text_width("WW", style), 2 * text_width("ii", style));
}

TEST(GridLayout, PutsTheEnginesNeighboursSideBySide) {
  for (std::size_t index = 1; index < EnumNames<Topology>::values.size(); ++index) {
    const auto topology = static_cast<Topology>(index);
    const GridMap map(*Grid::from_rows({"....", "....", "....", "...."}, topology));
    Movement movement;
    movement.diagonal = is_hexagonal(topology) ? movement.diagonal : Diagonal::never;
    const GridLayout layout(topology);
    const double apart = is_hexagonal(topology) ? 1 : std::sqrt(0.5);
    for (const Cell start : {Cell{1, 1}, Cell{2, 2}}) {
      const CostField field = map.distances({&start, 1}, {.movement = movement});
      for (const auto& [cell, cost] : field.reached()) {
        const double gap =
            distance(layout.centre(centre_of(cell)), layout.centre(centre_of(start)));
        EXPECT_EQ(cost == 1, std::abs(gap - apart) < 1e-9) << name_of(topology);
      }
    }
  }
}

TEST(GridFigures, ShowWallsTheRouteAndOnlyThePartOfAVastMapThatMatters) {
  const GridMap map(*Grid::from_rows({".#.", ".#.", "..."}));
  const Movement movement;
  const Cell goal{2, 0};
  const Figure figure =
      path_figure({map.grid(), movement}, {0, 0}, {&goal, 1}, map.find_path({0, 0}, goal));
  const Image image = *figure.panels[0].picture.pixels();
  const int side = image.width / 3;
  EXPECT_EQ(pixel(image, side * 3 / 2, side / 2), colours::obstacle);
  EXPECT_EQ(pixel(image, side * 3 / 2, side * 5 / 2), colours::route);
  EXPECT_EQ(pixel(image, side / 2, side / 2), colours::start);

  const CellWindow near = CellWindow{{500, 500}, {510, 510}}.in_context({4096, 4096});
  EXPECT_EQ(near.width(), 27);
  EXPECT_EQ((CellWindow{{0, 0}, {2000, 10}}.in_context({4096, 4096}).height()), 4096);
}

}  // namespace
}  // namespace cairnway::testing
