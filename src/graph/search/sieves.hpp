#pragma once

#include <cstddef>
#include <cstdint>

#include "cairnway/graph/adjacency.hpp"

namespace cairnway::graphs {

/// A position in a list of nodes and in the list of their costs.
template <class Number>
struct Cursor {
  NodeId* nodes;
  Number* costs;

  Cursor operator+(std::size_t count) const { return {nodes + count, costs + count}; }
};

/// Vector kernels that sort entries into those to keep and the rest. They read and write whole
/// vectors, so every list needs room for `overrun` entries past its end. An output may start where
/// the input does.
template <class Number>
struct Sieves {
  static constexpr std::size_t overrun = 8;

  /// Copies the entries that cost less than `known` says of their nodes, and returns how many.
  static std::size_t keep_cheaper(Cursor<Number> from, std::size_t count, const Number* known,
                                  Cursor<Number> to);
  /// The same for those that cost no more.
  static std::size_t keep_current(Cursor<Number> from, std::size_t count, const Number* known,
                                  Cursor<Number> to);
  /// Copies the entries that cost at most `pivot` to `cheap` and the others to `dear`. Returns how
  /// many are cheap.
  static std::size_t partition(Cursor<Number> from, std::size_t count, Number pivot,
                               Cursor<Number> cheap, Cursor<Number> dear);
};

extern template struct Sieves<std::int32_t>;
extern template struct Sieves<std::int64_t>;
extern template struct Sieves<double>;

}  // namespace cairnway::graphs
