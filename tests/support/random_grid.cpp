#include "support/random_grid.hpp"

#include <algorithm>
#include <array>

namespace cairnway::testing {
namespace {

int width_of(const Rows& rows) {
  return static_cast<int>(rows.front().size());
}
int height_of(const Rows& rows) {
  return static_cast<int>(rows.size());
}

/// Calls `change` on the symbols of a rectangle, clipped to the map.
template <class Change>
void change_rectangle(Rows& rows, Cell corner, int width, int height, Change change) {
  for (int y = corner.y; y < std::min(corner.y + height, height_of(rows)); ++y) {
    for (int x = corner.x; x < std::min(corner.x + width, width_of(rows)); ++x) {
      change(rows[y][x]);
    }
  }
}

void fill(Rows& rows, Cell corner, int width, int height, char symbol) {
  change_rectangle(rows, corner, width, height, [symbol](char& cell) { cell = symbol; });
}

}  // namespace

Rows noise_rows(Random& random, int width, int height, double walls) {
  Rows rows(height, std::string(width, '.'));
  change_rectangle(rows, {}, width, height,
                   [&](char& cell) { cell = random.fraction() < walls ? '#' : '.'; });
  return rows;
}

Rows block_rows(Random& random, int width, int height, int count, int largest) {
  Rows rows(height, std::string(width, '.'));
  for (int block = 0; block < count; ++block) {
    const Cell corner = random_cell(random, rows);
    const int block_width = 1 + random.below(largest);
    fill(rows, corner, block_width, 1 + random.below(largest), '#');
  }
  return rows;
}

Rows room_rows(Random& random, int width, int height, int room_side) {
  Rows rows(height, std::string(width, '#'));
  for (int y = 0; y < height; y += room_side + 1) {
    for (int x = 0; x < width; x += room_side + 1) {
      fill(rows, {x, y}, room_side, room_side, '.');
      if (random.fraction() < 0.8) {
        fill(rows, {x + room_side, y + random.below(room_side)}, 1, 1, '.');
      }
      if (random.fraction() < 0.8) {
        fill(rows, {x + random.below(room_side), y + room_side}, 1, 1, '.');
      }
    }
  }
  return rows;
}

Rows maze_rows(Random& random, int width, int height, int corridor) {
  constexpr std::array<Cell, 4> steps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const int period = corridor + 1;
  Rows rows(height, std::string(width, '#'));
  fill(rows, {}, corridor, corridor, '.');
  std::vector<Cell> trail = {Cell{}};
  while (!trail.empty()) {
    const Cell here = trail.back();
    std::vector<Cell> choices;
    for (const Cell step : steps) {
      const Cell next = {here.x + step.x * period, here.y + step.y * period};
      const bool inside = next.x >= 0 && next.y >= 0 && next.x < width && next.y < height;
      if (inside && rows[next.y][next.x] == '#') {
        choices.push_back(next);
      }
    }
    if (choices.empty()) {
      trail.pop_back();
      continue;
    }
    const Cell next = choices[random.below(choices.size())];
    fill(rows, {std::min(here.x, next.x), std::min(here.y, next.y)},
         corridor + std::abs(next.x - here.x), corridor + std::abs(next.y - here.y), '.');
    trail.push_back(next);
  }
  return rows;
}

void paint_ground(Random& random, Rows& rows, std::string_view ground, int largest) {
  const auto paint = [&](Cell corner, int width, int height, char symbol) {
    change_rectangle(rows, corner, width, height,
                     [symbol](char& cell) { cell = cell == '#' ? '#' : symbol; });
  };
  paint({}, width_of(rows), height_of(rows), ground.front());
  const int patches = 1 + 4 * width_of(rows) * height_of(rows) / (largest * largest);
  for (int patch = 0; patch < patches; ++patch) {
    const Cell corner = random_cell(random, rows);
    const int width = 1 + random.below(largest);
    const int height = 1 + random.below(largest);
    paint(corner, width, height, ground[random.below(ground.size())]);
  }
}

Rows random_rows(Random& random, int width, int height, std::string_view ground) {
  Rows rows;
  switch (random.below(5)) {
    case 0:
      rows = block_rows(random, width, height, random.below(2 + width * height / 60), 7);
      break;
    case 1:
      rows = room_rows(random, width, height, 2 + random.below(7));
      break;
    case 2:
      rows = maze_rows(random, width, height, 1 + random.below(4));
      break;
    default:
      rows = noise_rows(random, width, height, 0.45 * random.fraction());
  }
  paint_ground(random, rows, ground, 1 + random.below(12));
  return rows;
}

Cell random_cell(Random& random, const Rows& rows) {
  return {random.below(width_of(rows)), random.below(height_of(rows))};
}

Cell random_open_cell(Random& random, const Rows& rows) {
  Cell cell = random_cell(random, rows);
  for (int draw = 0; draw < 1000 && rows[cell.y][cell.x] == '#'; ++draw) {
    cell = random_cell(random, rows);
  }
  return cell;
}

}  // namespace cairnway::testing
