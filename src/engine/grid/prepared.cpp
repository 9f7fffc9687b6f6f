#include "engine/grid/prepared.hpp"

namespace cairnway {

bool has_index(GridWorkspace& /*workspace*/) {
  return false;
}

Result<> find_prepared_route(Method method, GridWorkspace& /*workspace*/, Site /*start*/,
                             Site /*goal*/, Route& /*route*/, std::uint64_t& /*expanded*/) {
  return Error{std::string(name_of(method)) + " is not available on grids; use astar"};
}

}  // namespace cairnway
