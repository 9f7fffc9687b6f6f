#include "cli/scenario/scenario.hpp"

#include <fmt/core.h>

#include "cairnway/io/file.hpp"
#include "cli/format.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway::cli {
namespace {

/// Keeps every `step`th query, and every change to the world.
void thin_out(Scenario& scenario, std::size_t step) {
  std::vector<ScenarioQuery> kept;
  for (std::size_t index = 0; index < scenario.queries.size(); index += step) {
    kept.push_back(scenario.queries[index]);
  }
  scenario.queries = std::move(kept);
  for (ScenarioChange& change : scenario.changes) {
    change.before_query = (change.before_query + step - 1) / step;
  }
}

Result<> open_world(Invocation& invocation, const Scenario& scenario,
                    const std::filesystem::path& path) {
  if (invocation.options().has("map")) {
    return {};
  }
  if (scenario.map.empty()) {
    auto world = empty_world(scenario);
    CAIRNWAY_TRY(world);
    return invocation.use_map(stem_of(path), std::move(*world));
  }
  const auto map = find_scenario_map(scenario, path);
  CAIRNWAY_TRY(map);
  return invocation.load(*map);
}

Result<Tally> run_queries(Invocation& invocation, const Scenario& scenario) {
  Job job = invocation.job();
  if (!invocation.options().has("threads")) {
    job.executor = nullptr;
  }
  switch (invocation.file().kind()) {
    case MapKind::grid:
      return run_grid_scenario(invocation, scenario, job);
    case MapKind::mesh:
      return run_mesh_scenario(invocation, scenario, job);
    default:
      return Error{fmt::format("a scenario cannot run on a {}", name_of(invocation.file().kind()))};
  }
}

void print_tally(Invocation& invocation, const Tally& tally) {
  invocation.print_fact("method", name_of(tally.method()));
  invocation.print_fact("queries", count_text(tally.queries()));
  invocation.print_fact("wrong", count_text(tally.wrong()));
  for (const std::string& complaint : tally.complaints()) {
    invocation.print_fact("", complaint);
  }
  invocation.print_fact("time", fmt::format("{} on average, {} at the 99th percentile",
                                            time_text(tally.mean_microseconds()),
                                            time_text(tally.p99_microseconds())));
  invocation.print_fact("excess", fmt::format("{:.2f}% on average, {:.2f}% at most",
                                              100 * tally.mean_excess(), 100 * tally.max_excess()));
  invocation.print_fact("set-up", time_text(1e6 * tally.prepare_seconds) + ", keeping " +
                                      bytes_text(tally.index_bytes));
}

Result<Status> run_scenario(Invocation& invocation) {
  CAIRNWAY_TRY(invocation.check_out(std::array<std::string_view, 1>{".json"}));
  std::int32_t step = 1;
  CAIRNWAY_TRY(invocation.options().read("every", step));
  if (step < 1) {
    return invocation.options()["every"].mismatch("--every", "at least 1");
  }
  const std::filesystem::path path = *invocation.options()["file"].text();
  auto scenario = read_scenario(path);
  CAIRNWAY_TRY(scenario);
  thin_out(*scenario, static_cast<std::size_t>(step));
  CAIRNWAY_TRY(open_world(invocation, *scenario, path));
  const auto tally = run_queries(invocation, *scenario);
  CAIRNWAY_TRY(tally);

  print_tally(invocation, *tally);
  JsonWriter json;
  tally->write(json.begin_object());
  CAIRNWAY_TRY(invocation.give_json(json.end_object().text()));
  // A wrong answer has the exit status of a missing route.
  return tally->wrong() == 0 ? Status::ok : Status::unreachable;
}

}  // namespace

void add_scenario_command(Program& program) {
  program.commands.push_back(
      {.name = "scenario",
       .summary = "Run a Moving AI, GPPC dynamic or Polyanya benchmark and check every answer",
       .examples = "cairnway scenario arena.map.scen\n"
                   "cairnway scenario arena.map.scen --method astar --every 10 --json",
       .arguments = {{{"file", Syntax::text, "FILE", "The scenario"}}},
       .options = {{"map", Syntax::text, "MAP", "The map, if it is not beside the scenario"},
                   field::method,
                   {"every", Syntax::number, "N", "Run only every Nth query"},
                   field::diagonal,
                   field::metric,
                   field::terrain},
       .out = "Write the figures: .json",
       .run = run_scenario});
}

}  // namespace cairnway::cli
