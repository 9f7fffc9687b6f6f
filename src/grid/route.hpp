#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "grid/obstacles.hpp"

namespace cairnway {

/// A path as searches produce it, in lattice coordinates. Each leg, from one turn to the next, runs
/// in one of the eight directions or takes a link.
struct Route {
  std::vector<Cell> turns;
  /// The legs that take links, by the position of the turn that they leave, in rising order.
  std::vector<std::size_t> link_legs;
  /// On ground of one cost: straight and diagonal steps that cost as much as it does, if known.
  std::optional<std::array<std::int64_t, 2>> step_counts;

  void clear() {
    step_counts.reset();
    turns.clear();
    link_legs.clear();
  }
  void reverse();
  std::size_t bytes() const { return bytes_held(turns, link_legs); }

  /// Calls `walk(from, to)` or `link(from, to)` for each leg.
  template <class Walk, class TakeLink>
  void for_each_leg(Walk&& walk, TakeLink&& link) const {
    auto next_link = link_legs.begin();
    for (std::size_t leg = 0; leg + 1 < turns.size(); ++leg) {
      if (next_link != link_legs.end() && *next_link == leg) {
        ++next_link;
        link(turns[leg], turns[leg + 1]);
      } else {
        walk(turns[leg], turns[leg + 1]);
      }
    }
  }
};

/// The true cost of following a route.
double price(const CompiledGrid& grid, const Route& route);

/// Whether every step and link of a route can be taken.
bool is_clear(const GridView& view, const Route& route);

/// Replaces `cells` by the cells of a route: all of them, or only its turns.
void list_cells(const Lattice& lattice, const Route& route, bool turns_only,
                std::vector<Cell>& cells);

}  // namespace cairnway
