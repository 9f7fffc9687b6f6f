#pragma once

#include <cmath>
#include <cstdint>

namespace cairnway {

/// A grid cell: column, then row, from the top left.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend bool operator==(Cell, Cell) = default;
};

/// A point in the plane. On a grid a whole number is a cell's centre, so corners end in .5.
struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

inline double dot(Point a, Point b) {
  return a.x * b.x + a.y * b.y;
}
inline double cross(Point a, Point b) {
  return a.x * b.y - a.y * b.x;
}
inline double length(Point vector) {
  return std::sqrt(dot(vector, vector));
}
inline double distance(Point a, Point b) {
  return length(b - a);
}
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
