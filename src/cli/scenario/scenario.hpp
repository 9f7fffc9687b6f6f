#pragma once

#include "cli/invocation.hpp"
#include "cli/scenario/tally.hpp"

namespace cairnway::cli {

/// Adds `scenario`, which runs a benchmark file and checks every answer.
void add_scenario_command(Program& program);

/// Runs a scenario's queries on the invocation's map, with its options and on the workers of `job`.
Result<Tally> run_grid_scenario(Invocation& invocation, const Scenario& scenario, const Job& job);
Result<Tally> run_mesh_scenario(Invocation& invocation, const Scenario& scenario, const Job& job);

/// The open world in which a dynamic scenario begins.
Result<MapFile> empty_world(const Scenario& scenario);

}  // namespace cairnway::cli
