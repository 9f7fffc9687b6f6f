#include "engine/grid/path_query.hpp"

namespace cairnway {
namespace {

/// Searches from each end in turn, for twice as long each time, so that a sealed base is not
/// found by flooding the whole world around it.
bool has_route(GridWorkspace& workspace, Site start, Site goal) {
  std::uint64_t expanded = 0;
  for (std::uint64_t budget = 1024;; budget *= 2) {
    for (const bool reversed : {false, true}) {
      const GridView view = workspace.view(reversed);
      workspace.steps.begin(view, {reversed ? &goal : &start, 1},
                            {.target = reversed ? start : goal}, workspace.memory);
      const Status status = workspace.steps.run(view, workspace.memory, {budget, expanded});
      if (status != Status::out_of_budget) {
        return status == Status::ok;
      }
    }
  }
}

}  // namespace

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
  const Site from = view.lattice().site_of(start);
  const Site to = view.lattice().site_of(goal);
  if (!view.is_open(from) || !view.is_open(to)) {
    return true;
  }
  return !is_clear(view, workspace.route) && !has_route(workspace, from, to);
}

}  // namespace cairnway
