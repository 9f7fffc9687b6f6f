#include <algorithm>
#include <bit>
#include <cstdlib>

#include "grid/sight.hpp"
#include "motion/smoothing.hpp"

namespace cairnway {
namespace {

/// A shortcut along the same line must not lose to rounding.
constexpr double tie_tolerance = 1 + 1e-13;

double uniform_cost(const StepCosts& costs, Cell from, Cell to) {
  return distance(centre_of(from), centre_of(to)) * costs.cheapest_multiplier() *
         costs.lengths()[0];
}

/// The cost of the segment between two centres, or `wall` if it is blocked.
double segment_cost(const GridView& view, Cell from, Cell to) {
  const StepCosts& costs = view.grid().costs();
  if (costs.is_uniform()) {
    return can_see(view, from, to) ? uniform_cost(costs, from, to) : wall;
  }
  const Sight sight = follow_line(view, centre_of(from), centre_of(to));
  return sight.is_clear ? sight.cost : wall;
}

/// Whether the segment is in a wall where it passes the row or the column of the corner that `bend`
/// goes round. Most shortcuts that fail do so there, and two looks are quicker than a walk.
bool cuts_corner(const GridView& view, Cell from, Cell bend, Cell to) {
  const Lattice& lattice = view.lattice();
  const unsigned shut_diagonals = ~view.neighbours(lattice.site_at(bend)) & 0xf0U;
  if (shut_diagonals == 0) {
    return false;
  }
  const Cell step = direction_steps[std::countr_zero(shut_diagonals)];
  const Cell corner = {bend.x + step.x, bend.y + step.y};
  const auto is_shut_at = [&](std::int32_t Cell::* along, std::int32_t Cell::* across) {
    const double done = corner.*along - from.*along;
    const double whole = to.*along - from.*along;
    if (done * (whole - done) <= 0) {
      return false;
    }
    Cell passed = corner;
    passed.*across =
        static_cast<std::int32_t>(from.*across + 0.5 + (to.*across - from.*across) * done / whole);
    return !view.is_open(lattice.site_at(passed));
  };
  return is_shut_at(&Cell::x, &Cell::y) || is_shut_at(&Cell::y, &Cell::x);
}

double shortcut_cost(const GridView& view, Cell from, Cell bend, Cell to) {
  return cuts_corner(view, from, bend, to) ? wall : segment_cost(view, from, to);
}

/// A bend between two fixed cells.
struct Bend {
  Cell cell;
  double cost_before;
  double cost_after;
};

/// Slides a bend along its segment to `after`, by halves, for as long as that saves anything.
Bend slide(const GridView& view, Cell before, Bend bend, Cell after) {
  const StepCosts& costs = view.grid().costs();
  const std::int32_t close_enough = std::max(2, steps_between(before, after) / 12);
  Bend slid = bend;
  for (Cell limit = after; steps_between(slid.cell, limit) > close_enough;) {
    const Cell middle = {(slid.cell.x + limit.x) / 2, (slid.cell.y + limit.y) / 2};
    // The rest of the old segment is nearly always clear, so without terrain it is tested last.
    const double cost_before = segment_cost(view, middle, before);
    const double cost_after = costs.is_uniform() || cost_before == wall
                                  ? uniform_cost(costs, middle, after)
                                  : segment_cost(view, middle, after);
    if (cost_before + cost_after < slid.cost_before + slid.cost_after) {
      slid = {middle, cost_before, cost_after};
    } else {
      limit = middle;
    }
  }
  return slid.cell == bend.cell || can_see(view, slid.cell, after) ? slid : bend;
}

}  // namespace

/// Drops every vertex that a shortcut can pass, but never two in a row: a long straight stretch is
/// then halved in each pass, and not walked again for each of its vertices. True if any went.
bool Smoother::drop_vertices(const GridView& view) {
  std::size_t kept = 1;
  for (std::size_t index = 1; index < vertices_.size(); ++index) {
    Vertex vertex = vertices_[index];
    if (!vertex.is_needed && index + 1 < vertices_.size()) {
      Vertex& before = vertices_[kept - 1];
      const Vertex after = vertices_[index + 1];
      const double shortcut = shortcut_cost(view, after.cell, vertex.cell, before.cell);
      vertex.is_needed = shortcut > (vertex.cost + after.cost) * tie_tolerance;
      if (!vertex.is_needed) {
        before.is_needed = false;
        vertex = {after.cell, shortcut};
        ++index;
      }
    }
    vertices_[kept++] = vertex;
  }
  const bool any_went = kept < vertices_.size();
  vertices_.resize(kept);
  return any_went;
}

double Smoother::pull_taut(const GridView& view, std::span<const Cell> turns,
                           std::vector<Point>& points) {
  const StepCosts& costs = view.grid().costs();
  vertices_.assign(1, {turns.front(), 0});
  for (std::size_t index = 1; index < turns.size(); ++index) {
    const Cell from = turns[index - 1];
    const Cell to = turns[index];
    vertices_.push_back(
        {to, costs.is_uniform() ? uniform_cost(costs, from, to) : segment_cost(view, from, to)});
  }
  while (drop_vertices(view)) {
  }

  // A bend that no wall holds is where a grid path happened to turn. Let it find what it wraps.
  double total = 0;
  for (std::size_t index = 1; index < vertices_.size(); ++index) {
    Vertex& vertex = vertices_[index];
    const bool is_loose = view.neighbours(view.lattice().site_at(vertex.cell)) == 0xff;
    if (is_loose && index + 1 < vertices_.size()) {
      const Cell before = vertices_[index - 1].cell;
      Vertex& after = vertices_[index + 1];
      Bend bend = slide(view, before, {vertex.cell, vertex.cost, after.cost}, after.cell);
      bend = slide(view, after.cell, {bend.cell, bend.cost_after, bend.cost_before}, before);
      vertex = {bend.cell, bend.cost_after};
      after.cost = bend.cost_before;
    }
    total += vertex.cost;
  }

  if (vertices_.size() > 2) {
    if (const double direct = segment_cost(view, turns.front(), turns.back());
        direct <= total * tie_tolerance) {
      vertices_.erase(vertices_.begin() + 1, vertices_.end() - 1);
      total = direct;
    }
  }
  for (const Vertex& vertex : vertices_) {
    points.push_back(centre_of(vertex.cell));
  }
  return total;
}

}  // namespace cairnway
