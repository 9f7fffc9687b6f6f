#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include "cairnway/core/random.hpp"
#include "cairnway/mesh/build.hpp"
#include "cairnway/mesh/census.hpp"
#include "cairnway/mesh/local.hpp"
#include "mesh/build/draft.hpp"
#include "mesh/search/arc.hpp"
#include "support/seed_count.hpp"

namespace cairnway {
namespace {

// The example of Kettner and others (2008), on which plain doubles give noise.
TEST(Orientation, IsExactOneRoundingAwayFromALine) {
  for (int x = 0; x < 64; ++x) {
    for (int y = 0; y < 64; ++y) {
      const Point near{0.5 + x * 0x1p-53, 0.5 + y * 0x1p-53};
      const int expected = (y > x ? 1 : 0) - (y < x ? 1 : 0);
      ASSERT_EQ(orientation(near, {12, 12}, {24, 24}), expected);
    }
  }
}

TEST(Angle, MatchesTheLibrary) {
  for (int step = 0; step <= 100; ++step) {
    const double angle = std::numbers::pi * step / 100;
    EXPECT_NEAR(angle_between({1, 0}, {std::cos(angle), -std::sin(angle)}), angle, 1e-11);
  }
}

TEST(BoxTree, FindsWhatAScanFindsAsBoxesComeAndGo) {
  Random random(1);
  BoxTree tree;
  std::map<std::uint32_t, Box> boxes;
  for (int step = 0; step < 3000; ++step) {
    const auto item = random.below(300U);
    // Boxes in rising order would make a list of a tree that did not balance itself.
    const Point corner{step / 10.0, random.fraction() * 10};
    if (boxes.erase(item) > 0) {
      tree.remove(item);
    } else {
      tree.insert(item, boxes[item] = {corner, corner + Point{3, 3}});
    }
    const Box probe = Box{corner, corner}.grown(2);
    std::ptrdiff_t found = 0;
    tree.overlapping(
        probe, [&](std::uint32_t hit) { return ++found > 0 && boxes.at(hit).overlaps(probe); });
    ASSERT_EQ(found, std::ranges::count_if(
                         boxes, [&](const auto& entry) { return entry.second.overlaps(probe); }));
  }
}

TEST(Shapes, ScribblesAreFilledByTheEvenOddRule) {
  for (int seed = 0; seed < testing::seed_count(150); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    // Few places give repeated and collinear points, and noise around them gives slivers.
    const double noise = seed % 3 == 0 ? 0 : std::ldexp(1, -random.below(52));
    std::vector<Shape> shapes(3);
    for (Shape& shape : shapes) {
      for (int count = 0; count < 12; ++count) {
        shape.outline.push_back({random.below(7) + noise * random.fraction(),
                                 random.below(7) + noise * random.fraction()});
      }
    }
    const auto mesh = mesh_from_shapes(shapes);
    ASSERT_TRUE(mesh) << mesh.error().message;
    std::vector<PolygonId> holders;
    for (int probe = 0; probe < 50; ++probe) {
      const Point point{random.fraction() * 7, random.fraction() * 7};
      locate(*mesh, point, {}, holders);
      ASSERT_EQ(!holders.empty(), std::ranges::any_of(shapes, [&](const Shape& shape) {
        return ring_contains(shape.outline, point);
      }));
    }
  }
}

TEST(Shapes, ThoseThatTouchAlongASlantedEdgeAreJoined) {
  // A third is not a double, so the second triangle's corners are only nearly on the first's edge.
  const std::vector<Shape> shapes = {{{{0, 0}, {3, 1}, {0, 1}}},
                                     {{{1, 1.0 / 3}, {2, 0}, {2, 2.0 / 3}}}};
  const auto mesh = mesh_from_shapes(shapes);
  ASSERT_TRUE(mesh);
  EXPECT_NEAR(census_of(*mesh).area, 1.5 + 1.0 / 3, 1e-12);
  for (PolygonId polygon = 1; polygon < mesh->polygons().size(); ++polygon) {
    EXPECT_TRUE(mesh->may_connect(0, polygon));
  }
}

TEST(Shapes, WhatCannotBeRepairedIsRefusedWithItsPlace) {
  const auto message_for = [](Ring outline) {
    const Shape shape{std::move(outline)};
    return mesh_from_shapes({&shape, 1}).error().message;
  };
  EXPECT_EQ(message_for({{1, 2}, {3, 4}, {5, 6}}),
            "the polygons near [1, 2] enclose no walkable area");
  EXPECT_EQ(message_for({{0, 0}, {1, 0}, {7, NAN}}),
            "the point [7, nan] is not finite or is beyond 1e+15");
}

std::vector<PolygonVertex> polygon_of(std::initializer_list<std::uint32_t> points) {
  std::vector<PolygonVertex> polygon;
  for (const std::uint32_t point : points) {
    polygon.push_back({point});
  }
  return polygon;
}

TEST(Polygons, AreRepairedIfClockwiseConcaveOrRepetitive) {
  const std::vector<Point> points = {{0, 0}, {2, 0}, {2, 1}, {1, 1},
                                     {1, 2}, {0, 2}, {3, 0}, {3, 1}};
  const auto mesh = mesh_from_polygons(
      points, std::vector{polygon_of({5, 4, 3, 3, 2, 1, 0}), polygon_of({1, 6, 7, 2})});
  ASSERT_TRUE(mesh) << mesh.error().message;
  EXPECT_EQ(census_of(*mesh).area, 4);
  EXPECT_EQ(mesh->walkable_count(), 2U);
  EXPECT_TRUE(mesh->may_connect(0, 1));
}

TEST(Polygons, ThatOverlapAreRefusedWithTheirPlace) {
  const std::vector<Point> points = {{0, 0}, {2, 0}, {1, 1}, {1, 2}};
  const auto mesh =
      mesh_from_polygons(points, std::vector{polygon_of({0, 1, 2}), polygon_of({0, 1, 3})});
  EXPECT_EQ(mesh.error().message, "polygons overlap along the edge from [0, 0] to [2, 0]");
}

// The lengths of a degree at 45 degrees north, as tables of WGS 84 give them.
TEST(Frame, MeasuresDegreesInMetres) {
  const Box box{{9, 44}, {11, 46}};
  const MeshFrame frame(MeshCoordinates::geographic, {&box, 1});
  EXPECT_NEAR(frame.length({9.5, 45}, {10.5, 45}), 78847, 1);
  EXPECT_NEAR(frame.length({10, 44.5}, {10, 45.5}), 111132, 1);
  EXPECT_NEAR(frame.from_plane(frame.to_plane(Position{9.25, 45.5})).x, 9.25, 1e-13);
}

// A saved mesh holds its groups in the order in which they were laid in the plane.
TEST(Frame, KeepsTheOrderOfGroupsOnOneMeridian) {
  const Box north{{9, 50}, {10, 51}};
  const Box south{{9, 20}, {10, 21}};
  for (const auto& saved : {std::array{north, south}, std::array{south, north}}) {
    const std::vector<Box> groups = MeshFrame(MeshCoordinates::geographic, saved).groups();
    ASSERT_EQ(groups.size(), 2U);
    EXPECT_EQ(groups[0].low.y, saved[0].low.y);
  }
}

TEST(Triangulation, CountsAPointThatManyOutlinesCrossAtOnce) {
  constexpr int bars = 20;
  std::vector<Segment> segments;
  std::uint32_t region = 0;
  for (int copy = 0; copy < 4; ++copy) {
    for (int bar = 0; bar < bars; ++bar) {
      const double low = 2 * bar + 1;
      const double end = 2 * bars + 1;
      add_ring(Ring{{0, low}, {end, low}, {end, low + 1}, {0, low + 1}}, region++, segments);
      add_ring(Ring{{low, 0}, {low + 1, 0}, {low + 1, end}, {low, end}}, region++, segments);
    }
  }
  const auto ground = [](std::span<const std::uint32_t> in) { return in.empty() ? no_id : 0; };
  constexpr std::size_t points = std::size_t{4} * bars * bars;
  EXPECT_FALSE(triangulate(segments, 0, 1e-9, ground, {}, points).fault);
  EXPECT_TRUE(triangulate(segments, 0, 1e-9, ground, {}, points - 1).fault);
}

}  // namespace
}  // namespace cairnway
