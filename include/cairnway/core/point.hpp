#pragma once

#include <cmath>
#include <cstdint>

namespace cairnway {

/// A grid cell: column, then row, from the top left.
struct Cell {
  std::int32_t x = 0;  ///< Rises to the right, from 0.
  std::int32_t y = 0;  ///< Rises downwards, from 0.

  /// Compares both coordinates.
  friend bool operator==(Cell, Cell) = default;
};

/// A point in the plane. On a grid a whole number is a cell's centre, so corners end in .5.
struct Point {
  double x = 0;  ///< On a grid, the column.
  double y = 0;  ///< On a grid, the row. On a 3D level, the level's z.

  ///@{
  /// As vectors. Equality is exact, with no tolerance.
  friend bool operator==(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
  ///@}
};

/// Positive if two vectors are less than a right angle apart.
inline double dot(Point a, Point b) {
  return a.x * b.x + a.y * b.y;
}
/// Positive if `b` is anticlockwise from `a`, with y up. It is the area of their parallelogram.
inline double cross(Point a, Point b) {
  return a.x * b.y - a.y * b.x;
}
/// Euclidean. Unlike `std::hypot` it gives the same bits on every platform.
inline double length(Point vector) {
  return std::sqrt(dot(vector, vector));
}
/// In a straight line.
inline double distance(Point a, Point b) {
  return length(b - a);
}
/// The point with the cell's own coordinates.
inline Point centre_of(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

/// The square cell that holds a point, whose coordinates must fit 32 bits. A point on an edge is in
/// the cell after it.
inline Cell cell_under(Point point) {
  return {static_cast<std::int32_t>(std::floor(point.x + 0.5)),
          static_cast<std::int32_t>(std::floor(point.y + 0.5))};
}

}  // namespace cairnway
