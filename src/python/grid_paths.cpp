// Paths on grids: one, many, a slice at a time and a piece at a time, and whether a way is clear.
#include "cairnway/engine/grid_matrix.hpp"
#include "cairnway/engine/grid_search.hpp"
#include "cairnway/engine/grid_walk.hpp"
#include "python/arrays.hpp"
#include "python/options.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

nb::tuple grid_path_answer(const Map& map, const GridPath& path) {
  check_answer(path);
  const bool has_route = path.status == Status::ok || path.status == Status::partial;
  return nb::make_tuple(
      name_object(path.status), has_route ? map.units().cost_out(path.cost) : wall,
      name_object(path.method), path.optimal, path.expanded,
      path.points.empty() ? places_arrays(map, path.cells) : places_arrays(map, path.points),
      path.expanded_cells.empty() ? nb::object(nb::none())
                                  : nb::object(places_arrays(map, path.expanded_cells)));
}

nb::tuple grid_find_path(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const Cell start = grid_cell(map, from, "start");
  const Cell goal = grid_cell(map, to, "goal");
  PathOptions options = read_all(read_grid_path_options, map, keywords);
  const Effort effort{map.path_steps(options.method)};
  const GridPath path = map.read(
      effort, [start, goal, options = std::move(options)](const MapFile& file, const Job& /*job*/) {
        return file.grid().find_path(start, goal, options);
      });
  map.note_method(path.method);
  return grid_path_answer(map, path);
}

/// What a search for the cheapest of several goals is asked.
struct NearestQuestion {
  NearestQuestion(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords)
      : start(grid_cell(map, from, "start")),
        goals(grid_cells(map, to, "goals")),
        options(read_all(read_grid_path_options, map, keywords)) {}

  Cell start;
  std::vector<Cell> goals;
  PathOptions options;
};

nb::tuple grid_find_nearest(const Map& map, nb::handle from, nb::handle to,
                            const nb::dict& keywords) {
  const NearestQuestion asked(map, from, to, keywords);
  const auto find = [asked](const MapFile& file, const Job& /*job*/) {
    return file.grid().find_path_to_nearest(asked.start, asked.goals, asked.options);
  };
  return grid_path_answer(map, map.read({map.path_steps(asked.options.method)}, find));
}

nb::list grid_find_paths(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const std::vector<Cell> starts = grid_cells(map, from, "starts");
  const std::vector<Cell> goals = grid_cells(map, to, "goals");
  check_trip_counts(starts.size(), goals.size());
  std::vector<Trip> trips(starts.size());
  for (std::size_t index = 0; index < trips.size(); ++index) {
    trips[index] = {starts[index], goals[index]};
  }
  Options given(keywords);
  const PathOptions options = read_grid_path_options(map, given);
  const Effort effort{map.path_steps(options.method) * trips.size(), read_threads(given)};
  given.finish();
  const auto paths =
      map.read(effort, [trips = std::move(trips), options](const MapFile& file, const Job& job) {
        return file.grid().find_paths(trips, options, job);
      });
  check_answers(paths);
  nb::list answers;
  for (std::size_t trip = 0; trip < paths.size(); ++trip) {
    answers.append(nb::make_tuple(grid_path_answer(map, paths[trip]),
                                  place_object(map, centre_of(starts[trip])),
                                  place_object(map, centre_of(goals[trip]))));
  }
  return answers;
}

nb::object grid_matrix(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const std::vector<Cell> starts = grid_cells(map, from, "starts");
  const std::vector<Cell> goals = grid_cells(map, to, "goals");
  Options given(keywords);
  PathOptions options{.movement = read_movement(map, given), .blocked = read_blocked(map, given)};
  given.read("method", options.method);
  const Effort effort{map.path_steps(options.method) * starts.size() * goals.size(),
                      read_threads(given)};
  given.finish();
  auto costs = checked(map.read(effort, [=](const MapFile& file, const Job& job) {
    return cost_matrix(file.grid(), starts, goals, options, job);
  }));
  for (double& cost : costs) {
    cost = map.units().cost_out(cost);
  }
  return adopt_array<double>(std::move(costs), {starts.size(), goals.size()});
}

nb::tuple passage_answer(const Map& map, const Passage& passage) {
  check_answer(passage);
  return nb::make_tuple(
      name_object(passage.status), passage ? map.units().cost_out(passage.cost) : wall,
      passage.hit ? place_object(map, centre_of(*passage.hit)) : nb::object(nb::none()),
      passage.clear_points);
}

/// Asks `ask(grid, movement, blocked)` whether a way is clear.
template <class Ask>
nb::tuple check_way(const Map& map, const nb::dict& keywords, Ask ask) {
  Options given(keywords);
  const Movement movement = read_movement(map, given);
  const std::vector<Cell> blocked = read_blocked(map, given);
  given.finish();
  return passage_answer(
      map, map.read([&](const MapFile& file) { return ask(file.grid(), movement, blocked); }));
}

