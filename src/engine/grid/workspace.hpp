#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/grid/map_state.hpp"
#include "grid/obstacles.hpp"
#include "grid/search/closest.hpp"
#include "grid/search/first_found.hpp"
#include "grid/search/jump_search.hpp"
#include "grid/search/planner.hpp"
#include "grid/search/step_search.hpp"
#include "motion/smoothing.hpp"

namespace cairnway {

struct IndexScratch;
struct AnyAngleScratch;

/// The memory of one thread's requests on grids.
struct GridWorkspace {
  RulesTicket ticket;
  Obstacles obstacles;
  SearchMemory memory;
  StepSearch steps;
  JumpSearch jumps;
  FirstFoundSearch first_found;
  Planner planner;
  SealProbe probe;
  ClosestSites closest;
  Smoother smoother;
  Route route;
  Route other_route;
  std::vector<Site> sites;
  std::vector<Point> points;
  std::vector<Site> expanded_sites;
  std::shared_ptr<IndexScratch> index_scratch;
  std::shared_ptr<AnyAngleScratch> any_angle_scratch;

  /// Takes up the rules of `movement` on `map`, with `blocked` cells everywhere but under `spared`.
  /// The spared cells must be on the map.
  Result<> enter(const GridMap& map, const Movement& movement, std::span<const Cell> blocked = {},
                 std::span<const Cell> spared = {}, Labelling labelling = Labelling::now);

  bool has_parts() const { return ticket.rules->has_parts.load(std::memory_order_acquire); }
  GridRules& rules() const { return *ticket.rules; }
  const CompiledGrid& grid() const { return ticket.rules->compiled; }
  GridView view(bool reversed = false) const { return GridView(grid(), &obstacles, reversed); }
  std::size_t bytes() const;
};

/// An `out_of_bounds` error for the first of `cells` that is off the map, called `what`.
Result<> check_on_map(const Grid& grid, std::string_view what, std::span<const Cell> cells);

/// Writes an error into an answer that has a status and a message.
template <class Answer>
Answer failed(const Error& error) {
  Answer answer;
  answer.status = error.status;
  answer.message = error.message;
  return answer;
}

}  // namespace cairnway
