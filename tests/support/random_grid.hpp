#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/core/random.hpp"

namespace cairnway::testing {

using Rows = std::vector<std::string>;

/// Rows of plain text in one of several styles: noise, scattered blocks, rooms or a maze. Open
/// cells take their symbols from `ground`, in patches or at random.
Rows random_rows(Random& random, int width, int height, std::string_view ground = ".");

/// Each cell is a wall with probability `walls`.
Rows noise_rows(Random& random, int width, int height, double walls);

/// `count` rectangles of wall, with sides of at most `largest`, on open ground.
Rows block_rows(Random& random, int width, int height, int count, int largest);

/// Square rooms with doors in most walls.
Rows room_rows(Random& random, int width, int height, int room_side);

/// A maze with one route between any two places, and corridors `corridor` cells wide.
Rows maze_rows(Random& random, int width, int height, int corridor);

/// Paints the open cells with symbols from `ground`, in patches with sides of at most `largest`.
void paint_ground(Random& random, Rows& rows, std::string_view ground, int largest);

Cell random_cell(Random& random, const Rows& rows);

/// A cell that is not `#`, unless a thousand draws find none.
Cell random_open_cell(Random& random, const Rows& rows);

}  // namespace cairnway::testing
