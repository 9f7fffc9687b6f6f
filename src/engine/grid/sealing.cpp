#include "engine/grid/path_query.hpp"

namespace cairnway {
Result<bool> GridMap::would_seal(std::span<const Cell> building, Cell start, Cell goal,
                                 const Movement& movement) const {
  CAIRNWAY_TRY(check_on_map(grid(), "building cell", building));
  const auto loan = state_->workspaces.borrow();
  GridWorkspace& workspace = loan->state().query.workspace;
  GridPath path;
  const Status status =
      find_path(start, goal, {.movement = movement, .turns_only = true}, *loan, path);
  if (!path.message.empty()) {
    return Error{path.message, status};
  }
  if (status != Status::ok) {
    return false;
  }
  CAIRNWAY_TRY(workspace.enter(*this, movement, building));
  const GridView view = workspace.view();
  if (!view.is_open(view.lattice().site_of(start))) {
    return true;
  }
  if (is_clear(view, workspace.route)) {
    return false;
  }
  // Any route will do, and B* is the quickest to find one.
  const PathOptions built = {.method = Method::bstar,
                             .movement = movement,
                             .blocked = {building.begin(), building.end()},
                             .turns_only = true};
  return find_path(start, goal, built, *loan, path) != Status::ok;
}

}  // namespace cairnway
