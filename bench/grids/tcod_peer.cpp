#include <libtcod/path.h>

#include <numbers>

#include "grids/library_peers.hpp"

namespace cairnway::bench {
namespace {

/// libtcod's own maps cut corners and have no terrain, so it is given a cost function.
class TcodPeer final : public LibraryPeer {
 public:
  explicit TcodPeer(testing::Rows rows) : rows_(std::move(rows)) {
    const int width = static_cast<int>(rows_[0].size());
    const int height = static_cast<int>(rows_.size());
    constexpr float diagonal = std::numbers::sqrt2_v<float>;
    path_ = TCOD_path_new_using_function(width, height, step_cost, &rows_, diagonal);
    flood_ = TCOD_dijkstra_new_using_function(width, height, step_cost, &rows_, diagonal);
  }
  TcodPeer(const TcodPeer&) = delete;
  ~TcodPeer() override {
    TCOD_path_delete(path_);
    TCOD_dijkstra_delete(flood_);
  }

  double find_path(Cell start, Cell goal) override {
    TCOD_path_compute(path_, start.x, start.y, goal.x, goal.y);
    double cost = 0;
    for (Cell next; TCOD_path_walk(path_, &next.x, &next.y, false); start = next) {
      cost += distance(centre_of(start), centre_of(next)) * step_multiplier(rows_, start, next);
    }
    return cost;
  }

  double flood(Cell start, Cell probe) override {
    TCOD_dijkstra_compute(flood_, start.x, start.y);
    return TCOD_dijkstra_get_distance(flood_, probe.x, probe.y);
  }

 private:
  static float step_cost(int from_x, int from_y, int to_x, int to_y, void* rows) {
    return static_cast<float>(
        step_multiplier(*static_cast<testing::Rows*>(rows), {from_x, from_y}, {to_x, to_y}));
  }

  testing::Rows rows_;
  TCOD_path_t path_;
  TCOD_dijkstra_t flood_;
};

}  // namespace

std::unique_ptr<LibraryPeer> make_tcod_peer(const testing::Rows& rows) {
  return std::make_unique<TcodPeer>(rows);
}

}  // namespace cairnway::bench
