#include "support/crowd_scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "cairnway/core/random.hpp"

namespace cairnway::testing {
namespace {

constexpr double spacing = 1.25;

std::vector<std::string> open_rows(double width, double height) {
  return {static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), '.')};
}

/// The side of a square group, and the places in it from its middle.
double side_of_group(std::size_t count) {
  return std::ceil(std::sqrt(static_cast<double>(count))) * spacing;
}

Point place_in_group(std::size_t index, std::size_t count) {
  const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  const std::size_t row = index / across;
  const double middle = static_cast<double>(across - 1) / 2;
  return Point{static_cast<double>(index % across) - middle, static_cast<double>(row) - middle} *
         spacing;
}

/// Two rooms that each hold a group of `count`. Returns the scene and the middles of the rooms.
std::pair<CrowdScene, std::array<Point, 2>> two_rooms(std::size_t count, int width, int depth) {
  const int room = static_cast<int>(side_of_group(count)) + 12;
  CrowdScene scene = {.rows = open_rows(2 * room + depth, room), .gap = static_cast<double>(width)};
  const int door = (room - width) / 2;
  for (int y = 0; y < room; ++y) {
    if (y < door || y >= door + width) {
      scene.rows[y].replace(room, depth, depth, '#');
    }
  }
  const double middle = (room - 1) / 2.0;
  return {scene, {{{middle - 2, middle}, {middle + room + depth + 2, middle}}}};
}

double depth_in_wall(const std::vector<std::string>& rows, Point centre, double radius) {
  double deepest = 0;
  for (auto y = std::lround(centre.y - radius); y <= std::lround(centre.y + radius); ++y) {
    for (auto x = std::lround(centre.x - radius); x <= std::lround(centre.x + radius); ++x) {
      if (x < 0 || y < 0 || y >= std::ssize(rows) || x >= std::ssize(rows[0]) ||
          rows[y][x] == '#') {
        const Point gap = {std::max(std::abs(centre.x - static_cast<double>(x)) - 0.5, 0.0),
                           std::max(std::abs(centre.y - static_cast<double>(y)) - 0.5, 0.0)};
        deepest = std::max(deepest, 1 - length(gap) / radius);
      }
    }
  }
  return deepest;
}

}  // namespace

CrowdScene circle_swap(std::size_t count) {
  const double turn = 2 * std::numbers::pi / static_cast<double>(count);
  const double radius = std::max(spacing / turn, 8.0);
  CrowdScene scene = {open_rows(2 * radius + 8, 2 * radius + 8)};
  const Point middle = {radius + 3, radius + 3};
  for (std::size_t index = 0; index < count; ++index) {
    const double angle = turn * static_cast<double>(index);
    const Point offset = Point{std::cos(angle), std::sin(angle)} * radius;
    scene.agents.push_back({middle + offset, middle - offset});
  }
  return scene;
}

CrowdScene crossing_groups(std::size_t count) {
  const double side = side_of_group(count / 4);
  const double reach = std::ceil(side + 6);
  const double half = std::ceil(reach + side / 2 + 3);
  CrowdScene scene = {open_rows(2 * half + 1, 2 * half + 1)};
  for (const Point way : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
    for (std::size_t index = 0; index < count / 4; ++index) {
      const Point place = Point{half, half} + place_in_group(index, count / 4);
      scene.agents.push_back({place - way * reach, place + way * reach});
    }
  }
  return scene;
}

CrowdScene doorway(std::size_t count, int width, int depth) {
  auto [scene, middles] = two_rooms(count / 2, width, depth);
  for (const std::size_t from : {0, 1}) {
    for (std::size_t index = 0; index < count / 2; ++index) {
      const Point place = place_in_group(index, count / 2);
      scene.agents.push_back({middles[from] + place, middles[1 - from] + place});
    }
  }
  return scene;
}

CrowdScene gathering(std::size_t count, int gate_width) {
  auto [scene, middles] = two_rooms(count, gate_width, 1);
  for (std::size_t index = 0; index < count; ++index) {
    scene.agents.push_back({middles[0] + place_in_group(index, count), middles[1]});
  }
  return scene;
}