nb::tuple grid_line(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const Point start = grid_point(map, from, "start");
  const Point goal = grid_point(map, to, "goal");
  return check_way(map, keywords, [&](const GridMap& grid, const auto&... rules) {
    return grid.line(start, goal, rules...);
  });
}

template <auto ReadRoute>
nb::tuple grid_check_route(const Map& map, nb::handle given, const nb::dict& keywords) {
  const auto route = ReadRoute(map, given, "the path");
  return check_way(map, keywords, [&](const GridMap& grid, const auto&... rules) {
    return grid.check_path(std::span(route), rules...);
  });
}

bool grid_would_seal(const Map& map, nb::handle cells, nb::handle from, nb::handle to,
                     const nb::dict& keywords) {
  const std::vector<Cell> building = grid_cells(map, cells, "building");
  const Cell start = grid_cell(map, from, "start");
  const Cell goal = grid_cell(map, to, "goal");
  const Movement movement = read_all(read_movement, map, keywords);
  return checked(map.read([&](const MapFile& file) {
    return file.grid().would_seal(building, start, goal, movement);
  }));
}

using SearchOnMap = OnMap<GridSearch>;
using WalkOnMap = OnMap<GridWalk>;

nb::tuple search_replan(const SearchOnMap& held, nb::handle from, nb::handle to,
                        const nb::dict& keywords) {
  const NearestQuestion asked(held.map(), from, to, keywords);
  const auto find = [asked](GridSearch& search, const MapFile& file, const Job& /*job*/) {
    GridPath path;
    file.grid().find_path_to_nearest(asked.start, asked.goals, asked.options, search, path);
    return path;
  };
  return grid_path_answer(held.map(), held.use({held.map().search_steps()}, find));
}

void search_start(const SearchOnMap& held, nb::handle from, nb::handle to,
                  const nb::dict& keywords) {
  const NearestQuestion asked(held.map(), from, to, keywords);
  check_answer(held.use([&](GridSearch& search) {
    search.start(held.map().facts().grid(), asked.start, asked.goals, asked.options);
    return search.path();
  }));
}

nb::tuple search_run(const SearchOnMap& held, const nb::dict& keywords) {
  Options given(keywords);
  std::uint64_t budget = unlimited;
  given.read("budget", budget);
  const Effort effort{std::min(held.map().search_steps(), static_cast<double>(budget))};
  const auto advance = [budget](GridSearch& search, const MapFile& /*file*/, const Job& /*job*/) {
    search.run(budget);
    return search.path();
  };
  return grid_path_answer(held.map(), held.use(effort, advance));
}

WalkOnMap grid_walk(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const Cell start = grid_cell(map, from, "start");
  const Cell goal = grid_cell(map, to, "goal");
  const Movement movement = read_all(read_movement, map, keywords);
  return {map, map.read([&](const MapFile& file) {
            return GridWalk(file.grid(), start, goal, movement);
          })};
}

nb::tuple walk_progress(const WalkOnMap& held) {
  const auto [position, has_arrived, waypoints] = held.use([](const GridWalk& walk) {
    return std::tuple(walk.position(), walk.has_arrived(), walk.waypoints());
  });
  return nb::make_tuple(place_object(held.map(), centre_of(position)), has_arrived,
                        places_arrays(held.map(), waypoints));
}

void bind_kept_searches(nb::module_& module) {
  nb::class_<SearchOnMap>(module, "Search")
      .def("replan", search_replan)
      .def("start", search_start)
      .def("run", search_run)
      .def("cancel",
           [](const SearchOnMap& held) { held.use([](GridSearch& search) { search.cancel(); }); });
  module.def("grid_search", [](const Map& map) { return SearchOnMap(map, GridSearch()); });
  nb::class_<WalkOnMap>(module, "Walk")
      .def("progress", walk_progress)
      .def("next_piece", [](const WalkOnMap& held) {
        return grid_path_answer(held.map(),
                                held.use([](GridWalk& walk) { return walk.next_piece(); }));
      });
  module.def("grid_walk", grid_walk);
}

}  // namespace

void bind_grid_paths(nb::module_& module) {
  module.def("grid_find_path", grid_find_path);
  module.def("grid_find_nearest", grid_find_nearest);
  module.def("grid_find_paths", grid_find_paths);
  module.def("grid_matrix", grid_matrix);
  module.def("grid_line", grid_line);
  module.def("grid_check_cells", grid_check_route<grid_cells>);
  module.def("grid_check_points", grid_check_route<grid_points>);
  module.def("grid_would_seal", grid_would_seal);
  bind_kept_searches(module);
}

}  // namespace cairnway::python
