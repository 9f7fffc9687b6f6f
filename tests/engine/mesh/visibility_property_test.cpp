#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include "cairnway/core/bytes.hpp"
#include "support/seed_count.hpp"
#include "yards.hpp"

namespace cairnway::testing {
namespace {

Yard random_yard(Random& random, bool whole, int most_blocks) {
  Yard yard;
  for (int count = 1 + random.below(most_blocks); count > 0; --count) {
    yard.blocks.push_back(random_block(random, yard.side, whole));
  }
  return yard;
}

/// Whole points often lie on walls, corners and the edges between polygons.
Point random_place(Random& random, bool whole) {
  if (whole && random.below(3) > 0) {
    return {random.below(33) / 2.0, random.below(33) / 2.0};
  }
  return {random.fraction() * 16, random.fraction() * 16};
}

void expect_walkable(const Yard& yard, const MeshPath& path, Point start, Point goal,
                     double radius) {
  ASSERT_EQ(path.points.front(), at(start));
  ASSERT_EQ(path.points.back(), at(goal));
  double total = 0;
  for (std::size_t index = 1; index < path.points.size(); ++index) {
    const Point from{path.points[index - 1].x, path.points[index - 1].y};
    const Point to{path.points[index].x, path.points[index].y};
    ASSERT_GE(yard.clearance(from, to), radius - 1e-7);
    total += distance(from, to);
  }
  EXPECT_NEAR(path.cost, total, 1e-9);
}

void expect_agreement(const MeshMap& map, const Yard& yard, Random& random, bool whole, int trips) {
  const ReferencePlane reference(yard);
  for (int trip = 0; trip < trips && !::testing::Test::HasFailure(); ++trip) {
    const Point start = random_place(random, whole);
    const Point goal = random_place(random, whole);
    SCOPED_TRACE(::testing::Message()
                 << start.x << "," << start.y << " to " << goal.x << "," << goal.y);
    const MeshPath exact = map.find_path(at(start), at(goal), {Method::any_angle});
    // The reference alone lets an end lie a little inside a wall.
    const bool is_in_wall = std::min(yard.clearance(start, start), yard.clearance(goal, goal)) < 0;
    if (is_in_wall || !reference.can_stand(start) || !reference.can_stand(goal)) {
      ASSERT_TRUE(exact.status == Status::start_blocked || exact.status == Status::goal_blocked ||
                  exact.status == Status::out_of_bounds);
      continue;
    }
    const auto shortest = reference.shortest(start, goal);
    ASSERT_EQ(exact.status, shortest ? Status::ok : Status::unreachable);
    const MeshPath indexed = map.find_path(at(start), at(goal), {Method::indexed});
    const MeshPath corridor = map.find_path(at(start), at(goal), {Method::corridor});
    ASSERT_EQ(indexed.status, exact.status);
    ASSERT_EQ(corridor.status, exact.status);
    if (!shortest) {
      continue;
    }
    const bool is_clear_of_walls = reference.is_free(start) && reference.is_free(goal);
    EXPECT_NEAR(exact.cost, *shortest, is_clear_of_walls ? 1e-5 : 1e-3);
    EXPECT_NEAR(indexed.cost, exact.cost, 1e-9);
    EXPECT_GE(corridor.cost, exact.cost - 1e-9);
    for (const MeshPath* path : {&exact, &indexed, &corridor}) {
      expect_walkable(yard, *path, start, goal, 0);
    }
    const bool is_straight = exact.cost < distance(start, goal) + 1e-11;
    EXPECT_EQ(map.line(at(start), at(goal)).status, is_straight ? Status::ok : Status::unreachable);
  }
}

MeshMap saved_and_loaded(const MeshMap& map) {
  ByteWriter writer;
  map.save(writer);
  ByteReader reader(writer.bytes());
  auto loaded = MeshMap::load(reader);
  EXPECT_TRUE(loaded) << loaded.error().message;
  return *std::move(loaded);
}

TEST(MeshProperty, PathsMatchAVisibilityGraph) {
  for (int seed = 0; seed < seed_count(200) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool whole = seed % 4 != 0;
    const Yard yard = random_yard(random, whole, 24);
    expect_agreement(map_of(yard), yard, random, whole, 20);
  }
}

TEST(MeshProperty, PathsMatchAVisibilityGraphAfterObstaclesComeAndGo) {
  for (int seed = 0; seed < seed_count(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool whole = seed % 4 != 0;
    const Yard bare = random_yard(random, whole, 8);
    MeshMap map = map_of(bare);
    const std::size_t first_count = map.mesh().walkable_count();
    std::map<ObstacleId, Block> standing;
    for (int edit = 0; edit < 30 && !HasFailure(); ++edit) {
      SCOPED_TRACE(edit);
      if (!standing.empty() && random.below(5) < 2) {
        const auto gone = std::next(standing.begin(), random.below(std::ssize(standing)));
        ASSERT_TRUE(map.remove_obstacle(gone->first));
        standing.erase(gone);
      } else {
        const Block block = random_block(random, bare.side, whole);
        standing[*map.add_obstacle(obstacle_of(block))] = block;
      }
      if (edit % 10 == 9) {
        ASSERT_TRUE(map.prepare());
        map = saved_and_loaded(map);
      }
      Yard yard = bare;
      for (const auto& [obstacle, block] : standing) {
        yard.blocks.push_back(block);
      }
      expect_agreement(map, yard, random, whole, 4);
    }
    for (const auto& [obstacle, block] : standing) {
      ASSERT_TRUE(map.remove_obstacle(obstacle));
    }
    expect_agreement(map, bare, random, whole, 4);
    EXPECT_LE(map.mesh().walkable_count(), 2 * first_count + 2);
  }
}

// Polygons inside and outside the disc give a length from below and from above.
TEST(MeshProperty, ADiscTakesTheShortestPathThatKeepsItsRadius) {
  int routed = 0;
  for (int seed = 0; seed < seed_count(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool whole = seed % 2 == 0;
    const Yard yard = random_yard(random, whole, 14);
    const double radius = whole ? 0.5 : 0.05 + random.fraction();
    const MeshMap map = map_of(yard);
    const ReferencePlane below(yard, radius * 0.9999, radius * 0.9999);
    const ReferencePlane above(yard, radius / std::cos(std::numbers::pi / 24), radius);
    for (int trip = 0; trip < 20; ++trip) {
      const Point start = random_place(random, whole);
      const Point goal = random_place(random, whole);
      SCOPED_TRACE(::testing::Message()
                   << start.x << "," << start.y << " to " << goal.x << "," << goal.y);
      const MeshPath path = map.find_path(at(start), at(goal), {.agent = {radius}});
      const MeshPath corridor = map.find_path(at(start), at(goal), {Method::corridor, {radius}});
      ASSERT_EQ(corridor.status, path.status);
      const bool has_room = above.is_free(start) && above.is_free(goal);
      if (const auto most = has_room ? above.shortest(start, goal) : std::nullopt) {
        ASSERT_EQ(path.status, Status::ok);
        EXPECT_LE(path.cost, *most + 0.01 * radius);
      }
      if (path) {
        ++routed;
        EXPECT_GE(path.cost, below.shortest(start, goal).value_or(endless) - 1e-6);
        expect_walkable(yard, path, start, goal, radius);
        expect_walkable(yard, corridor, start, goal, radius);
      }
    }
  }
  EXPECT_GT(routed, 100);
}

void slide_about(int seed) {
  SCOPED_TRACE(seed);
  Random random(seed);
  const Yard yard = random_yard(random, seed % 2 == 0, 14);
  const MeshMap map = map_of(yard);
  const MeshAgent agent{seed % 3 == 0 ? 0 : 0.3};
  MeshPlace place = map.nearest({8, 8}, agent);
  for (int move = 0; move < 100; ++move) {
    ASSERT_TRUE(place) << place.message;
    const Point here{place.position.x, place.position.y};
    ASSERT_GE(yard.clearance(here, here), agent.radius - 1e-7);
    const Point wish = here + (random_place(random, true) - Point{8, 8}) * 0.5;
    const MeshPlace next = map.slide(place.position, at(wish), agent);
    ASSERT_TRUE(map.find_path(place.position, next.position, {.agent = agent}));
    place = next;
  }
}

TEST(MeshProperty, SlidingNeverEntersAWall) {
  for (int seed = 0; seed < seed_count(40) && !HasFailure(); ++seed) {
    slide_about(seed);
  }
}

// On these, rounding adds up until a slide would end just off the mesh.
TEST(MeshProperty, SlidingDoesNotDriftOffTheMesh) {
  for (const int seed : {1845, 5223, 7617, 20019}) {
    slide_about(seed);
  }
}

TEST(MeshProperty, AMeshThatIsTurnedAndFarFromTheOriginGivesTheSameLengths) {
  const auto moved = [](Point point) {
    return Point{0.6 * point.x - 0.8 * point.y + 4.5e5, 0.8 * point.x + 0.6 * point.y + 5.3e6};
  };
  for (int seed = 0; seed < seed_count(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Yard yard = random_yard(random, true, 24);
    Shape shape{yard.outline(), yard.blocks};
    std::ranges::transform(shape.outline, shape.outline.begin(), moved);
    for (Ring& hole : shape.holes) {
      std::ranges::transform(hole, hole.begin(), moved);
    }
    const MeshMap near = map_of(yard);
    const MeshMap far = map_of({shape});
    for (int trip = 0; trip < 20; ++trip) {
      const Point start = random_place(random, true);
      const Point goal = random_place(random, true);
      const MeshPath expected = near.find_path(at(start), at(goal));
      for (const Method method : {Method::any_angle, Method::indexed}) {
        const MeshPath path = far.find_path(at(moved(start)), at(moved(goal)), {method});
        ASSERT_EQ(static_cast<bool>(path), static_cast<bool>(expected));
        EXPECT_NEAR(path.cost, expected.cost, 1e-6);
      }
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
