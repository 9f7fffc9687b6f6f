#include "python/copying.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace cairnway::python {
namespace {

constexpr std::size_t most_classes = 1 << 16;
constexpr std::size_t narrowing_block = 4096;

/// Room for the padding of a graph's rows, so that it adopts the array without moving it.
template <class Item>
LargeVector<Item> with_room_for_padding(std::size_t count) {
  LargeVector<Item> items;
  items.reserve(count + Adjacency::padding);
  items.resize(count);
  return items;
}

/// Copies the values if each is a 32-bit integer, as the weights of most graphs are.
template <class Number>
bool narrow(std::span<const Number> values, std::int32_t* narrowed) {
  using Wide = std::conditional_t<std::is_floating_point_v<Number>, double, std::int64_t>;
  constexpr Wide bound = std::numeric_limits<std::int32_t>::max();
  for (std::size_t first = 0; first < values.size(); first += narrowing_block) {
    unsigned inexact = 0;
    for (std::size_t at = first; at < std::min(values.size(), first + narrowing_block); ++at) {
      const Wide value = values[at];
      const Wide above = value > -bound ? value : -bound;
      narrowed[at] = static_cast<std::int32_t>(above < bound ? above : bound);
      inexact |= static_cast<Wide>(narrowed[at]) != value ? 1 : 0;
    }
    if (inexact != 0) {
      return false;
    }
  }
  return true;
}

template <class Number>
bool copy_entries(const LargeVector<Number>& entries, double* doubles) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  bool exact = true;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Number entry = entries[index];
    if constexpr (std::is_same_v<Number, std::int32_t>) {
      const double mark = entry == no_route<Number> ? infinity : 0;
      doubles[index] = entry + mark - (entry == unbounded<Number> ? infinity : 0);
    } else {
      const GraphCost cost = cost_of(entry);
      doubles[index] = cost.value();
      exact &= !cost.is_whole() || std::abs(cost.value()) < 0x1p53;
    }
  }
  return exact;
}

}  // namespace

Result<Grid> grid_of_occupancy(GridShape shape, Numbers values) {
  return std::visit([shape](auto all) { return Grid::from_occupancy(shape, all); }, values);
}

Result<Grid> grid_of_costs(GridShape shape, Numbers values) {
  return std::visit([shape](auto all) { return Grid::from_costs(shape, all); }, values);
}

Result<Grid> grid_of_classes(GridShape shape, std::span<const std::int64_t> values,
                             std::span<const TerrainCost> terrain) {
  std::unordered_map<std::int64_t, TileId> tiles;
  const auto read_row = [&](std::int32_t y, std::span<TileId> row, Palette& palette) -> Result<> {
    for (const TerrainCost& entry : y == 0 ? terrain : std::span<const TerrainCost>()) {
      palette.add({{entry.tile}, entry.cost});
    }
    const auto classes = values.subspan(y * row.size(), row.size());
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (x > 0 && classes[x] == classes[x - 1]) {
        row[x] = row[x - 1];
        continue;
      }
      const auto [entry, is_new] = tiles.try_emplace(classes[x]);
      if (is_new) {
        const std::string name = std::to_string(classes[x]);
        const auto listed = palette.find(name);
        const auto other = palette.find("other");
        entry->second =
            listed ? *listed : palette.add({{name}, other ? palette.cost(*other) : std::nullopt});
      }
      row[x] = entry->second;
    }
    if (tiles.size() > most_classes) {
      return Error{"the array has more than " + std::to_string(most_classes) +
                   " different tiles; if they are costs, use from_costs"};
    }
    return {};
  };
  return Grid::from_tile_rows(shape, read_row);
}

Result<LargeVector<NodeId>> copy_nodes(Numbers values) {
  const auto copy = []<class Number>(std::span<const Number> all) -> Result<LargeVector<NodeId>> {
    if constexpr (std::is_integral_v<Number>) {
      using Unsigned = std::make_unsigned_t<Number>;
      auto nodes = with_room_for_padding<NodeId>(all.size());
      NodeId* const out = nodes.data();
      Unsigned bits = 0;
      for (std::size_t index = 0; index < all.size(); ++index) {
        bits |= static_cast<Unsigned>(all[index]);
        out[index] = static_cast<NodeId>(all[index]);
      }
      if (std::in_range<std::int32_t>(bits)) {
        return nodes;
      }
    }
    return Error{
        "the positions of nodes must be integers from 0 to " + std::to_string(max_graph_nodes - 1),
        Status::invalid_node};
  };
  return std::visit(copy, values);
}

Result<LargeVector<NodeId>> rows_of_entries(std::span<const std::int64_t> offsets,
                                            std::size_t count) {
  constexpr std::int64_t short_row = 8;
  static_assert(short_row <= Adjacency::padding);
  const Error unsound{"the row offsets of the sparse matrix do not match its entries"};
  LargeVector<NodeId> rows(count + Adjacency::padding);
  std::int64_t first = 0;
  for (std::size_t row = 0; row + 1 < offsets.size(); ++row) {
    const std::int64_t end = offsets[row + 1];
    if (end < first || std::cmp_greater(end, count)) {
      return unsound;
    }
    // A fixed store has no branch to mispredict, and the next row overwrites what is too much.
    std::fill_n(rows.data() + first, short_row, static_cast<NodeId>(row));
    if (end - first > short_row) {
      std::fill(rows.data() + first, rows.data() + end, static_cast<NodeId>(row));
    }
    first = end;
  }
  if (offsets.empty() || offsets.front() != 0 || std::cmp_not_equal(first, count)) {
    return unsound;
  }
  rows.resize(count);
  return rows;
}

WeightArray copy_weights(Numbers values) {
  const auto copy = []<class Number>(std::span<const Number> all) -> WeightArray {
    if (auto narrowed = with_room_for_padding<std::int32_t>(all.size());
        narrow(all, narrowed.data())) {
      return narrowed;
    }
    using Wide = std::conditional_t<std::is_floating_point_v<Number>, double, std::int64_t>;
    auto wide = with_room_for_padding<Wide>(all.size());
    std::copy(all.begin(), all.end(), wide.data());
    return wide;
  };
  return std::visit(copy, values);
}

bool copy_as_doubles(const CostArray& costs, std::span<double> doubles) {
  return std::visit([&](const auto& entries) { return copy_entries(entries, doubles.data()); },
                    costs.storage());
}

}  // namespace cairnway::python
