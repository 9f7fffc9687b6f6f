// Times meshes beside Detour, Polyanya and Recast. The words `queries`, `radius`, `edits` and
// `bake`, or a mesh's name, choose what runs; `sample` runs every eighth query.
//
// Polyanya runs as the program `polyanya MESH QUERIES PASSES` in the peers' folder. MESH is in
// version 3 of its format, and each line of QUERIES is a start, a goal and a length. The program
// prints the microseconds of a query in its best pass, and the number of wrong lengths.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "cairnway/core/random.hpp"
#include "cairnway/core/stopwatch.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"
#include "cairnway/io/mesh_files.hpp"
#include "cairnway/io/scenario.hpp"
#include "peers.hpp"
#include "support/bench.hpp"

namespace cairnway::bench {
namespace {

constexpr int passes = 3;
constexpr std::array mesh_names = {"scene_mp_2p_01", "brc202d", "AR0011SR", "den520d", "Aurora"};

template <class Value>
Value must(Result<Value> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(1);
  }
  return *std::move(result);
}

/// Prints a Markdown table, unless it has no rows.
void print_table(std::string_view header, const std::string& rows) {
  if (rows.empty()) {
    return;
  }
  std::string rule = "|";
  for (auto bars = std::ranges::count(header, '|'); bars > 1; --bars) {
    rule += " --- |";
  }
  fmt::print("\n{}\n{}\n{}", header, rule, rows);
}

struct Workload {
  MapFile file;
  std::vector<ScenarioQuery> queries;
};

Workload load(const Arguments& arguments, const std::string& name) {
  const auto path = arguments.data / "meshes/polyanya" / (name + ".mesh");
  Workload work{must(load_map(path))};
  const Scenario scenario = must(read_scenario(path.string() + ".scen"));
  const std::size_t step = std::ranges::count(arguments.only, "sample") > 0 ? 8 : 1;
  for (std::size_t index = 0; index < scenario.queries.size(); index += step) {
    work.queries.push_back(scenario.queries[index]);
  }
  return work;
}

/// The best pass of one way of answering the queries.
struct Score {
  double microseconds = endless;
  double mean_excess = 0;
  double max_excess = 0;
  int inexact = 0;

  void run(const Workload& work, FunctionRef<double(Point, Point)> length_of) {
    std::vector<double> lengths(work.queries.size());
    const Stopwatch watch;
    for (std::size_t index = 0; index < lengths.size(); ++index) {
      lengths[index] = length_of(work.queries[index].start, work.queries[index].goal);
    }
    const auto count = static_cast<double>(lengths.size());
    *this = {std::min(microseconds, watch.microseconds() / count)};
    for (std::size_t index = 0; index < lengths.size(); ++index) {
      const double least = work.queries[index].cost.value_or(0);
      const double excess = lengths[index] > 0 ? lengths[index] / least - 1 : 0;
      mean_excess += excess / count;
      max_excess = std::max(max_excess, excess);
      inexact += std::abs(lengths[index] - least) > 1e-6 ? 1 : 0;
    }
  }

  void run(const Workload& work, DetourPeer& peer) {
    run(work, [&](Point start, Point goal) { return peer.find_path(start, goal); });
  }

  /// Its time, and how many times faster than a peer that is.
  std::string beside(const Score& peer) const {
    return fmt::format("{:.1f} ({:.1f}x)", microseconds, peer.microseconds / microseconds);
  }
  std::string excess() const {
    return fmt::format("{:.2f}%, {:.0f}%", 100 * mean_excess, 100 * max_excess);
  }

