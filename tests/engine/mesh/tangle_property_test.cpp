#include <gtest/gtest.h>

#include <cmath>

#include "cairnway/core/random.hpp"
#include "support/seed_count.hpp"
#include "yards.hpp"

// Outlines that cross themselves leave many vertices that are in line but for rounding.

namespace cairnway::testing {
namespace {

/// Turns, scales and shifts the plane, so that everything is rounded differently.
struct Placement {
  Point across{1, 0};
  Point origin;

  Point operator()(Point point) const {
    return origin + across * point.x + left_of(across) * point.y;
  }
};

std::vector<Ring> random_tangles(Random& random) {
  std::vector<Ring> rings(1 + random.below(2));
  for (Ring& ring : rings) {
    ring.resize(6 + random.below(18));
    for (Point& point : ring) {
      point = {random.below(8) * 1.0, random.below(random.below(8) > 0 ? 8 : 90) * 1.0};
    }
  }
  return rings;
}

MeshMap map_of_tangles(const std::vector<Ring>& rings, const Block& obstacle, Placement placement) {
  const auto placed = [&](Ring ring) {
    std::ranges::transform(ring, ring.begin(), placement);
    return ring;
  };
  std::vector<Shape> shapes;
  shapes.reserve(rings.size());
  for (const Ring& ring : rings) {
    shapes.push_back({placed(ring)});
  }
  MeshMap map = map_of(shapes);
  EXPECT_TRUE(map.add_obstacle(obstacle_of(placed(obstacle))));
  return map;
}

TEST(MeshProperty, PathsThroughTangledOutlinesDoNotDependOnRounding) {
  const std::array placements = {Placement{{0.1, 0}}, Placement{{0.8, 0.6}},
                                 Placement{{1.0 / 3, 0}, {700, -300}},
                                 Placement{{12, 5}, {500'000, 5'000'000}}};
  int bent_paths = 0;
  for (int seed = 0; seed < seed_count(600) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<Ring> rings = random_tangles(random);
    // A rare outline only goes back over itself.
    if (const auto alone = mesh_from_shapes(std::array{Shape{rings[0]}}); !alone) {
      EXPECT_NE(alone.error().message.find("no walkable area"), std::string::npos);
      continue;
    }
    const Point low{random.fraction() * 7, random.fraction() * 7};
    const Block obstacle = rectangle(low.x, low.y, low.x + 0.5, low.y + 0.5);
    const Placement placement = placements[seed % placements.size()];
    const MeshMap plain = map_of_tangles(rings, obstacle, {});
    const MeshMap moved = map_of_tangles(rings, obstacle, placement);
    for (int trip = 0; trip < 12; ++trip) {
      const MeshPlace from = plain.nearest(at({random.fraction() * 7, random.fraction() * 7}));
      const Position start = plain.random_point(from.position, random.next()).position;
      const Position goal = plain.random_point(start, random.next()).position;
      const MeshPath exact = plain.find_path(start, goal, {Method::any_angle});
      ASSERT_EQ(exact.status, Status::ok);
      bent_paths += exact.points.size() > 2 ? 1 : 0;
      EXPECT_NEAR(plain.find_path(start, goal, {Method::indexed}).cost, exact.cost, 1e-7);
      EXPECT_GE(plain.find_path(start, goal, {Method::corridor}).cost, exact.cost - 1e-9);
      for (const Method method : {Method::any_angle, Method::indexed}) {
        const MeshPath path = moved.find_path(at(placement({start.x, start.y})),
                                              at(placement({goal.x, goal.y})), {method});
        EXPECT_NEAR(path.cost / length(placement.across), exact.cost, 1e-6) << name_of(method);
      }
    }
  }
  EXPECT_GT(bent_paths, 1000);
}

}  // namespace
}  // namespace cairnway::testing
