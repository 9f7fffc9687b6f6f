#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "cairnway/core/stopwatch.hpp"
#include "support/crowd_run.hpp"
#include "tables.hpp"

namespace cairnway::bench {
namespace {

using testing::CrowdRun;
using testing::CrowdScene;

constexpr double dt = 0.1;
constexpr int passes = 3;
/// RVO2 measures its range between centres.
constexpr double sight = 3.2;
const CrowdOptions options = {.horizon = 2, .neighbours = 10, .sight = sight};

/// The mean time of a step, and the deepest overlap at every tenth.
struct Timing {
  double milliseconds = endless;
  double overlap = 0;
};

Timing time_steps(const CrowdScene& scene, int steps, const Job& job = {}, int skipped = 0) {
  CrowdRun run(scene, options);
  double microseconds = 0;
  for (int step = -skipped; step < steps; ++step) {
    const Stopwatch watch;
    run.step(dt, job);
    microseconds += step >= 0 ? watch.microseconds() : 0;
    if (skipped == 0 && step % 10 == 9) {
      run.watch();
    }
  }
  return {microseconds / 1000 / steps, run.referee().deepest_overlap()};
}

/// Runs `rvo2 AGENTS DT STEPS NEIGHBOURS RANGE HORIZON`. AGENTS has a line `x y goal_x goal_y
/// radius speed` for each agent, and the program prints the two numbers of a `Timing`.
Timing time_rvo2(const Arguments& arguments, const CrowdScene& scene, int steps) {
  const std::filesystem::path path = arguments.peers / "agents.txt";
  if (!arguments.peers.empty()) {
    std::ofstream file(path);
    file.precision(17);
    for (const auto& [start, goal, radius, speed] : scene.agents) {
      file << start.x << ' ' << start.y << ' ' << goal.x << ' ' << goal.y << ' ' << radius << ' '
           << speed << '\n';
    }
  }
  Timing timing;
  if (const auto output = run_peer(
          arguments, "rvo2",
          {path.string(), number_text(dt), std::to_string(steps),
           std::to_string(options.neighbours), number_text(sight + 2 * scene.agents[0].radius),
           number_text(options.horizon)})) {
    std::istringstream(*output) >> timing.milliseconds >> timing.overlap;
  }
  return timing;
}

void keep_best(Timing& best, const Timing& timing) {
  best = timing.milliseconds < best.milliseconds ? timing : best;
}

void print_open_row(const Arguments& arguments, const char* name, const CrowdScene& scene,
                    int steps) {
  Timing ours;
  Timing theirs;
  for (int pass = 0; pass < (scene.agents.size() > 1000 ? 1 : passes); ++pass) {
    keep_best(ours, time_steps(scene, steps));
    keep_best(theirs, time_rvo2(arguments, scene, steps));
  }
  std::printf("| %s | %zu | %d | %.3f | %.3f | %.1fx | %.1f%% | %.0f%% |\n", name,
              scene.agents.size(), steps, ours.milliseconds, theirs.milliseconds,
              theirs.milliseconds / ours.milliseconds, 100 * ours.overlap, 100 * theirs.overlap);
}

void print_arrival_row(const char* name, const CrowdScene& scene) {
  CrowdRun run(scene);
  const double allowed = run.time_allowed();
  const double taken = run.time_to_arrive(dt, 2 * allowed, 10);
  std::printf("| %s | %zu | %.0f | %.0f | %.1f%% | %.0e |\n", name, scene.agents.size(), taken,
              allowed, 100 * run.referee().deepest_overlap(), run.referee().deepest_in_wall());
}

}  // namespace

void print_open_ground(const Arguments& arguments) {
  std::puts("\n| scene | agents | steps | ms a step | RVO2 | speed-up | overlap | RVO2's |");
  std::puts("| --- | --- | --- | --- | --- | --- | --- | --- |");
  print_open_row(arguments, "circle", testing::circle_swap(1000), 2000);
  print_open_row(arguments, "crossing", testing::crossing_groups(1000), 400);
  print_open_row(arguments, "milling", testing::milling(1000), 200);
  print_open_row(arguments, "circle (still a thin ring)", testing::circle_swap(10'000), 200);
  print_open_row(arguments, "crossing", testing::crossing_groups(10'000), 400);
  print_open_row(arguments, "milling", testing::milling(10'000), 200);
}

void print_scaling() {
  std::puts("\n| milling agents | ms a step | two threads | speed-up |\n| --- | --- | --- | --- |");
  ThreadPool two(2);
  for (const std::size_t count : {1000, 10'000, 100'000}) {
    const CrowdScene scene = testing::milling(count);
    // Every agent has its plan before the timing starts.
    constexpr int skipped = 45;
    constexpr int steps = 128;
    Timing one_thread;
    Timing two_threads;
    for (int pass = 0; pass < (count < 100'000 ? 2 : 1); ++pass) {
      keep_best(one_thread, time_steps(scene, steps, {}, skipped));
      keep_best(two_threads, time_steps(scene, steps, {&two}, skipped));
    }
    std::printf("| %zu | %.3f | %.3f | %.2fx |\n", count, one_thread.milliseconds,
                two_threads.milliseconds, one_thread.milliseconds / two_threads.milliseconds);
  }
}

void print_arrivals() {
  std::puts(
      "\n| scene | agents | time until 99% arrive | allowed | deepest overlap | into walls, radii "
      "|");
  std::puts("| --- | --- | --- | --- | --- | --- |");
  print_arrival_row("circle", testing::circle_swap(1000));
  print_arrival_row("crossing", testing::crossing_groups(1000));
  CrowdScene tight = testing::crossing_groups(400);
  for (testing::Traveller& agent : tight.agents) {
    agent.radius = 0.5;
  }
  print_arrival_row("crossing, radius 0.5", tight);
  print_arrival_row("doorway 4 wide", testing::doorway(1000, 4));
  print_arrival_row("doorway 2 wide", testing::doorway(1000, 2));
  print_arrival_row("doorway 1 wide", testing::doorway(200, 1));
  print_arrival_row("one goal behind a gate", testing::gathering(1000, 4));
  print_arrival_row("scattered", testing::scattered(1000, 1));
}

}  // namespace cairnway::bench
