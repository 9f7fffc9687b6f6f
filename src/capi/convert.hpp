#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/graph/cost.hpp"
#include "cairnway/grid/movement.hpp"
#include "cairnway/mesh/frame.hpp"
#include "capi/call.hpp"

/// Between the engine's small types and those of the C header.
namespace cairnway::capi {

inline Cell from_c(cairnway_cell cell) {
  return {cell.x, cell.y};
}
inline Point from_c(cairnway_point point) {
  return {point.x, point.y};
}
inline Position from_c(cairnway_position position) {
  return {position.x, position.y, position.z};
}
inline std::uint32_t from_c(std::uint32_t node) {
  return node;
}
inline GraphCost from_c(cairnway_cost cost) {
  return cost.is_whole != 0 ? GraphCost(cost.whole) : GraphCost(cost.value);
}

inline cairnway_cell to_c(Cell cell) {
  return {cell.x, cell.y};
}
inline cairnway_point to_c(Point point) {
  return {point.x, point.y};
}
inline cairnway_position to_c(Position position) {
  return {position.x, position.y, position.z};
}
inline cairnway_cost to_c(GraphCost cost) {
  return {cost.value(), cost.whole(), cost.is_whole() ? 1 : 0};
}
template <class Enum>
  requires std::is_enum_v<Enum>
constexpr std::int32_t to_c(Enum value) {
  return static_cast<std::int32_t>(value);
}

/// What every kind of path says, without the lengths of its lists. No route costs infinity.
template <class Path>
cairnway_path summary_of(const Path& path) {
  const bool has_route = path.status == Status::ok || path.status == Status::partial ||
                         path.status == Status::negative_cycle;
  return {.cost = to_c(has_route ? GraphCost(path.cost) : GraphCost()),
          .expanded = path.expanded,
          .status = to_c(path.status),
          .method = to_c(path.method),
          .optimal = path.optimal ? 1 : 0};
}

/// A batch is `ok` whatever its paths found, unless the request was wrong or was cancelled.
template <class Path>
void end_batch(Call& call, const std::vector<Path>& paths) {
  for (const Path& path : paths) {
    if (path.status == Status::error || path.status == Status::cancelled) {
      call.end(path.status, path.message);
    }
  }
}

/// The trips of a batch: from each start to the goal at the same position.
template <class Trip, class Place>
std::vector<Trip> read_trips(Call& call, const Place* starts, const Place* goals,
                             std::size_t count) {
  call.list(starts, count, "starts");
  call.list(goals, count, "goals");
  std::vector<Trip> trips(call.ok() ? count : 0);
  for (std::size_t index = 0; index < trips.size(); ++index) {
    trips[index] = {from_c(starts[index]), from_c(goals[index])};
  }
  return trips;
}

/// The cost from each start to each goal, on a map whose ends are `Place`s.
template <class Place, class Map, class Given, class Options>
void write_matrix(Call& call, const Map& map, const Given* starts, std::size_t start_count,
                  const Given* goals, std::size_t goal_count, const Options& options,
                  const cairnway_job* job, cairnway_doubles* costs) {
  const auto from = call.copy<Place>(starts, start_count, "starts");
  const auto to = call.copy<Place>(goals, goal_count, "goals");
  if (!call.ok()) {
    return;
  }
  if (const auto matrix = cost_matrix(map, from, to, options, job_of(job)); call.check(matrix)) {
    call.write(costs, *matrix, "costs");
  }
}

/// Fills a buffer with what `convert` makes of each item.
template <class Buffer, class Items, class Convert>
void write_each(Call& call, Buffer* buffer, const Items& items, Convert convert, const char* name) {
  const auto room = call.room(buffer, std::size(items), name);
  for (std::size_t index = 0; index < room.size(); ++index) {
    room[index] = convert(items[index]);
  }
}

/// Fills a buffer with one list of each path, end to end.
template <class Buffer, class Path, class List>
void write_joined(Call& call, Buffer* buffer, std::span<const Path> paths, List list,
                  const char* name) {
  std::size_t count = 0;
  for (const Path& path : paths) {
    count += (path.*list).size();
  }
  auto rest = call.room(buffer, count, name);
  for (std::size_t index = 0; !rest.empty(); ++index) {
    const auto& items = paths[index].*list;
    Call::copy_alike(items.data(), rest.first(items.size()));
    rest = rest.subspan(items.size());
  }
}

/// Overwrites `costs`, whose memory is reused.
void read_terrain(Call& call, const cairnway_terrain* terrain, std::size_t count,
                  std::vector<TerrainCost>& costs);

/// Null is the default movement.
Movement read_movement(Call& call, const cairnway_movement* movement);
void read_movement(Call& call, const cairnway_movement& movement, Movement& rules);

/// Calls `use` with the caller's numbers, as a span of the type that `type` names.
template <class Use>
void with_numbers(Call& call, const void* numbers, std::uint64_t count, std::int32_t type,
                  const char* name, Use use) {
  const auto as = [&]<class Number>(Number) {
    const auto list = call.list(static_cast<const Number*>(numbers), count, name);
    if (call.ok()) {
      use(list);
    }
  };
  switch (type) {
    case CAIRNWAY_INT8:
      return as(std::int8_t{});
    case CAIRNWAY_UINT8:
      return as(std::uint8_t{});
    case CAIRNWAY_INT16:
      return as(std::int16_t{});
    case CAIRNWAY_UINT16:
      return as(std::uint16_t{});
    case CAIRNWAY_INT32:
      return as(std::int32_t{});
    case CAIRNWAY_UINT32:
      return as(std::uint32_t{});
    case CAIRNWAY_INT64:
      return as(std::int64_t{});
    case CAIRNWAY_FLOAT:
      return as(float{});
    case CAIRNWAY_DOUBLE:
      return as(double{});
    default:
      return call.fail_unknown("type of number", type);
  }
}

}  // namespace cairnway::capi
