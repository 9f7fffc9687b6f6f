#include "cli/crowd/command.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "cairnway/draw/crowd_film.hpp"
#include "cairnway/io/file.hpp"
#include "cli/crowd/scene.hpp"
#include "cli/format.hpp"
#include "protocol/crowd/requests.hpp"

namespace cairnway::cli {
namespace {

/// How many steps were taken, and how long the crowd's own work took.
struct Run {
  std::uint64_t steps = 0;
  double microseconds = 0;
};

/// Is shown the crowd before the first step and after each.
using Watcher = FunctionRef<Result<>(std::uint64_t step)>;

Result<> play(Scene& scene, const Job& job, Watcher watch, Run& run) {
  Crowd& crowd = scene.crowd().crowd;
  CAIRNWAY_TRY(watch(0));
  while (run.steps < scene.steps()) {
    CAIRNWAY_TRY(scene.send_events(run.steps));
    const Stopwatch stopwatch;
    CAIRNWAY_TRY(crowd.step(scene.dt(), job));
    run.microseconds += stopwatch.microseconds();
    CAIRNWAY_TRY(watch(++run.steps));
    if (!scene.has_events_left() && crowd.is_at_rest()) {
      break;
    }
    job.report("moving", static_cast<double>(run.steps) / static_cast<double>(scene.steps()));
  }
  return {};
}

template <class Number>
void append_cell(std::string& rows, Number number, char end) {
  std::array<char, 32> text{};
  rows.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr) +=
      end;
}

Result<> play_into_tracks(Scene& scene, const Job& job, OutputFile& file, Run& run) {
  const CrowdCoordinates& coordinates = scene.crowd().coordinates;
  const bool has_z = coordinates.has_heights();
  CAIRNWAY_TRY(file.write(has_z ? "step,agent,x,y,z\n" : "step,agent,x,y\n"));
  std::vector<Agent> agents;
  std::string rows;
  const auto write_rows = [&](std::uint64_t step) {
    scene.crowd().crowd.agents(agents);
    rows.clear();
    for (const Agent& agent : agents) {
      const Position position = coordinates.position_out(agent.position);
      append_cell(rows, step, ',');
      append_cell(rows, agent.id, ',');
      append_cell(rows, position.x, ',');
      append_cell(rows, position.y, has_z ? ',' : '\n');
      if (has_z) {
        append_cell(rows, position.z, '\n');
      }
    }
    return file.write(rows);
  };
  return play(scene, job, write_rows, run);
}

Result<> play_into_film(Invocation& invocation, Scene& scene, Run& run) {
  const MapFile& file = scene.map().file;
  CrowdFilm film = file.kind() == MapKind::grid ? CrowdFilm(file.grid()) : CrowdFilm(file.mesh());
  const Crowd& crowd = scene.crowd().crowd;
  const auto shoot = [&](std::uint64_t step) {
    film.offer(crowd, static_cast<double>(step) * scene.dt());
    return Result<>();
  };
  CAIRNWAY_TRY(play(scene, invocation.job(), shoot, run));
  film.end(crowd, static_cast<double>(run.steps) * scene.dt());
  if (invocation.out_extension() == ".png") {
    return invocation.save(compose(film.stills()));
  }
  const auto bytes = invocation.out_extension() == ".gif" ? film.gif() : film.svg();
  CAIRNWAY_TRY(bytes);
  return invocation.save(*bytes);
}

Result<> play_into_output(Invocation& invocation, Scene& scene, Run& run) {
  if (invocation.out_extension() == ".csv") {
    return invocation.save(
        [&](OutputFile& file) { return play_into_tracks(scene, invocation.job(), file, run); });
  }
  if (invocation.wants_picture() || invocation.out_extension() == ".gif") {
    return play_into_film(invocation, scene, run);
  }
  return play(scene, invocation.job(), [](std::uint64_t) { return Result<>(); }, run);
}

Result<Status> run_crowd(Invocation& invocation) {
  CAIRNWAY_TRY(invocation.check_out(
      std::to_array<std::string_view>({".csv", ".gif", ".svg", ".png", ".json"})));
  Scene scene(invocation);
  CAIRNWAY_TRY(scene.open(invocation.options()["scene"].text().value_or("")));
  Run run;
  CAIRNWAY_TRY(play_into_output(invocation, scene, run));

  const CrowdSummary summary = scene.crowd().crowd.summary();
  invocation.print_fact("agents", count_text(summary.agents));
  invocation.print_fact("arrived", count_text(summary.arrived));
  if (summary.unreachable > 0) {
    invocation.print_fact("unreachable", count_text(summary.unreachable));
  }
  const auto steps = static_cast<double>(run.steps);
  invocation.print_fact("steps", fmt::format("{}, to a time of {}", count_text(run.steps),
                                             cost_text(steps * scene.dt())));
  invocation.print_fact("time", time_text(run.microseconds / std::max(steps, 1.0)) + " a step");

  const bool is_done = summary.planning + summary.moving + summary.unreachable == 0;
  const Status status = is_done ? Status::ok : Status::partial;
  JsonWriter json;
  json.begin_object().field("status", name_of(status));
  write_progress(summary, run.steps, run.microseconds, json);
  CAIRNWAY_TRY(invocation.give_json(json.end_object().text()));
  return status;
}

}  // namespace

void add_crowd_command(Program& program) {
  program.commands.push_back(
      {.name = "crowd",
       .summary = "Move the agents of a scene to their goals",
       .examples = "cairnway crowd examples/crowds/doorway.json --out doorway.gif\n"
                   "cairnway crowd scene.json --out tracks.csv --json",
       .arguments = {{{"scene", Syntax::text, "SCENE", "A JSON file with a map and agents"}}},
       .options = {{"map", Syntax::text, "MAP", "A map to use in place of the scene's"},
                   field::dt,
                   field::steps},
       .out = "Write the tracks (.csv), an animation (.gif, .svg), stills (.png) or .json",
       .run = run_crowd});
}

}  // namespace cairnway::cli
