#include <algorithm>
#include <chrono>

#include "peers.hpp"

namespace cairnway::bench {
namespace {

#if defined(__AVX512F__)
constexpr int vector_bytes = 64;
#elif defined(__AVX2__)
constexpr int vector_bytes = 32;
#else
constexpr int vector_bytes = 16;
#endif

using Wholes = std::int32_t __attribute__((vector_size(vector_bytes)));
using Reals = double __attribute__((vector_size(vector_bytes)));

/// Twelve chains that do not wait for each other. The compiler cannot see the values.
template <class Vector>
double updates_per_second() {
  constexpr int chains = 12;
  constexpr int turns = 1'000'000;
  static volatile Vector hidden;
  const Vector step = hidden;
  const Vector bound = hidden;
  Vector costs[chains];
  for (Vector& cost : costs) {
    cost = hidden;
  }
  const auto start = std::chrono::steady_clock::now();
  for (int turn = 0; turn < turns; ++turn) {
#pragma GCC unroll 12
    for (Vector& cost : costs) {
      const Vector offer = cost + step;
      cost = offer < bound ? offer : bound;
    }
  }
  for (const Vector& cost : costs) {
    hidden = cost;
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(step[0]);
  return double{turns} * chains * lanes / time.count();
}

}  // namespace

double min_plus_limit(bool real) {
  double best = 0;
  for (int pass = 0; pass < 20; ++pass) {
    best = std::max(best, real ? updates_per_second<Reals>() : updates_per_second<Wholes>());
  }
  return best;
}

}  // namespace cairnway::bench
