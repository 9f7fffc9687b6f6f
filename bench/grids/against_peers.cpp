#include <algorithm>

#include "grids/library_peers.hpp"
#include "grids/tables.hpp"

namespace cairnway::bench {
namespace {

/// The quickest pass of one contender.
struct Best {
  double us = wall;
  double cost_sum = 0;

  void note(const std::optional<GridTiming>& timing) {
    if (timing) {
      us = std::min(us, timing->mean_us);
      cost_sum = timing->cost_sum;
    }
  }
  void require_costs_of(const Best& ours, std::string_view who) const {
    if (us < wall) {
      require_same_costs(who, cost_sum, ours.cost_sum);
    }
  }
};

/// `query(trip)` returns a cost.
template <class Query>
GridTiming time_each(std::span<const Trip> trips, Query query) {
  GridTiming timing;
  const double seconds = best_seconds(1, [&] {
    for (const Trip& trip : trips) {
      timing.cost_sum += query(trip);
    }
  });
  timing.mean_us = 1e6 * seconds / static_cast<double>(trips.size());
  return timing;
}

/// Fewer queries on larger maps, to keep the slow peers within minutes.
std::size_t affordable(const testing::Rows& rows, std::size_t on_512_square) {
  const std::size_t cells = rows.size() * rows[0].size();
  return std::clamp<std::size_t>(on_512_square * 512 * 512 / cells, on_512_square / 4,
                                 on_512_square * 4);
}

double set_up_us(const testing::Rows& rows) {
  const GridMap map(*Grid::from_rows(rows));
  return 1e6 * best_seconds(1, [&] { (void)map.compile(); });
}

void add_field_row(Table& table, std::string_view name, std::string_view group,
                   const testing::Rows& rows, std::span<const Trip> all_trips) {
  const std::vector<Trip> trips = sample(all_trips, affordable(rows, 4));
  const GridMap map(*Grid::from_rows(rows));
  const auto boost = make_boost_peer(rows);
  const auto tcod = make_tcod_peer(rows);
  Best ours;
  Best boost_best;
  Best tcod_best;
  for (int pass = 0; pass < passes; ++pass) {
    ours.note(time_each(
        trips, [&](Trip trip) { return map.flow_field({&trip.goal, 1}).cost(trip.start); }));
    boost_best.note(
        time_each(trips, [&](Trip trip) { return boost->flood(trip.start, trip.goal); }));
    // libtcod keeps a sorted list, which takes seconds on large open maps.
    if (pass == 0 || tcod_best.us < 2 * boost_best.us) {
      tcod_best.note(time_each(std::span(trips).first(pass == 0 ? 1 : trips.size()),
                               [&](Trip trip) { return tcod->flood(trip.start, trip.goal); }));
    }
  }
  boost_best.require_costs_of(ours, "Boost");
  table.add(name,
            {ours.us, boost_best.us, tcod_best.us, std::min(boost_best.us, tcod_best.us) / ours.us},
            group);
}

}  // namespace

void compare_default(const Arguments& arguments) {
  Table table("The default with no index, microseconds a query",
              {"map", "Cairnway", "Warthog JPS", "mkpath JPS", "ratio"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "default")) {
    const bool is_slow = workload.family == "random" || workload.family == "maze";
    const std::vector<Trip> trips =
        sample(workload.trips, is_slow ? affordable(workload.rows, 400) : 2000);
    const GridMap map(*Grid::from_rows(workload.rows));
    Best ours;
    Best warthog;
    Best mkpath;
    for (int pass = 0; pass < passes; ++pass) {
      ours.note(time_queries(map, trips, {.turns_only = true}));
      warthog.note(time_peer(arguments, "warthog-jps", workload, trips));
      mkpath.note(time_peer(arguments, "mkpath-jps", workload, trips));
    }
    warthog.require_costs_of(ours, "Warthog");
    mkpath.require_costs_of(ours, "mkpath");
    table.add(workload.family + "/" + workload.name,
              {ours.us, warthog.us, mkpath.us, std::min(warthog.us, mkpath.us) / ours.us},
              workload.family);
  }
}

void compare_astar(const Arguments& arguments) {
  Table table("astar, microseconds a query; and set-up, in Warthog's queries",
              {"map", "set-up", "Cairnway", "Warthog", "Boost", "libtcod", "ratio"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "astar")) {
    const std::vector<Trip> trips = sample(workload.trips, affordable(workload.rows, 40));
    const GridMap map(*Grid::from_rows(workload.rows));
    const auto boost = make_boost_peer(workload.rows);
    const auto tcod = make_tcod_peer(workload.rows);
    Best ours;
    Best warthog;
    Best boost_best;
    Best tcod_best;
    double set_up = wall;
    for (int pass = 0; pass < passes; ++pass) {
      set_up = std::min(set_up, set_up_us(workload.rows));
      ours.note(time_queries(map, trips, {.method = Method::astar}));
      warthog.note(time_peer(arguments, "warthog-astar", workload, trips));
      boost_best.note(
          time_each(trips, [&](Trip trip) { return boost->find_path(trip.start, trip.goal); }));
      if (pass == 0 || tcod_best.us < 1.5 * std::min(warthog.us, boost_best.us)) {
        tcod_best.note(
            time_each(trips, [&](Trip trip) { return tcod->find_path(trip.start, trip.goal); }));
      }
    }
    warthog.require_costs_of(ours, "Warthog");
    boost_best.require_costs_of(ours, "Boost");
    const double fastest = std::min({warthog.us, boost_best.us, tcod_best.us});
    table.add(workload.family + "/" + workload.name,
              {warthog.us < wall ? set_up / warthog.us : wall, ours.us, warthog.us, boost_best.us,
               tcod_best.us, fastest / ours.us},
              workload.family);
  }
}

void compare_terrain(const Arguments& arguments) {
  Table table("The default on terrain, microseconds a query", {"map", "Cairnway", "JPSW", "ratio"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "terrain")) {
    if (workload.family != "wc3") {
      continue;
    }
    const GridMap map(*Grid::from_rows(with_terrain(workload)));
    Best ours;
    Best jpsw;
    for (int pass = 0; pass < passes; ++pass) {
      ours.note(time_queries(map, workload.trips, {.turns_only = true}));
      jpsw.note(time_peer(arguments, "jpsw", workload, workload.trips));
    }
    table.add(workload.name, {ours.us, jpsw.us, jpsw.us / ours.us}, "wc3");
  }
}

void compare_fields(const Arguments& arguments) {
  Table table("A whole flow field, microseconds", {"map", "Cairnway", "Boost", "libtcod", "ratio"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "fields")) {
    if (workload.rows.size() * workload.rows[0].size() > 1100000) {
      continue;
    }
    const std::string name = workload.family + "/" + workload.name;
    add_field_row(table, name, "uniform", workload.rows, workload.trips);
    if (workload.family == "wc3") {
      add_field_row(table, name + ", terrain", "terrain", with_terrain(workload), workload.trips);
    }
  }
  for (const int patch : {1, 8, 40}) {
    const std::string name = "generated, terrain in patches of " + std::to_string(patch);
    if (arguments.wants("fields/" + name)) {
      Random random(patch);
      testing::Rows rows = testing::block_rows(random, 600, 400, 300, 12);
      testing::paint_ground(random, rows, "1358", patch);
      std::vector<Trip> trips(4);
      for (Trip& trip : trips) {
        trip = {testing::random_open_cell(random, rows), testing::random_open_cell(random, rows)};
      }
      add_field_row(table, name, "terrain", rows, trips);
    }
  }
}

}  // namespace cairnway::bench