  void run(const Workload& work, Method method, double radius = 0) {
    const MeshPathOptions options{method, {radius}};
    run(work, [&](Point start, Point goal) {
      return work.file.mesh().find_path({start.x, start.y}, {goal.x, goal.y}, options).cost;
    });
  }
};

Score run_polyanya(const Arguments& arguments, const Workload& work) {
  const auto folder = std::filesystem::temp_directory_path();
  const std::string mesh = folder / "cairnway_bench.mesh";
  const std::string queries = folder / "cairnway_bench.queries";
  std::ostringstream text;
  text.precision(17);
  for (const ScenarioQuery& query : work.queries) {
    text << query.start.x << ' ' << query.start.y << ' ' << query.goal.x << ' ' << query.goal.y
         << ' ' << query.cost.value_or(0) << '\n';
  }
  Score score{.microseconds = 0};
  if (write_file(mesh, must(polyanya_text(work.file.mesh().mesh()))) &&
      write_file(queries, text.str())) {
    std::istringstream(
        run_peer(arguments, "polyanya", {mesh, queries, std::to_string(passes)}).value_or("0 0")) >>
        score.microseconds >> score.inexact;
  }
  std::filesystem::remove(mesh);
  std::filesystem::remove(queries);
  return score;
}

struct QueryTables {
  std::string times;
  std::string quality;
  /// The speed-ups of `corridor`, `indexed` and `any-angle` on each mesh.
  std::array<std::vector<double>, 3> ratios;
};

void time_queries(const Arguments& arguments, const std::string& name, QueryTables& tables) {
  const Workload work = load(arguments, name);
  MeshMap& map = work.file.mesh();
  DetourPeer peer(map.mesh());
  const Stopwatch watch;
  const std::size_t bytes = must(map.prepare());
  const double build = watch.seconds();
  Score detour;
  Score corridor;
  Score any_angle;
  Score indexed;
  for (int pass = 0; pass < passes; ++pass) {
    detour.run(work, peer);
    corridor.run(work, Method::corridor);
    any_angle.run(work, Method::any_angle);
    indexed.run(work, Method::indexed);
  }
  const Score polyanya = run_polyanya(arguments, work);
  tables.times +=
      fmt::format("| {} ({}) | {:.1f} | {} | {} | {:.1f} | {} |\n", name,
                  map.mesh().walkable_count(), detour.microseconds, corridor.beside(detour),
                  indexed.beside(detour), polyanya.microseconds, any_angle.beside(polyanya));
  tables.quality +=
      fmt::format("| {} | {} | {} | {} | {} | {:.2f} s, {:.1f} MB |\n", name, detour.excess(),
                  corridor.excess(), any_angle.inexact + indexed.inexact, polyanya.inexact, build,
                  static_cast<double>(bytes) / 1e6);
  tables.ratios[0].push_back(detour.microseconds / corridor.microseconds);
  tables.ratios[1].push_back(detour.microseconds / indexed.microseconds);
  tables.ratios[2].push_back(polyanya.microseconds / any_angle.microseconds);
}

void print_queries(const Arguments& arguments) {
  QueryTables tables;
  for (const std::string name : mesh_names) {
    if (arguments.wants("queries " + name)) {
      time_queries(arguments, name, tables);
    }
  }
  if (!tables.times.empty()) {
    tables.times += fmt::format("| geometric mean | | {:.1f}x | {:.1f}x | | {:.1f}x |\n",
                                geometric_mean(tables.ratios[0]), geometric_mean(tables.ratios[1]),
                                geometric_mean(tables.ratios[2]));
  }
  print_table("| mesh (polygons) | Detour | `corridor` | `indexed` | Polyanya | `any-angle` |",
              tables.times);
  print_table(
      "| mesh | Detour's excess length: mean, worst | `corridor`'s | exact lengths missed | by "
      "Polyanya | the index: time to build, size |",
      tables.quality);
}

/// Takes 100 queries, moves their ends clear of the walls, and keeps those that the disc can make.
std::string radius_row(const Arguments& arguments, const std::string& name) {
  constexpr double radius = 0.4;
  Workload work = load(arguments, name);
  const MeshMap& map = work.file.mesh();
  const std::vector<ScenarioQuery> all = std::exchange(work.queries, {});
  for (std::size_t index = 0; index < all.size(); index += all.size() / 100 + 1) {
    ScenarioQuery query = all[index];
    const Position start = map.nearest({query.start.x, query.start.y}, {radius}).position;
    const Position goal = map.nearest({query.goal.x, query.goal.y}, {radius}).position;
    if (const MeshPath path = map.find_path(start, goal, {.agent = {radius}})) {
      query.start = {start.x, start.y};
      query.goal = {goal.x, goal.y};
      query.cost = path.cost;
      work.queries.push_back(query);
    }
  }
  DetourPeer peer(map.mesh());
  Score detour;
  Score corridor;
  Score exact;
  for (int pass = 0; pass < passes; ++pass) {
    detour.run(work, peer);
    corridor.run(work, Method::corridor, radius);
    exact.run(work, Method::any_angle, radius);
  }
  return fmt::format("| {} | {:.1f} | {} | {} | {:.0f} ({:.2f}x) |\n", name, detour.microseconds,
                     corridor.beside(detour), corridor.excess(), exact.microseconds,
                     detour.microseconds / exact.microseconds);
}

/// Adds 500 squares at random places and then removes them.
std::string edits_row(const char* name, MeshMap& map, double half_side, double detour_us) {
  const std::size_t polygons = map.mesh().walkable_count();
  std::vector<Obstacle> squares;
  Random random(1);
  const Box box = map.mesh().bounds();
  while (squares.size() < 500) {
    const Position wish{box.low.x + random.fraction() * box.size().x,
                        box.low.y + random.fraction() * box.size().y};
    if (map.height(wish)) {
      const double left = wish.x - half_side;
      const double right = wish.x + half_side;
      squares.push_back({{{left, wish.y - half_side},
                          {right, wish.y - half_side},
                          {right, wish.y + half_side},
                          {left, wish.y + half_side}}});
    }
  }
  double adding = endless;
  double removing = endless;
  for (int pass = 0; pass < passes; ++pass) {
    std::vector<ObstacleId> added;
    adding = std::min(adding, best_seconds(1, [&] {
                        for (const Obstacle& square : squares) {
                          added.push_back(must(map.add_obstacle(square)));
                        }
                      }));
    removing = std::min(removing, best_seconds(1, [&] {
                          for (const ObstacleId obstacle : added) {
                            static_cast<void>(map.remove_obstacle(obstacle));
                          }
                        }));
  }
  const double scale = 1e6 / static_cast<double>(squares.size());
  return fmt::format("| {} ({}) | {:.0f} | {:.0f} | {:.2f} |\n", name, polygons, adding * scale,
                     removing * scale, std::max(adding, removing) * scale / detour_us);
}

/// A field with `count` by `count` pillars, each a little out of line.
MeshMap pillar_field(int count) {
  const double side = 4.0 * count;
  Shape field{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
  Random random(2);
  for (int index = 0; index < count * count; ++index) {
    const Cell cell{index % count, index / count};
    const Point at = centre_of(cell) * 4 + Point{1 + random.fraction(), 1 + random.fraction()};
    field.holes.push_back({at, at + Point{1, 0}, at + Point{1, 1}, at + Point{0, 1}});
  }
  return MeshMap(must(mesh_from_shapes({&field, 1})));
}

void print_edits(const Arguments& arguments) {
  const Workload scene = load(arguments, mesh_names[0]);
  DetourPeer peer(scene.file.mesh().mesh());
  Score detour;
  for (int pass = 0; pass < passes; ++pass) {
    detour.run(scene, peer);
  }
  MeshMap open(must(mesh_from_shapes(std::array{Shape{{{0, 0}, {200, 0}, {200, 200}, {0, 200}}}})));
  MeshMap pillars = pillar_field(300);
  std::string rows = edits_row("one open square", open, 0.5, detour.microseconds);
  rows += edits_row(mesh_names[0], scene.file.mesh(), 0.5, detour.microseconds);
  rows += edits_row("Aurora", load(arguments, "Aurora").file.mesh(), 1, detour.microseconds);
  rows += edits_row("a field of pillars", pillars, 0.5, detour.microseconds);
  print_table("| mesh (polygons) | add, us | remove, us | the slower, in Detour queries |", rows);
}

std::string bake_row(const Arguments& arguments, const std::string& name) {
  const auto path = arguments.data / "meshes/levels" / (name + ".obj");
  const Level level = must(parse_level(must(read_file(path)), path));
  const BakeOptions options{2, 0.6, 0.9, 45, 0.3, 0.2};
  ThreadPool pool(2);
  std::array<double, 3> best = {endless, endless, endless};
  for (int pass = 0; pass < 2 * passes; ++pass) {
    best[0] = std::min(best[0], best_seconds(1, [&] { bake_with_recast(level, options); }));
    for (const unsigned threads : {1, 2}) {
      const Job job{.executor = threads == 2 ? &pool : nullptr};
      best[threads] =
          std::min(best[threads], best_seconds(1, [&] { must(bake_level(level, options, job)); }));
    }
  }
  return fmt::format("| {} | {:.1f} | {:.1f} ({:.1f}x) | {:.1f} ({:.1f}x) |\n", name, 1e3 * best[0],
                     1e3 * best[1], best[0] / best[1], 1e3 * best[2], best[0] / best[2]);
}

}  // namespace
}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway::bench;
  const Arguments arguments = parse_arguments(count, words);
  if (arguments.data.empty()) {
    std::puts(
        "The meshes benchmark needs --data, a folder with meshes/polyanya and meshes/levels.");
    return 0;
  }
  print_queries(arguments);
  std::string rows;
  for (const std::string name : mesh_names) {
    rows += arguments.wants("radius " + name) ? radius_row(arguments, name) : "";
  }
  print_table("| mesh | Detour | `corridor` | its excess length: mean, worst | `any-angle` |",
              rows);
  if (arguments.wants("edits")) {
    print_edits(arguments);
  }
  rows.clear();
  for (const std::string name : {"nav_test", "dungeon", "undulating"}) {
    rows += arguments.wants("bake " + name) ? bake_row(arguments, name) : "";
  }
  print_table("| level | Recast, ms | one thread | two threads |", rows);
}
