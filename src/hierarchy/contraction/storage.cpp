// Saving and loading, as docs/cairn-format.md describes them.

#include <algorithm>
#include <utility>

#include "hierarchy/contraction/hierarchy_state.hpp"

namespace cairnway {
namespace {

template <class Cost>
void write_costs(const ShortcutCosts<Cost>& metric, ByteWriter& writer) {
  writer.write<std::uint8_t>(sizeof(Cost));
  for (const Slope slope : {upward, downward}) {
    writer.write_array(metric.costs[slope]);
    writer.write_array(metric.labels[slope]);
  }
  writer.write_records<std::uint32_t>(metric.halves);
}

bool halves_in_range(std::span<const Halves> all, std::uint32_t node_count,
                     std::uint32_t arc_count) {
  const auto leg_count = static_cast<std::uint32_t>(all.size());
  std::uint32_t strays = 0;
  for (const Halves halves : all) {
    const std::uint32_t first_end = halves.is_arc() ? arc_count : leg_count;
    const std::uint32_t second_end = halves.is_arc() ? Halves::arc_flag + node_count : leg_count;
    strays |= static_cast<std::uint32_t>(halves.first >= first_end) |
              static_cast<std::uint32_t>(halves.second >= second_end);
  }
  return strays == 0;
}

/// No cost is ever used as a position, so their values need no check.
template <class Cost>
void read_costs(ByteReader& reader, const ShortcutGraph& graph, std::uint32_t arc_count,
                ShortcutCosts<Cost>& metric) {
  for (const Slope slope : {upward, downward}) {
    reader.read_array(metric.costs[slope]);
    reader.read_array(metric.labels[slope]);
    reader.require(metric.costs[slope].size() == graph.shortcut_count() + label_step &&
                       metric.labels[slope].size() == graph.label_entries(),
                   "shortcut costs");
  }
  reader.read_records<std::uint32_t>(metric.halves);
  reader.require(metric.halves.size() == 2 * graph.shortcut_count() &&
                     halves_in_range(metric.halves, graph.size(), arc_count),
                 "shortcut halves");
}

}  // namespace

template <class Weight>
void ContractionHierarchy<Weight>::save(ByteWriter& writer) const {
  state_->graph.save(writer);
  writer.write(state_->cost_bound);
  writer.write_flag(state_->free_arcs);
  std::visit([&](const auto& metric) { write_costs(metric, writer); }, state_->metric);
}

template <class Weight>
auto ContractionHierarchy<Weight>::load(ByteReader& reader, std::uint32_t node_count,
                                        std::size_t arc_count) -> Result<ContractionHierarchy> {
  auto graph = ShortcutGraph::load(reader, node_count);
  CAIRNWAY_TRY(graph);
  auto state = std::make_unique<State>();
  state->graph = std::move(*graph);
  state->cost_bound = reader.read<double>();
  state->free_arcs = reader.read_flag();

  const auto width = reader.read<std::uint8_t>();
  if constexpr (std::is_integral_v<Weight>) {
    if (width == sizeof(std::uint64_t)) {
      state->metric.template emplace<ShortcutCosts<std::uint64_t>>();
    }
  }
  const auto read = [&]<class Cost>(ShortcutCosts<Cost>& metric) {
    reader.require(width == sizeof(Cost), "width of costs");
    read_costs(reader, state->graph,
               static_cast<std::uint32_t>(std::min<std::size_t>(arc_count, nowhere)), metric);
  };
  std::visit(read, state->metric);
  CAIRNWAY_TRY(reader.status());
  return ContractionHierarchy(std::move(state));
}

template void ContractionHierarchy<std::int64_t>::save(ByteWriter&) const;
template Result<ContractionHierarchy<std::int64_t>> ContractionHierarchy<std::int64_t>::load(
    ByteReader&, std::uint32_t, std::size_t);
template void ContractionHierarchy<double>::save(ByteWriter&) const;
template Result<ContractionHierarchy<double>> ContractionHierarchy<double>::load(ByteReader&,
                                                                                 std::uint32_t,
                                                                                 std::size_t);

}  // namespace cairnway