CrowdScene milling(std::size_t count) {
  constexpr double spread = 1.6;
  const double side = side_of_group(count) * spread + 4;
  const auto place = [&](std::size_t index) {
    return Point{side / 2, side / 2} + place_in_group(index, count) * spread;
  };
  std::vector<std::size_t> goals(count);
  std::iota(goals.begin(), goals.end(), 0);
  Random random(count);
  CrowdScene scene = {open_rows(side + 1, side + 1)};
  for (std::size_t index = 0; index < count; ++index) {
    std::swap(goals[index], goals[index + random.below(count - index)]);
    scene.agents.push_back({place(index), place(goals[index])});
  }
  return scene;
}

CrowdScene scattered(std::size_t count, std::uint64_t seed) {
  // Blocks stand in plots with streets between them, so every goal can be reached.
  constexpr int plot = 8;
  Random random(seed);
  const int plots = static_cast<int>(std::sqrt(static_cast<double>(count)) / 2) + 2;
  CrowdScene scene = {open_rows(plots * plot, plots * plot)};
  for (int block = 0; block < plots * plots; ++block) {
    const int width = 1 + random.below(5);
    for (int y = random.below(5); y >= 0; --y) {
      scene.rows[block / plots * plot + 3 + y].replace(block % plots * plot + 3, width, width, '#');
    }
  }
  std::vector<Point> places;
  for (int y = 1; y < plots * plot - 1; y += 2) {
    for (int x = 1; x < plots * plot - 1; x += 2) {
      if (depth_in_wall(scene.rows, centre_of({x, y}), 0.8) == 0) {
        places.push_back(centre_of({x, y}));
      }
    }
  }
  const auto draw = [&](std::vector<Point>& from) {
    std::swap(from[random.below(from.size())], from.back());
    const Point place = from.back();
    from.pop_back();
    return place;
  };
  std::vector<Point> goals = places;
  for (std::size_t index = 0; index < count; ++index) {
    scene.agents.push_back(
        {draw(places), draw(goals), 0.25 + 0.5 * random.fraction(), 1 + 1.4 * random.fraction()});
  }
  return scene;
}

void CrowdReferee::watch(const CrowdScene& scene, const std::vector<Point>& positions) {
  std::vector<std::size_t> by_x(positions.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  std::ranges::sort(by_x, {}, [&](std::size_t agent) { return positions[agent].x; });
  const double widest = std::ranges::max(scene.agents, {}, &Traveller::radius).radius;
  for (auto first = by_x.begin(); first != by_x.end(); ++first) {
    const Point at = positions[*first];
    const double radius = scene.agents[*first].radius;
    deepest_in_wall_ = std::isfinite(length(at))
                           ? std::max(deepest_in_wall_, depth_in_wall(scene.rows, at, radius))
                           : 1;
    for (auto next = first + 1; next != by_x.end() && positions[*next].x < at.x + radius + widest;
         ++next) {
      const double other = scene.agents[*next].radius;
      const double depth = radius + other - distance(at, positions[*next]);
      deepest_overlap_ = std::max(deepest_overlap_, depth / (2 * std::min(radius, other)));
    }
  }
}

std::size_t CrowdReferee::count_arrived(const CrowdScene& scene,
                                        const std::vector<Point>& positions) {
  std::map<std::pair<double, double>, double> sharers;
  for (const Traveller& agent : scene.agents) {
    ++sharers[{agent.goal.x, agent.goal.y}];
  }
  std::size_t arrived = 0;
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Traveller& agent = scene.agents[index];
    const double count = sharers[{agent.goal.x, agent.goal.y}];
    const double reach = agent.radius * (count == 1 ? 1 : 1 + std::sqrt(3 * count));
    arrived += distance(positions[index], agent.goal) <= reach ? 1 : 0;
  }
  return arrived;
}

}  // namespace cairnway::testing
