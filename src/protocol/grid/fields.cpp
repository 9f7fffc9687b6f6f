#include "protocol/grid/fields.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "cairnway/engine/grid_map.hpp"
#include "protocol/grid/cell_list.hpp"
#include "protocol/grid/cost_speller.hpp"
#include "protocol/grid/requests.hpp"
#include "protocol/grid/spelled_list.hpp"

namespace cairnway {
namespace {

constexpr Field nearest{"nearest", Syntax::flag, "",
                        "Also answer which of several goals or starts is nearest to each cell"};

char* spell_direction(Cell step, char* next) {
  // Each is padded, so that one store writes it, and ends with its length.
  static constexpr std::array<std::array<char, 9>, 9> short_steps = {{{"[-1,-1]\7"},
                                                                      {"[0,-1] \6"},
                                                                      {"[1,-1] \6"},
                                                                      {"[-1,0] \6"},
                                                                      {"null   \4"},
                                                                      {"[1,0]  \5"},
                                                                      {"[-1,1] \6"},
                                                                      {"[0,1]  \5"},
                                                                      {"[1,1]  \5"}}};
  if (std::abs(step.x) > 1 || std::abs(step.y) > 1) {
    return spell_cell(step, next);
  }
  const auto& text = short_steps[3 * (step.y + 1) + step.x + 1];
  std::memcpy(next, text.data(), 8);
  return next + text[7];
}

/// Writes a field's layers: as rows or, with `max_cost`, as lists in the order of `cells`.
class FieldWriter {
 public:
  FieldWriter(const CostField& field, const GridFieldRequest& request, GridShape shape,
              JsonWriter& out)
      : field_(field), request_(request), shape_(shape), out_(out) {}

  void write() {
    if (request_.is_limited()) {
      write_reached();
    } else {
      write_every_cell();
    }
    if (request_.predecessors) {
      write_layer("predecessors", [&](Cell cell) { write_predecessor(cell); });
    }
    if (request_.nearest) {
      write_layer("nearest", [&](Cell cell) { write_nearest(cell); });
    }
  }

 private:
  template <class WriteCell>
  void write_layer(std::string_view name, WriteCell write_cell) {
    out_.key(name).begin_list();
    for (const ReachedCell& reached : reached_) {
      write_cell(reached.cell);
    }
    for (std::int32_t y = 0; y < shape_.height && !request_.is_limited(); ++y) {
      out_.begin_list();
      for (std::int32_t x = 0; x < shape_.width; ++x) {
        write_cell(Cell{x, y});
      }
      out_.end_list();
    }
    out_.end_list();
  }

  void write_reached() {
    reached_ = field_.reached();
    const auto spell_reached = [&](const ReachedCell& reached, char* next) {
      next = spell_cost(reached.cost, spell_place(reached.cell, next));
      *next++ = ']';
      return next;
    };
    write_spelled_list<3 * CostSpeller::longest + 4, ReachedCell>(reached_, out_.key("cells"),
                                                                  spell_reached);
    if (request_.flows) {
      const auto spell_step = [&](const ReachedCell& reached, char* next) {
        const Cell to = field_.next(reached.cell).value_or(reached.cell);
        return spell_direction({to.x - reached.cell.x, to.y - reached.cell.y}, next);
      };
      write_spelled_list<longest_cell, ReachedCell>(reached_, out_.key("directions"), spell_step);
    }
  }

  void write_every_cell() {
    write_rows(request_.flows ? "costs" : "distances", &CostField::copy_costs,
               [&](double cost, char* next) { return spell_cost(cost, next); });
    if (request_.flows) {
      write_rows("directions", &CostField::copy_directions,
                 [](Cell step, char* next) { return spell_direction(step, next); });
    }
  }

  template <class Value, class Spell>
  void write_rows(std::string_view name,
                  void (CostField::*copy)(std::span<Value>, std::int32_t) const, Spell spell) {
    std::vector<Value> row(shape_.width);
    out_.key(name).begin_list();
    for (std::int32_t y = 0; y < shape_.height; ++y) {
      (field_.*copy)(row, y);
      write_spelled_list<std::max(CostSpeller::longest, longest_cell), Value>(row, out_, spell);
    }
    out_.end_list();
  }

  char* spell_cost(double cost, char* next) {
    return speller_.spell(request_.coordinates.cost_out(cost), next);
  }

