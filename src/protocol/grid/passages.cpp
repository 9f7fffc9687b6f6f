// Requests that ask whether a way is clear, without searching for one.
#include "cairnway/engine/grid_map.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/grid/requests.hpp"

namespace cairnway {
namespace {

constexpr Field path_field{"path", Syntax::places, "PLACES",
                           "The cells of a path, from first to last"};
constexpr Field points_field{"points", Syntax::places, "PLACES",
                             "The points of a smoothed path, joined by straight segments"};
constexpr Field building{"building", Syntax::places, "PLACES", "The cells that would become walls"};

Result<Status> write_passage(const Passage& passage, const GridCoordinates& coordinates,
                             JsonWriter& out) {
  CAIRNWAY_TRY(check_answered(passage));
  if (passage) {
    out.field("cost", coordinates.cost_out(passage.cost));
  } else if (passage.hit) {
    coordinates.write(*passage.hit, out.key("hit"));
  }
  return passage.status;
}

Result<Status> answer_line(Call& call) {
  const auto common = read_grid_request(call.map.file, call.request);
  CAIRNWAY_TRY(common);
  const auto start = common->coordinates.point(call.request["start"], "start");
  CAIRNWAY_TRY(start);
  const auto goal = common->coordinates.point(call.request["goal"], "goal");
  CAIRNWAY_TRY(goal);
  const Passage line = call.timed(
      [&] { return call.map.file.grid().line(*start, *goal, common->movement, common->blocked); });
  return write_passage(line, common->coordinates, call.answer);
}

Result<std::vector<Point>> read_points(Json list, const GridCoordinates& coordinates) {
  if (!list.is_list()) {
    return list.mismatch("'points'", "a list of points");
  }
  std::vector<Point> read;
  for (const Json place : list.items()) {
    const auto point = coordinates.point(place, "a point of 'points'");
    CAIRNWAY_TRY(point);
    read.push_back(*point);
  }
  return read;
}

template <class Place>
Result<Status> check_route(Call& call, const GridRequest& common,
                           const Result<std::vector<Place>>& route) {
  CAIRNWAY_TRY(route);
  const Passage passage = call.timed([&] {
    return call.map.file.grid().check_path(std::span<const Place>(*route), common.movement,
                                           common.blocked);
  });
  call.answer.field("clear_points", passage.clear_points);
  return write_passage(passage, common.coordinates, call.answer);
}

Result<Status> answer_check_path(Call& call) {
  const auto common = read_grid_request(call.map.file, call.request);
  CAIRNWAY_TRY(common);
  CAIRNWAY_TRY(call.request.require_one_of("path", "points"));
  if (call.request.has("path")) {
    return check_route(call, *common, common->coordinates.cells(call.request["path"], "path"));
  }
  return check_route(call, *common, read_points(call.request["points"], common->coordinates));
}

Result<Status> answer_would_seal(Call& call) {
  const auto common = read_grid_request(call.map.file, call.request);
  CAIRNWAY_TRY(common);
  CAIRNWAY_TRY(call.request.require("building"));
  const auto cells = common->coordinates.cells(call.request["building"], "building");
  CAIRNWAY_TRY(cells);
  const auto start = common->coordinates.cell(call.request["start"], "start");
  CAIRNWAY_TRY(start);
  const auto goal = common->coordinates.cell(call.request["goal"], "goal");
  CAIRNWAY_TRY(goal);
  const auto seals = call.timed(
      [&] { return call.map.file.grid().would_seal(*cells, *start, *goal, common->movement); });
  CAIRNWAY_TRY(seals);
  call.answer.field("would_seal", *seals);
  return Status::ok;
}

}  // namespace

void add_grid_passage_requests(Registry& registry) {
  registry.handlers.push_back({"line", MapKind::grid, answer_line,
                               joined({{field::start, field::goal}, grid_request_fields()})});
  registry.handlers.push_back({"check-path", MapKind::grid, answer_check_path,
                               joined({{path_field, points_field}, grid_request_fields()})});
  registry.handlers.push_back(
      {"would-seal", MapKind::grid, answer_would_seal,
       joined({{field::start, field::goal, building}, movement_fields(), {field::cells}})});
}

}  // namespace cairnway
