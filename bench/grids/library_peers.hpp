#pragma once

#include <memory>

#include "support/random_grid.hpp"

namespace cairnway::bench {

/// A library that searches a grid in plain text: octile steps, no corner cutting, and the cost of
/// the cell entered. Its set-up is done before it is timed.
class LibraryPeer {
 public:
  virtual ~LibraryPeer() = default;
  /// Finds a path that exists by A*, and returns its cost.
  virtual double find_path(Cell start, Cell goal) = 0;
  /// Computes the cost from `start` to every cell, and returns that of `probe`.
  virtual double flood(Cell start, Cell probe) = 0;
};

std::unique_ptr<LibraryPeer> make_boost_peer(const testing::Rows& rows);
std::unique_ptr<LibraryPeer> make_tcod_peer(const testing::Rows& rows);

/// The multiplier of a step between neighbours, or 0 if it is illegal.
inline double step_multiplier(const testing::Rows& rows, Cell from, Cell to) {
  const char symbol = rows[to.y][to.x];
  if (symbol == '#' || rows[from.y][to.x] == '#' || rows[to.y][from.x] == '#') {
    return 0;
  }
  return symbol == '.' ? 1 : symbol - '0';
}

}  // namespace cairnway::bench
