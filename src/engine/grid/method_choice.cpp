#include "engine/grid/method_choice.hpp"

#include <string>

#include "engine/grid/prepared.hpp"

namespace cairnway {
namespace {

Error refusal(Method method, std::string_view what) {
  return {std::string(name_of(method)) + " cannot serve " + std::string(what) + "; use astar"};
}

bool runs_in_one_piece(Method method) {
  return method == Method::indexed || method == Method::hpa || method == Method::any_angle;
}

Result<> check_named_method(const CompiledGrid& grid, const PathOptions& options) {
  const Method method = options.method;
  if (method > Method::indexed) {
    return refusal(method, "a grid");
  }
  if (method == Method::jps || method == Method::any_angle) {
    if (!grid.costs().is_uniform()) {
      return refusal(method, "mixed terrain");
    }
    if (grid.has_links()) {
      return refusal(method, "a grid with links");
    }
    if (method == Method::jps ? !grid.can_jump() : !grid.lattice().is_square()) {
      return refusal(method, "the topology " + std::string(name_of(grid.grid().shape().topology)));
    }
  }
  if (method == Method::hpa && grid.has_links()) {
    return refusal(method, "a grid with links");
  }
  if (ignores_obstacles(method) && !options.blocked.empty()) {
    return refusal(method, "a request with blocked cells");
  }
  if (runs_in_one_piece(method) && options.budget != unlimited) {
    return refusal(method, "a request with a budget");
  }
  if (runs_in_one_piece(method) && options.trace) {
    return refusal(method, "a trace of expanded cells");
  }
  return {};
}

}  // namespace

Result<Method> choose_method(GridWorkspace& workspace, const PathOptions& options) {
  const CompiledGrid& grid = workspace.grid();
  if (options.smooth != Smooth::none && !grid.lattice().is_square()) {
    return Error{"smooth needs a square grid, but this one is " +
                 std::string(name_of(grid.grid().shape().topology))};
  }
  if (options.method != Method::automatic) {
    CAIRNWAY_TRY(check_named_method(grid, options));
    return options.method;
  }
  if (!options.trace && has_index(workspace)) {
    return Method::indexed;
  }
  return grid.can_jump() ? Method::jps : Method::astar;
}

}  // namespace cairnway
