#include "motion/smoothing.hpp"

namespace cairnway {

double Smoother::smooth(const GridView& view, const Route& route, bool rounded,
                        std::vector<Point>& points) {
  const std::span<const Cell> turns = route.turns;
  const auto smooth_walk = [&](std::size_t first_turn, std::size_t end_turn) {
    const std::size_t first_point = points.size();
    const double cost = pull_taut(view, turns.subspan(first_turn, end_turn - first_turn), points);
    return rounded ? round_corners(view, points, first_point) : cost;
  };
  const Lattice& lattice = view.lattice();
  double cost = 0;
  std::size_t first_turn = 0;
  for (const std::size_t leg : route.link_legs) {
    cost += smooth_walk(first_turn, leg + 1);
    first_turn = leg + 1;
    cost += view.links()
                .between(lattice.site_at(turns[leg]), lattice.site_at(turns[leg + 1]))
                ->true_cost;
  }
  return cost + smooth_walk(first_turn, turns.size());
}

}  // namespace cairnway