  /// Opens a list with its x and its y, and ends with a comma.
  char* spell_place(Cell cell, char* next) {
    if (request_.coordinates.are_cells()) {
      next = spell_cell(cell, next);
      next[-1] = ',';
      return next;
    }
    *next++ = '[';
    const Point point = request_.coordinates.point_out(centre_of(cell));
    for (const double coordinate : {point.x, point.y}) {
      next = speller_.spell(coordinate, next);
      *next++ = ',';
    }
    return next;
  }

  void write_predecessor(Cell cell) {
    if (const auto previous = field_.next(cell)) {
      request_.coordinates.write(*previous, out_);
    } else {
      out_.null();
    }
  }

  void write_nearest(Cell cell) {
    if (const auto source = field_.nearest(cell)) {
      out_.value(*source);
    } else {
      out_.null();
    }
  }

  const CostField& field_;
  const GridFieldRequest& request_;
  GridShape shape_;
  JsonWriter& out_;
  std::vector<ReachedCell> reached_;
  CostSpeller speller_;
};

Result<Status> answer_field(Call& call) {
  const auto request = read_grid_field_request(call.map.file, call.request);
  CAIRNWAY_TRY(request);
  const GridMap& map = call.map.file.grid();
  const CostField field = call.timed([&] { return compute_field(map, *request); });
  CAIRNWAY_TRY(check_answered(field));
  if (field.status != Status::ok) {
    return field.status;
  }
  if (request->summary) {
    summarise(field, map, *request).write(call.answer);
  } else {
    FieldWriter(field, *request, map.grid().shape(), call.answer).write();
  }
  return Status::ok;
}

Result<> check_method(const Request& request) {
  Method method = Method::automatic;
  CAIRNWAY_TRY(request.read("method", method));
  if (method != Method::automatic && method != Method::dijkstra) {
    return Error{quote(name_of(method)) + " cannot find the cost of every cell; use 'dijkstra'"};
  }
  return {};
}

}  // namespace

Result<GridFieldRequest> read_grid_field_request(const MapFile& file, const Request& request) {
  auto common = read_grid_request(file, request);
  CAIRNWAY_TRY(common);
  CAIRNWAY_TRY(check_method(request));
  const bool flows = request["type"].text() != "distances";
  auto sources = read_one_or_many(common->coordinates, request, flows ? "goal" : "start",
                                  flows ? "goals" : "starts");
  CAIRNWAY_TRY(sources);
  GridFieldRequest read{common->coordinates, flows, std::move(*sources)};
  read.options.movement = std::move(common->movement);
  read.options.blocked = std::move(common->blocked);
  CAIRNWAY_TRY(request.read("max_cost", read.options.max_cost));
  read.options.max_cost = read.coordinates.cost_in(read.options.max_cost);
  CAIRNWAY_TRY(request.read("summary", read.summary));
  CAIRNWAY_TRY(request.read("nearest", read.nearest));
  CAIRNWAY_TRY(request.read("predecessors", read.predecessors));
  if (read.summary && (read.nearest || read.predecessors)) {
    return Error{quote(read.nearest ? "nearest" : "predecessors") + " cannot go with 'summary'"};
  }
  return read;
}

CostField compute_field(const GridMap& map, const GridFieldRequest& request) {
  return request.flows ? map.flow_field(request.sources, request.options)
                       : map.distances(request.sources, request.options);
}

CostSummary summarise(const CostField& field, const GridMap& map, const GridFieldRequest& request) {
  CostSummary summary;
  if (request.is_limited()) {
    for (const ReachedCell& reached : field.reached()) {
      summary.add(request.coordinates.cost_out(reached.cost));
    }
    return summary;
  }
  const GridShape shape = map.grid().shape();
  std::vector<double> row(shape.width);
  for (std::int32_t y = 0; y < shape.height; ++y) {
    field.copy_costs(row, y);
    for (const double cost : row) {
      summary.add(request.coordinates.cost_out(cost));
    }
  }
  return summary;
}

void add_grid_field_requests(Registry& registry) {
  const std::vector<Field> common =
      joined({{field::max_cost, field::method, nearest, field::summary}, grid_request_fields()});
  registry.handlers.push_back(
      {"distances", MapKind::grid, answer_field,
       joined({{field::start, field::starts, field::predecessors}, common})});
  registry.handlers.push_back(
      {"flow-field", MapKind::grid, answer_field, joined({{field::goal, field::goals}, common})});
}

}  // namespace cairnway
