#include "engine/grid/path_query.hpp"
#include "grid/field_data.hpp"

namespace cairnway {
namespace {

/// A flow field is a search from the goals, backwards.
CostField field_from(const GridMap& map, std::span<const Cell> sources, const FieldOptions& options,
                     bool towards_sources) {
  const std::string what = towards_sources ? "goal" : "start";
  if (sources.empty()) {
    return failed<CostField>({"there must be at least one " + what});
  }
  if (!(options.max_cost >= 0)) {
    return failed<CostField>({"max_cost must be 0 or more, not " + number_text(options.max_cost)});
  }
  if (const Result<> on_map = check_on_map(map.grid(), what, sources); !on_map) {
    return failed<CostField>(on_map.error());
  }
  const std::span<const Cell> units = towards_sources ? std::span<const Cell>() : sources;
  const auto loan = map.state().workspaces.borrow();
  GridWorkspace& workspace = loan->state().query.workspace;
  if (const Result<> entered = workspace.enter(map, options.movement, options.blocked, units);
      !entered) {
    return failed<CostField>(entered.error());
  }

  const GridView view = workspace.view(towards_sources);
  std::vector<std::uint32_t> numbers;
  workspace.sites.clear();
  for (std::uint32_t number = 0; number < sources.size(); ++number) {
    if (const Site site = view.lattice().site_of(sources[number]); view.is_open(site)) {
      workspace.sites.push_back(site);
      numbers.push_back(number);
    }
  }
  if (numbers.empty()) {
    return failed<CostField>(
        {.status = towards_sources ? Status::goal_blocked : Status::start_blocked});
  }
  return make_field(view, workspace.sites, numbers, options.max_cost, workspace.steps,
                    workspace.memory);
}

}  // namespace

CostField GridMap::flow_field(std::span<const Cell> goals, const FieldOptions& options) const {
  return field_from(*this, goals, options, true);
}

CostField GridMap::distances(std::span<const Cell> starts, const FieldOptions& options) const {
  return field_from(*this, starts, options, false);
}

}  // namespace cairnway
