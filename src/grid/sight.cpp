#include "grid/sight.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace cairnway {
namespace {

int open_sides_needed(StepRule rule, Corners corners) {
  if (rule == StepRule::always) {
    return 0;
  }
  return rule == StepRule::one_side_open || corners == Corners::may_graze ? 1 : 2;
}

/// The progress of a segment along one axis.
struct Axis {
  Axis(double from, double to) : extent(std::abs(to - from)), step(to < from ? -1 : 1) {
    cell = static_cast<std::int32_t>(step > 0 ? std::floor(from + 0.5) : std::ceil(from - 0.5));
    to_edge = std::abs(cell + 0.5 * step - from);
    is_on_edge = extent == 0 && to_edge == 1;
  }

  bool has_more_edges() const { return to_edge < extent; }
  void advance() {
    cell += step;
    to_edge += 1;
  }

  double extent;
  std::int32_t step;
  std::int32_t cell = 0;
  /// From the segment's start to the next edge that it can cross.
  double to_edge = 0;
  /// Whether it runs between `cell` and the one before.
  bool is_on_edge = false;
};

class LineWalk {
 public:
  LineWalk(const GridView& view, Point from, Point to, Corners corners)
      : view_(view),
        x_(from.x, to.x),
        y_(from.y, to.y),
        sides_needed_(open_sides_needed(view.grid().rule(), corners)),
        length_(distance(from, to)) {}

  Sight run() {
    double multiplier = multiplier_here();
    double priced_up_to = 0;
    double weighted = 0;
    while (multiplier < wall && (x_.has_more_edges() || y_.has_more_edges())) {
      // Products, unlike quotients, are exact for centres and corners, so no corner is missed.
      const double x_first = x_.to_edge * y_.extent - y_.to_edge * x_.extent;
      const bool crosses_x = x_.has_more_edges() && (x_first <= 0 || !y_.has_more_edges());
      const bool crosses_y = y_.has_more_edges() && (x_first >= 0 || !x_.has_more_edges());
      const Axis crossed = crosses_x ? x_ : y_;
      if (!cross(crosses_x, crosses_y)) {
        return {.is_clear = false, .hit = hit_};
      }
      if (const double next = multiplier_here(); next != multiplier) {
        const double fraction = crossed.to_edge / crossed.extent;
        weighted += (fraction - priced_up_to) * multiplier;
        priced_up_to = fraction;
        multiplier = next;
      }
    }
    if (multiplier == wall) {
      return {.is_clear = false, .hit = {x_.cell, y_.cell}};
    }
    weighted += (1 - priced_up_to) * multiplier;
    return {.cost = weighted * length_ * view_.grid().costs().lengths()[0]};
  }

 private:
  bool is_open(Cell cell) const { return view_.is_open(view_.lattice().site_at(cell)); }

  double multiplier_at(Cell cell) const {
    return is_open(cell) ? view_.grid().multiplier(view_.lattice().site_at(cell)) : wall;
  }

  /// The other cell of an edge that the segment runs along, or else the cell itself.
  Cell beside(Cell cell) const {
    return {cell.x - (x_.is_on_edge ? 1 : 0), cell.y - (y_.is_on_edge ? 1 : 0)};
  }

  double multiplier_here() const {
    const Cell here = {x_.cell, y_.cell};
    if (!x_.is_on_edge && !y_.is_on_edge) {
      return multiplier_at(here);
    }
    const Cell other = beside(here);
    return std::min({multiplier_at(here), multiplier_at(other), multiplier_at({here.x, other.y}),
                     multiplier_at({other.x, here.y})});
  }

