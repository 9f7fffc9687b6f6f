#pragma once

#include <algorithm>
#include <cstdint>

#include "cairnway/mesh/frame.hpp"
#include "motion/crowd/body.hpp"
#include "motion/crowd/sieve.hpp"

namespace cairnway::crowds {

/// Turns places on a map into the whole numbers of a `Body`.
class Quantiser {
 public:
  /// `headroom` is the difference in height at which agents pass over each other; 0 on a flat map.
  Quantiser(const Box& bounds, double headroom);

  double quantum() const { return quantum_; }
  bool has_floors() const { return headroom_ > 0; }
  /// The map's bounds.
  const Window& map() const { return map_; }
  Body::Disc disc_at(Spot spot, double radius) const {
    const Point quanta = (spot.at - corner_) * quanta_per_unit_;
    return {static_cast<std::int32_t>(std::min(std::max(quanta.x, 0.0), last_quantum)),
            static_cast<std::int32_t>(std::min(std::max(quanta.y, 0.0), last_quantum)),
            static_cast<float>(radius),
            has_floors() ? static_cast<float>(spot.height / headroom_) : 0};
  }

 private:
  static constexpr double last_quantum = 0x1p30 - 1;

  Window map_;
  Point corner_;
  double quantum_;
  double quanta_per_unit_;
  double headroom_;
};

}  // namespace cairnway::crowds
