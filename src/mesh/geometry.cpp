#include "cairnway/mesh/geometry.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace cairnway {
namespace {

/// A sum or product as it is rounded, and what the rounding lost.
struct Exact {
  double rounded;
  double lost;
};

Exact exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// Two halves of 26 bits each, whose products are exact (Dekker, 1971).
std::pair<double, double> halves(double value) {
  const double scaled = value * (0x1p27 + 1);
  const double high = scaled - (scaled - value);
  return {high, value - high};
}

Exact exact_product(double a, double b) {
  const double product = a * b;
  const auto [a_high, a_low] = halves(a);
  const auto [b_high, b_low] = halves(b);
  const double rest = ((product - a_high * b_high) - a_low * b_high) - a_high * b_low;
  return {product, a_low * b_low - rest};
}

/// A sum of up to 16 doubles, kept as terms that do not overlap, smallest first.
class Expansion {
 public:
  void add(double value) {
    if (value == 0) {
      return;
    }
    std::size_t kept = 0;
    for (std::size_t index = 0; index < count_; ++index) {
      const Exact sum = exact_sum(value, terms_[index]);
      value = sum.rounded;
      if (sum.lost != 0) {
        terms_[kept++] = sum.lost;
      }
    }
    if (value != 0) {
      terms_[kept++] = value;
    }
    count_ = kept;
  }

  void add_product(Exact a, Exact b) {
    for (const double first : {a.lost, a.rounded}) {
      for (const double second : {b.lost, b.rounded}) {
        if (first != 0 && second != 0) {
          const Exact product = exact_product(first, second);
          add(product.lost);
          add(product.rounded);
        }
      }
    }
  }

  int sign() const {
    if (count_ == 0) {
      return 0;
    }
    return terms_[count_ - 1] > 0 ? 1 : -1;
  }

 private:
  std::array<double, 16> terms_{};
  std::size_t count_ = 0;
};

}  // namespace

int orientation(Point a, Point b, Point c) {
  const double first = (b.x - a.x) * (c.y - a.y);
  const double second = (b.y - a.y) * (c.x - a.x);
  const double rounding = 0x1p-51 * (std::abs(first) + std::abs(second));
  if (std::abs(first - second) > rounding) {
    return first > second ? 1 : -1;
  }
  Expansion determinant;
  determinant.add_product(exact_sum(b.x, -a.x), exact_sum(c.y, -a.y));
  determinant.add_product(exact_sum(a.y, -b.y), exact_sum(c.x, -a.x));
  return determinant.sign();
}

Result<> check_point(Point point) {
  if (std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate) {
    return {};
  }
  return Error{"the point [" + number_text(point.x) + ", " + number_text(point.y) +
               "] is not finite or is beyond " + number_text(max_coordinate)};
}

Box box_of(std::span<const Point> points) {
  Box box;
  for (const Point point : points) {
    box.include(point);
  }
  return box;
}

double squared_distance_between_segments(Point a, Point b, Point c, Point d) {
  const bool may_cross = cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
                         cross(d - c, a - c) * cross(d - c, b - c) < 0;
  if (may_cross && orientation(a, b, c) != orientation(a, b, d) &&
      orientation(c, d, a) != orientation(c, d, b)) {
    return 0;
  }
  return std::min({squared_distance_to_segment(a, c, d), squared_distance_to_segment(b, c, d),
                   squared_distance_to_segment(c, a, b), squared_distance_to_segment(d, a, b)});
}

bool ring_contains(std::span<const Point> ring, Point point) {
  bool inside = false;
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const Point from = ring[index];
    const Point to = ring[(index + 1) % ring.size()];
    const bool rises = to.y > point.y;
    if ((from.y > point.y) != rises && (orientation(from, to, point) > 0) == rises) {
      inside = !inside;
    }
  }
  return inside;
}

Ring capsule_around(Point a, Point b, double radius) {
  // The corners of a quarter of a 16-sided polygon whose sides touch the unit circle.
  constexpr std::array<Point, 4> quarter = {{{1, 0.198912367379658},
                                             {0.8477590650225735, 0.5664544973505215},
                                             {0.5664544973505215, 0.8477590650225735},
                                             {0.198912367379658, 1}}};
  Point axis = (a == b ? Point{1, 0} : unit(b - a)) * radius;
  Ring ring;
  for (const Point centre : {b, a, a, b}) {
    for (const Point corner : quarter) {
      ring.push_back(centre + axis * corner.x + left_of(axis) * corner.y);
    }
    axis = left_of(axis);
  }
  return ring;
}

double tolerance_for(const Box& extent) {
  // The floor keeps the fourth powers of distances clear of underflow.
  return 0x1p-42 * std::max({-extent.low.x, -extent.low.y, extent.high.x, extent.high.y, 1e-30});
}

}  // namespace cairnway
