#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/crowd.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "support/crowd_scenes.hpp"

namespace cairnway::testing {

/// Ends the program if a call that should work has not.
template <class Value>
Value must(Result<Value>&& result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::abort();
  }
  if constexpr (!std::is_void_v<Value>) {
    return *std::move(result);
  }
}

/// All that a crowd holds.
inline std::vector<std::byte> saved_bytes(const Crowd& crowd) {
  ByteWriter writer;
  crowd.save(writer);
  return {writer.bytes().begin(), writer.bytes().end()};
}

/// Which kind of map a scene's rows become.
enum class MapType : std::uint8_t { grid, mesh };

/// A scene's map and crowd, and a referee who watches them. It must stay where it is made.
class CrowdRun {
 public:
  explicit CrowdRun(CrowdScene scene, const CrowdOptions& options = {},
                    MapType type = MapType::grid)
      : scene_(std::move(scene)),
        grid_(must(Grid::from_rows(scene_.rows))),
        mesh_(type == MapType::mesh ? std::optional(MeshMap(must(mesh_from_grid(grid_))))
                                    : std::nullopt),
        crowd_(must(mesh_ ? Crowd::create(*mesh_, options) : Crowd::create(grid_, options))) {
    for (const auto& [start, goal, radius, speed] : scene_.agents) {
      must(crowd_.add({start.x, start.y}, {goal.x, goal.y}, {.radius = radius, .speed = speed}));
    }
  }
  CrowdRun(const CrowdRun&) = delete;

  Crowd& crowd() { return crowd_; }
  const GridMap& grid() const { return grid_; }
  const MeshMap& mesh() const { return *mesh_; }
  const CrowdReferee& referee() const { return referee_; }

  /// Of the scene's agents.
  std::vector<Point> positions() const {
    std::vector<Point> points;
    for (const Agent& agent : crowd_.agents()) {
      points.push_back({agent.position.x, agent.position.y});
    }
    points.resize(scene_.agents.size());
    return points;
  }

  void step(double dt, const Job& job = {}) { must(crowd_.step(dt, job)); }
  /// Shows the referee where the agents are, and returns how many have arrived.
  std::size_t watch() {
    const std::vector<Point> points = positions();
    referee_.watch(scene_, points);
    return CrowdReferee::count_arrived(scene_, points);
  }

  /// Makes walls of the cells from `first` to `last`, on whichever map the crowd is.
  void build_wall(Cell first, Cell last) {
    for (std::int32_t y = first.y; y <= last.y; ++y) {
      for (std::int32_t x = first.x; x <= last.x; ++x) {
        scene_.rows[y][x] = '#';
        must(grid_.edit({{{x, y}, wall}}));
      }
    }
    if (mesh_) {
      const Box box = Box{centre_of(first), centre_of(last)}.grown(0.5);
      must(mesh_->add_obstacle({{{box.low.x, box.low.y},
                                 {box.high.x, box.low.y},
                                 {box.high.x, box.high.y},
                                 {box.low.x, box.high.y}}}));
    }
  }

  /// Three times what the longest walk and the passage of the gap should take.
  double time_allowed() const {
    const auto cell_at = [](Point point) {
      return Cell{static_cast<int>(std::lround(point.x)), static_cast<int>(std::lround(point.y))};
    };
    double walk = 0;
    double passage = 0;
    for (const auto& [start, goal, radius, speed] : scene_.agents) {
      const GridPath path =
          grid_.find_path(cell_at(start), cell_at(goal), {.smooth = Smooth::taut});
      double length = 0;
      for (std::size_t index = 1; index < path.points.size(); ++index) {
        length += distance(path.points[index - 1], path.points[index]);
      }
      walk = std::max(walk, length / speed);
      passage += 4 * radius * radius / (scene_.gap * speed);
    }
    return 3 * (walk + passage);
  }

  /// Watches until 99% have arrived. Returns the time, which is endless after `limit`.
  double time_to_arrive(double dt, double limit, int steps_between_looks = 1) {
    for (int steps = 1; steps * dt <= limit; ++steps) {
      step(dt);
      if (steps % steps_between_looks == 0 && 100 * watch() >= 99 * scene_.agents.size()) {
        return steps * dt;
      }
    }
    return endless;
  }

 private:
  CrowdScene scene_;
  GridMap grid_;
  std::optional<MeshMap> mesh_;
  Crowd crowd_;
  CrowdReferee referee_;
};

}  // namespace cairnway::testing