  /// Moves on to the next cell. False if that squeezes past walls in a way that is not allowed.
  bool cross(bool crosses_x, bool crosses_y) {
    const Cell before = {x_.cell, y_.cell};
    if (crosses_x) {
      x_.advance();
    }
    if (crosses_y) {
      y_.advance();
    }
    const Cell after = {x_.cell, y_.cell};
    if (crosses_x && crosses_y) {
      const Cell side = {after.x, before.y};
      const Cell other_side = {before.x, after.y};
      hit_ = is_open(side) ? other_side : side;
      return int{is_open(side)} + int{is_open(other_side)} >= sides_needed_;
    }
    if ((x_.is_on_edge || y_.is_on_edge) && sides_needed_ > 0) {
      hit_ = is_open(after) ? beside(after) : after;
      return (is_open(before) && is_open(after)) ||
             (is_open(beside(before)) && is_open(beside(after)));
    }
    return true;
  }

  const GridView& view_;
  Axis x_;
  Axis y_;
  int sides_needed_;
  double length_;
  Cell hit_;
};

bool are_open(const BitPlane& open, std::int64_t first, std::int64_t count) {
  if (count > BitPlane::window_bits) [[unlikely]] {
    return open.find_next(first, first + count, false) >= first + count;
  }
  return (~open.window(first) & low_bits(count)) == 0;
}

/// Whether `count` sites from `first` on are open in each of `Rows` rows.
template <int Rows>
bool is_block_open(const BitPlane& open, std::int64_t first, std::int64_t count,
                   std::int64_t row_step) {
  if (count > BitPlane::window_bits) {
    return false;
  }
  // The pitch is a multiple of eight, so every row begins at the same bit of a byte.
  std::uint64_t in_all = ~std::uint64_t{0};
  for (int row = 0; row < Rows; ++row) {
    in_all &= bits_from(open.data() + first / 8 + row * (row_step / 8), 0);
  }
  return (~(in_all >> (first & 7)) & low_bits(count)) == 0;
}

/// Whether every cell that the segment so much as touches is open.
bool touches_no_wall(const CompiledGrid& grid, Cell left, Cell right) {
  constexpr int block_rows = 8;
  constexpr int fraction_bits = 42;
  constexpr std::int64_t whole = std::int64_t{1} << fraction_bits;
  const std::int64_t across = right.x - left.x;
  const std::int64_t down = std::abs(right.y - left.y);
  const std::int64_t row_step = right.y < left.y ? -grid.lattice().pitch() : grid.lattice().pitch();
  const std::int64_t slope = down > 0 ? across * whole / down : 0;

  // Where the segment leaves each row, from the left cell's edge, in fixed point. Rounding down
  // errs by less than the gap to the next value that it can take, so corners are still found.
  std::int64_t leaves_at = (whole + slope) / 2;
  std::int64_t row = grid.lattice().site_at(left);
  std::int64_t first = 0;
  const auto count_up_to = [&](std::int64_t place) {
    return ((place + down) >> fraction_bits) - first + 1;
  };
  const auto advance = [&](std::int64_t rows) {
    leaves_at += rows * slope;
    first = (leaves_at - slope - 1) >> fraction_bits;
    row += rows * row_step;
  };
  for (std::int64_t left_over = down; left_over > 0; left_over -= block_rows) {
    if (left_over >= block_rows &&
        is_block_open<block_rows>(grid.open(), row + first,
                                  count_up_to(leaves_at + (block_rows - 1) * slope), row_step)) {
      advance(block_rows);
      continue;
    }
    for (std::int64_t rows = std::min<std::int64_t>(left_over, block_rows); rows > 0; --rows) {
      if (!are_open(grid.open(), row + first, count_up_to(leaves_at))) {
        return false;
      }
      advance(1);
    }
  }
  return are_open(grid.open(), row + first, across - first + 1);
}

}  // namespace

Sight follow_line(const GridView& view, Point from, Point to, Corners corners) {
  return LineWalk(view, from, to, corners).run();
}

bool can_see(const GridView& view, Cell from, Cell to) {
  if (view.has_obstacles() || open_sides_needed(view.grid().rule(), Corners::as_steps) < 2) {
    return follow_line(view, centre_of(from), centre_of(to)).is_clear;
  }
  return from.x <= to.x ? touches_no_wall(view.grid(), from, to)
                        : touches_no_wall(view.grid(), to, from);
}

}  // namespace cairnway
