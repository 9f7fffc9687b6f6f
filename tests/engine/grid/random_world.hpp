#pragma once

#include <gtest/gtest.h>

#include <string>

#include "cairnway/engine/grid_map.hpp"
#include "support/reference_grid.hpp"
#include "support/seed_count.hpp"

namespace cairnway::testing {

/// What a random world may have beyond walls on a square grid.
struct Features {
  bool terrain = false;
  bool topologies = false;
  bool links = false;
  bool sizes = false;
  int longest_side = 40;
  /// A long strip of hexagons or diamonds, whose lattice is often trimmed.
  bool is_thin = false;
};

/// A random map, in the engine and in the plain reference.
class RandomWorld {
 public:
  RandomWorld(std::uint64_t seed, Features features);

  Random random;
  ReferenceGrid reference;
  GridMap map;

  Cell any_cell() { return random_cell(random, reference.rows); }
  /// Nearly always a cell where the unit can stand.
  Cell usual_cell();
  /// Changes a few cells, or a small rectangle, in both.
  void edit();
  /// Draws a request's blocked cells, and tells the reference of those not under `start`.
  std::vector<Cell> block_some(Cell start);

  /// Checks an answer's status, ends, legality and cost against the reference.
  void expect_right(const GridPath& path, Cell start, std::span<const Cell> goals,
                    const PathOptions& options) const;

 private:
  void expect_right_points(const GridPath& path, const PathOptions& options) const;

  std::string_view ground_;
};

}  // namespace cairnway::testing
