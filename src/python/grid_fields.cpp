#include "python/grid_fields.hpp"

#include <algorithm>

#include "python/arrays.hpp"
#include "python/options.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

Field grid_field(const Map& map, nb::handle places, bool flows, const nb::dict& keywords) {
  std::vector<Cell> sources = grid_cells(map, places, flows ? "goals" : "starts");
  FieldOptions options = read_all(read_field_options, map, keywords);
  CostField costs = map.read({map.search_steps()}, [=](const MapFile& file, const Job& /*job*/) {
    return flows ? file.grid().flow_field(sources, options)
                 : file.grid().distances(sources, options);
  });
  check_answer(costs);
  return {map, std::move(costs), std::move(sources), std::move(options), flows};
}

std::size_t field_rows(const Field& field) {
  return static_cast<std::size_t>(field.map.shape().height);
}

std::size_t field_columns(const Field& field) {
  return static_cast<std::size_t>(field.map.shape().width);
}

nb::object field_costs(const Field& field) {
  const NewArray<double> array({field_rows(field), field_columns(field)});
  const std::span costs(array.items, field_rows(field) * field_columns(field));
  without_gil([&] {
    if (field.costs.status != Status::ok) {
      std::ranges::fill(costs, wall);
    }
    field.costs.copy_costs(costs);
    const GridUnits units = field.map.units();
    for (double& cost : units.are_cells() ? std::span<double>() : costs) {
      cost = units.cost_out(cost);
    }
  });
  return array.object;
}

nb::object field_directions(const Field& field) {
  LargeVector<Cell> steps(field_rows(field) * field_columns(field));
  without_gil([&] {
    if (field.costs.status != Status::ok) {
      std::ranges::fill(steps, Cell());
    }
    field.costs.copy_directions(steps);
  });
  return adopt_array<std::int32_t>(std::move(steps), {field_rows(field), field_columns(field), 2});
}

nb::object field_nearest(const Field& field) {
  const NewArray<std::int32_t> array({field_rows(field), field_columns(field)});
  without_gil([&, next = array.items]() mutable {
    for (std::int32_t y = 0; y < field.map.shape().height; ++y) {
      for (std::int32_t x = 0; x < field.map.shape().width; ++x) {
        const auto source = field.costs.nearest({x, y});
        *next++ = source ? static_cast<std::int32_t>(*source) : -1;
      }
    }
  });
  return array.object;
}

nb::tuple field_reached(const Field& field) {
  const std::vector<ReachedCell> reached = without_gil([&] { return field.costs.reached(); });
  std::vector<Cell> cells(reached.size());
  const NewArray<double> costs({reached.size()});
  for (std::size_t index = 0; index < reached.size(); ++index) {
    cells[index] = reached[index].cell;
    costs.items[index] = field.map.units().cost_out(reached[index].cost);
  }
  return nb::make_tuple(places_arrays(field.map, cells), costs.object);
}

double field_cost(const Field& field, nb::handle place) {
  return field.map.units().cost_out(field.costs.cost(grid_cell(field.map, place, "the cell")));
}

nb::object field_next(const Field& field, nb::handle place) {
  const auto next = field.costs.next(grid_cell(field.map, place, "the cell"));
  return next ? place_object(field.map, centre_of(*next)) : nb::object(nb::none());
}

nb::tuple field_route(const Field& field, nb::handle place) {
  std::vector<Cell> cells;
  std::optional<Cell> cell = grid_cell(field.map, place, "the cell");
  for (; cell && field.costs.cost(*cell) < wall; cell = field.costs.next(*cell)) {
    cells.push_back(*cell);
  }
  if (!field.flows) {
    std::reverse(cells.begin(), cells.end());
  }
  return places_arrays(field.map, cells);
}

}  // namespace

void bind_grid_fields(nb::module_& module) {
  nb::class_<Field>(module, "Field")
      .def("status", [](const Field& field) { return name_object(field.costs.status); })
      .def("costs", field_costs)
      .def("directions", field_directions)
      .def("nearest", field_nearest)
      .def("reached", field_reached)
      .def("cost", field_cost)
      .def("next", field_next)
      .def("route", field_route);
  module.def("grid_field", grid_field);
}

}  // namespace cairnway::python
