#include "engine/crowd/venue.hpp"

#include <bit>
#include <cmath>
#include <string>

#include "cairnway/core/random.hpp"

namespace cairnway::crowds {

Result<> check_finite(const MeshFrame& frame, Position position, std::string_view role) {
  for (const double coordinate : {position.x, position.y, position.z}) {
    if (!(std::abs(coordinate) <= max_coordinate)) {
      return Error{"the " + std::string(role) + " must have finite coordinates up to " +
                   number_text(max_coordinate) + ", not " + number_text(coordinate)};
    }
  }
  if (position.z != 0 && !frame.is_level()) {
    return Error{"the " + std::string(role) + " has a z, but this map is flat: give [x, y]"};
  }
  return {};
}

void Fingerprint::add(double number) {
  value_ = Random(value_ ^ std::bit_cast<std::uint64_t>(number)).next();
}

}  // namespace cairnway::crowds
