#include "engine/grid/any_angle.hpp"

namespace cairnway {

Result<double> find_any_angle_path(GridWorkspace& /*workspace*/, Cell /*start*/, Cell /*goal*/,
                                   std::vector<Point>& /*points*/, std::uint64_t& /*expanded*/) {
  return Error{"any-angle is not available on grids; use smooth"};
}

}  // namespace cairnway
