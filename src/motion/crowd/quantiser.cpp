#include "motion/crowd/quantiser.hpp"

namespace cairnway::crowds {

// The map lies in the middle third of the range, which leaves room for obstacles beyond its edge.
Quantiser::Quantiser(const Box& bounds, double headroom) : headroom_(headroom) {
  const double side = std::max(bounds.size().x, bounds.size().y);
  corner_ = bounds.low - Point{side, side};
  quantum_ = static_cast<float>(3 * side / last_quantum);
  quanta_per_unit_ = 1 / quantum_;
  const Body::Disc low = disc_at({bounds.low}, 0);
  const Body::Disc high = disc_at({bounds.high}, 0);
  map_ = {low.x, low.y, high.x, high.y};
}

}  // namespace cairnway::crowds
