#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "cairnway/core/bytes.hpp"
#include "cairnway/mesh/census.hpp"
#include "yards.hpp"

namespace cairnway::testing {
namespace {

/// Two rooms, with a door 1 wide at y = 2 and one 3 wide at the top.
MeshMap two_rooms() {
  return map_of({{rectangle(0, 0, 20, 10), {rectangle(9, 0, 11, 1.5), rectangle(9, 2.5, 11, 7)}}});
}

/// A field with a swamp across most of its middle.
MeshMap swampy_field() {
  return map_of({{rectangle(0, 0, 20, 10)}, {rectangle(8, 0, 12, 8), {}, {"swamp", 5}}});
}

MeshMap two_islands() {
  return map_of({{rectangle(0, 0, 4, 4)}, {rectangle(10, 0, 14, 4)}});
}

TEST(MeshMap, WhatAQueryBuildsCanBeCancelled) {
  const MeshMap map = two_rooms();
  const std::atomic<bool> stop = true;
  const Job job{.cancel = &stop};
  const MeshPathOptions indexed{Method::indexed};
  EXPECT_EQ(map.find_path({1, 1}, {19, 1}, indexed, job).status, Status::cancelled);
  EXPECT_EQ(map.random_point({3, 5}, 1, endless, {.radius = 2}, job).status, Status::cancelled);
  const MeshPathOptions wide{.agent = {.radius = 2}, .closest = true};
  EXPECT_EQ(map.find_path({3, 5}, {16, 5}, wide, job).status, Status::cancelled);
  EXPECT_EQ(map.find_path({3, 5}, {16, 5}, wide).status, Status::partial);
  EXPECT_TRUE(map.find_path({1, 1}, {19, 1}, indexed));
}

TEST(MeshMap, ItsAreaDoesNotDependOnTheOrderOfPolygons) {
  std::vector<Shape> shapes;
  for (int index = 1; index < 40; ++index) {
    shapes.push_back({rectangle(index * 1.1, 0.3 / index, index * 1.1 + 0.7, index * 0.37)});
  }
  const Mesh mesh = *mesh_from_shapes(shapes);
  std::vector<Point> points;
  std::vector<std::vector<PolygonVertex>> polygons(mesh.polygons().size());
  for (PolygonId polygon = 0; polygon < polygons.size(); ++polygon) {
    for (const MeshEdge& edge : mesh.edges_of(polygon)) {
      polygons[polygon].push_back({static_cast<std::uint32_t>(points.size())});
      points.push_back(edge.from);
    }
  }
  for (int turn = 0; turn < 10; ++turn) {
    std::ranges::rotate(polygons, polygons.begin() + 3);
    EXPECT_EQ(census_of(*mesh_from_polygons(points, polygons)).area, census_of(mesh).area);
  }
}

TEST(MeshMap, ADiscDipsIntoADeadEndToPassACorner) {
  // A spike hangs over a notch, in which a bump leaves the disc just enough room.
  const Ring outline = {{0, 0},  {7, 0},  {7, -2}, {8.6, -2}, {8.8, -0.3}, {9, -2},  {13, -2},
                        {13, 0}, {20, 0}, {20, 5}, {10.2, 5}, {10, 0.5},   {9.8, 5}, {0, 5}};
  const MeshMap map = map_of({{outline}});
  for (const Method method : {Method::any_angle, Method::corridor}) {
    const MeshPath path = map.find_path({1, 0.8}, {19, 0.8}, {method, {0.7}});
    ASSERT_TRUE(path);
    for (std::size_t point = 1; point < path.points.size(); ++point) {
      EXPECT_TRUE(map.line(path.points[point - 1], path.points[point], {0.699}));
    }
  }
}

TEST(MeshMap, SaysWhichEndIsNotOnTheMesh) {
  const MeshMap map = two_rooms();
  EXPECT_EQ(map.find_path({10, 5}, {1, 1}).status, Status::start_blocked);
  const MeshPath blocked = map.find_path({1, 1}, {9.5, 5});
  EXPECT_EQ(blocked.status, Status::goal_blocked);
  EXPECT_EQ(blocked.message, "the goal [9.5, 5] is not on the mesh, whose nearest point is [9, 5]");
  EXPECT_EQ(map.find_path({1, 1}, {25, 5}).status, Status::out_of_bounds);
  EXPECT_EQ(map.find_path({1, NAN}, {2, 2}).status, Status::error);
  EXPECT_EQ(map.find_path({1, 1}, {9.5, 5}, {.agent = {.snap = 1}}).points.back(),
            (Position{9, 5}));
  EXPECT_EQ(map.find_path({1, 1}, {1, 1}).points, (std::vector<Position>{{1, 1}}));
}

TEST(MeshMap, AutoIsExactWhereItCanBeAndSaysWhenItIsNot) {
  MeshMap plain = two_rooms();
  EXPECT_EQ(plain.find_path({1, 5}, {19, 5}).method, Method::any_angle);
  ASSERT_TRUE(plain.prepare());
  EXPECT_EQ(plain.find_path({1, 5}, {19, 5}).method, Method::indexed);
  EXPECT_TRUE(plain.find_path({1, 5}, {19, 5}).optimal);
  ASSERT_TRUE(plain.add_obstacle(obstacle_of(rectangle(3, 3, 4, 4))));
  EXPECT_EQ(plain.find_path({1, 5}, {19, 5}).method, Method::any_angle);
  EXPECT_EQ(plain.find_path({1, 5}, {19, 5}, {Method::jps}).message,
            "jps does not run on a mesh: use any-angle, indexed or corridor");

  const MeshMap swampy = swampy_field();
  const MeshPath path = swampy.find_path({1, 5}, {19, 5});
  EXPECT_EQ(path.method, Method::corridor);
  EXPECT_FALSE(path.optimal);
  EXPECT_EQ(swampy.find_path({1, 5}, {19, 5}, {Method::any_angle}).message,
            "any-angle cannot serve areas with different costs: use corridor");
  EXPECT_TRUE(swampy.find_path({1, 5}, {19, 5}, {.agent = {.terrain = {{"swamp", 1}}}}).optimal);
}

TEST(MeshMap, OnlyShapesThatSpanMuchLatitudeAreNotOptimal) {
  const std::vector<Shape> lakes = {{rectangle(0, 44, 2, 46)}, {rectangle(20, 50, 22, 70)}};
  const MeshMap map(*mesh_from_shapes(lakes, MeshCoordinates::geographic));
  EXPECT_TRUE(map.find_path({1, 45}, {2, 46}).optimal);
  EXPECT_FALSE(map.find_path({21, 55}, {22, 65}).optimal);
}

TEST(MeshMap, AreasAreAvoidedCrossedOrShut) {
  const MeshMap map = swampy_field();
  const double around = 4 + 2 * std::hypot(7, 3);
  EXPECT_NEAR(map.find_path({1, 5}, {19, 5}).cost, around, 1e-9);
  EXPECT_NEAR(map.find_path({7, 1}, {13, 1}, {.agent = {.terrain = {{"swamp", 2}}}}).cost, 10,
              1e-9);
  EXPECT_NEAR(map.line({1, 5}, {19, 5}).cost, 34, 1e-9);

  MeshPathOptions dry{.agent = {.terrain = {{"swamp", wall}}}};
  EXPECT_EQ(map.find_path({1, 5}, {10, 5}, dry).status, Status::goal_blocked);
  dry.agent.radius = 0.9;
  EXPECT_GT(map.find_path({1, 5}, {19, 5}, dry).cost, around + 0.5);
  dry.agent.radius = 1.1;
  EXPECT_EQ(map.find_path({2, 5}, {18, 5}, dry).status, Status::unreachable);
  EXPECT_NEAR(map.find_path({1, 5}, {19, 5}, {.agent = {0.5}}).cost, around, 1e-9);
  EXPECT_EQ(map.find_path({1, 5}, {2, 5}, {.agent = {.terrain = {{"swanp", 2}}}}).status,
            Status::error);
}

TEST(MeshMap, OneMeshServesEveryRadius) {
  const MeshMap map = two_rooms();
  const auto path_for = [&](double radius) {
    return map.find_path({4, 2}, {16, 2}, {.agent = {radius}});
  };
  EXPECT_EQ(path_for(0.5).cost, 12);
  EXPECT_GT(path_for(0.51).cost, 16);
  EXPECT_TRUE(path_for(1.5));
  EXPECT_EQ(path_for(1.51).status, Status::unreachable);
  EXPECT_EQ(path_for(2.5).status, Status::start_blocked);
}

TEST(MeshMap, ADiscRollsRoundTheEndOfAThinWall) {
  const std::vector<Point> points = {{0, 0}, {5, 0}, {10, 0}, {10, 5},
                                     {5, 5}, {0, 5}, {0, 10}, {10, 10}};
  const std::vector<std::vector<PolygonVertex>> polygons = {
      {{0}, {1, true}, {4}, {5}}, {{1}, {2}, {3}, {4, true}}, {{5}, {4}, {3}, {7}, {6}}};
  const MeshMap map(*mesh_from_polygons(points, polygons));
  for (const Method method : {Method::any_angle, Method::indexed, Method::corridor}) {
    EXPECT_NEAR(map.find_path({4, 2}, {6, 2}, {method}).cost, 2 * std::hypot(1, 3), 1e-12);
  }
  EXPECT_NEAR(map.find_path({4, 2}, {6, 2}, {.agent = {1}}).cost, 6 + std::numbers::pi, 0.02);
}

TEST(MeshMap, SightPassesAPolygonWithNoWidth) {
  // The triangle 1, 2, 3 is flat: it joins the two sides 1-2 and 2-3 to the one side 1-3.
  const std::vector<Point> points = {{0, 0}, {0, 2}, {2, 2}, {6, 2}, {2, 0}, {6, 6}, {0, 6}};
  const std::vector<std::vector<PolygonVertex>> polygons = {
      {{0}, {4}, {2}, {1}}, {{1}, {2}, {3}}, {{1}, {3}, {5}, {6}}};
  const MeshMap map(*mesh_from_polygons(points, polygons));
  for (const Method method : {Method::any_angle, Method::indexed, Method::corridor}) {
    EXPECT_NEAR(map.find_path({1, 0}, {5, 3}, {method}).cost, std::hypot(1, 2) + std::hypot(3, 1),
                1e-12);
  }
}

TEST(MeshMap, LinksAreTakenMarkedAndShut) {
  MeshMap map = two_islands();
  EXPECT_EQ(map.part_count(), 2U);
  EXPECT_EQ(map.find_path({1, 2}, {13, 2}).expanded, 0U);
  ASSERT_TRUE(map.set_links({{.from = {3, 2}, .to = {11, 2}, .cost = 1, .kind = "jump"}}));
  EXPECT_EQ(map.part_count(), 1U);
  for (const double radius : {0.0, 0.5}) {
    const MeshPath path = map.find_path({1, 2}, {13, 2}, {.agent = {radius}});
    EXPECT_EQ(path.points, (std::vector<Position>{{1, 2}, {3, 2}, {11, 2}, {13, 2}}));
    ASSERT_EQ(path.links.size(), 1U);
    EXPECT_EQ(path.links[0].point, 1U);
    EXPECT_EQ(path.cost, 5);
  }
  EXPECT_EQ(map.find_path({3, 2}, {11, 2}).cost, 1);
  EXPECT_EQ(map.find_path({13, 2}, {1, 2}).status, Status::unreachable);
  EXPECT_EQ(map.find_path({1, 2}, {13, 2}, {.agent = {.terrain = {{"jump", wall}}}}).status,
            Status::unreachable);
  EXPECT_EQ(map.find_path({2, 2}, {12, 2}, {.agent = {1.5}}).status, Status::unreachable);

  const ObstacleId crate = *map.add_obstacle(obstacle_of(rectangle(10.5, 1, 12, 3)));
  EXPECT_EQ(map.find_path({1, 2}, {13, 2}).status, Status::unreachable);
  ASSERT_TRUE(map.remove_obstacle(crate));
  EXPECT_EQ(map.find_path({1, 2}, {13, 2}).cost, 5);
}

TEST(MeshMap, ATeleporterThatLeadsAwayFromTheGoalIsFound) {
  MeshMap map = map_of({{rectangle(0, 0, 100, 4)}});
  ASSERT_TRUE(map.set_links({{.from = {1, 2}, .to = {99, 2}, .cost = 0, .two_way = true}}));
  EXPECT_EQ(map.find_path({90, 2}, {10, 2}).cost, 18);
}

TEST(MeshMap, ClosestEndsAtTheNearestPointThatCanBeReached) {
  const MeshPath across = two_islands().find_path({1, 1}, {12, 3}, {.closest = true});
  EXPECT_EQ(across.status, Status::partial);
  EXPECT_FALSE(across);
  EXPECT_EQ(across.points.back(), (Position{4, 3}));

  const MeshMap map = two_rooms();
  EXPECT_EQ(map.find_path({4, 5}, {9.5, 5}, {.agent = {1}, .closest = true}).points.back(),
            (Position{8, 5}));
  const MeshPath wide = map.find_path({4, 5}, {16, 5}, {.agent = {2}, .closest = true});
  EXPECT_EQ(wide.status, Status::partial);
  EXPECT_NEAR(wide.points.back().x, 7, 0.3);
}

TEST(MeshMap, ASealedGoalIsSearchedForOnce) {
  MeshMap map = two_rooms();
  ASSERT_TRUE(map.add_obstacle(obstacle_of(rectangle(14, -1, 15, 11))));
  EXPECT_EQ(map.find_path({1, 5}, {19, 5}).status, Status::unreachable);
  EXPECT_EQ(map.find_path({1, 4}, {19, 5}).expanded, 0U);
}

TEST(MeshMap, ABudgetStopsEverySearch) {
  const MeshMap map = two_rooms();
  for (const Method method : {Method::any_angle, Method::corridor}) {
    for (const double radius : {0.0, 0.2}) {
      EXPECT_EQ(map.find_path({8, 5}, {12, 5}, {method, {radius}, false, 1}).status,
                Status::out_of_budget);
    }
  }
}

TEST(MeshMap, TheCheapestOfSeveralGoalsIsChosen) {
  const std::vector<Position> goals = {{12, 5}, {10, 5}, {2, 5}};
  EXPECT_EQ(two_rooms().find_path_to_nearest({8, 5}, goals).points.back(), goals[2]);
}

TEST(MeshMap, RaysStopAtWallsAndMovesSlideAlongThem) {
  const MeshMap map = two_rooms();
  const MeshLine line = map.line({5, 5}, {15, 5});
  EXPECT_EQ(line.status, Status::unreachable);
  EXPECT_EQ(line.hit, (Position{9, 5}));
  EXPECT_EQ(line.normal, (Position{-1, 0}));
  EXPECT_NEAR(map.line({5, 5}, {15, 5}, {1}).hit->x, 8, 1e-12);
  EXPECT_EQ(map.line({5, 7}, {15, 7}).cost, 10);
  EXPECT_EQ(map.slide({8, 4}, {10, 6}).position, (Position{9, 6}));
  EXPECT_EQ(map.slide({2, 1}, {-4, -5}).position, (Position{0, 0}));
  EXPECT_EQ(map.nearest({9.25, 5}).distance, 0.25);
  EXPECT_EQ(map.nearest({-3, -3}, {1}).position, (Position{1, 1}));
  EXPECT_EQ(map.nearest({5, 5}, {6}).status, Status::unreachable);
}

TEST(MeshMap, RandomPointsAreReachableAndEvenlySpread) {
  const MeshMap map =
      map_of({{rectangle(0, 0, 3, 1)}, {rectangle(0, 0, 1, 2)}, {rectangle(5, 0, 9, 9)}});
  int in_the_arm = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    const Position point = map.random_point({0.5, 0.5}, seed).position;
    ASSERT_LE(point.x, 3);
    in_the_arm += point.y > 1 ? 1 : 0;
    ASSERT_LE(map.random_point({7, 7}, seed, 0.25).distance, 0.25);
  }
  EXPECT_NEAR(in_the_arm, 250, 45);
  const MeshMap rooms = two_rooms();
  for (int seed = 0; seed < 50; ++seed) {
    const Position point = rooms.random_point({4, 5}, seed, endless, {2}).position;
    EXPECT_TRUE(rooms.find_path({4, 5}, point, {.agent = {2}}));
  }
}

TEST(MeshMap, AnEditIsAllOrNothing) {
  MeshMap map = two_rooms();
  const Obstacle crate = obstacle_of(rectangle(1, 1, 2, 2));
  EXPECT_EQ(map.edit({.remove = {7}, .add = {crate}}).error().message, "there is no obstacle 7");
  EXPECT_EQ(map.edit({.add = {crate, {{{3, 3}, {4, 4}}}}}).error().message,
            "the obstacle at [3, 3] encloses no area: give it a radius");
  EXPECT_FALSE(map.edit({.add = {crate}, .links = std::vector<MeshLink>{{{1, 5}, {10, 5}}}}));
  EXPECT_EQ(map.revision(), 0U);
  EXPECT_TRUE(map.mesh().obstacles().empty());

  const double area = census_of(map.mesh()).area;
  ASSERT_TRUE(map.add_obstacle({{{4, 5}}, 1}));
  EXPECT_NEAR(area - census_of(map.mesh()).area, std::numbers::pi, 0.05);
}

TEST(MeshMap, AStarWithAMarginKeepsItsNotches) {
  MeshMap map = map_of({{rectangle(0, 0, 20, 20)}});
  ASSERT_TRUE(map.add_obstacle({{{10, 18}, {5, 3}, {18, 12}, {2, 12}, {15, 3}}, 0.01}));
  EXPECT_EQ(map.find_path({1, 1}, {10, 4}).status, Status::ok);
}

TEST(MeshMap, AnObstacleChangesOnlyThePolygonsNearIt) {
  Yard yard{.side = 100};
  for (int x = 2; x < 100; x += 5) {
    for (int y = 2; y < 100; y += 5) {
      yard.blocks.push_back(rectangle(x, y, x + 1, y + 1));
    }
  }
  MeshMap map = map_of(yard);
  const Mesh before = map.mesh();
  ASSERT_TRUE(map.remove_obstacle(*map.add_obstacle(obstacle_of(rectangle(49, 49, 50.5, 50.5)))));
  int kept = 0;
  for (PolygonId polygon = 0; polygon < before.polygons().size(); ++polygon) {
    if (!before.box_of_polygon(polygon).overlaps({{40, 40}, {60, 60}})) {
      ++kept;
      ASSERT_TRUE(std::ranges::equal(before.edges_of(polygon), map.mesh().edges_of(polygon), {},
                                     &MeshEdge::from, &MeshEdge::from));
    }
  }
  EXPECT_GT(kept, 300);
}

TEST(MeshMap, ABatchDoesNotDependOnItsThreads) {
  const MeshMap map = two_rooms();
  std::vector<MeshTrip> trips;
  trips.reserve(40);
  for (int index = 0; index < 40; ++index) {
    trips.push_back({{1, index / 4.0}, {19, 10 - index / 5.0}});
  }
  ThreadPool pool(3);
  const auto paths = map.find_paths(trips, {Method::indexed}, {.executor = &pool});
  for (std::size_t index = 0; index < trips.size(); ++index) {
    EXPECT_EQ(
        paths[index].points,
        two_rooms().find_path(trips[index].start, trips[index].goal, {Method::indexed}).points);
  }
}

TEST(MeshMap, ForgedBytesAreRefusedOrHarmless) {
  MeshMap map = two_rooms();
  ASSERT_TRUE(map.add_obstacle(obstacle_of(rectangle(3, 3, 4, 4))));
  ASSERT_TRUE(map.prepare());
  ByteWriter writer;
  map.save(writer);
  int refused = 0;
  for (std::size_t index = 0; index < writer.bytes().size(); ++index) {
    std::vector<std::byte> bytes(writer.bytes().begin(), writer.bytes().end());
    bytes[index] ^= std::byte{1} << (index % 7);
    ByteReader reader(bytes);
    const auto loaded = MeshMap::load(reader);
    refused += loaded ? 0 : 1;
    if (loaded) {
      EXPECT_LT(loaded->find_path({1, 5}, {19, 5}).points.size(), 100U);
    }
  }
  EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace cairnway::testing
