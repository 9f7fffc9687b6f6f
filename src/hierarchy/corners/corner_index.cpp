#include "hierarchy/corners/corner_index.hpp"

#include <algorithm>
#include <cstdlib>

namespace cairnway {
namespace {

/// A label entry, its first step and a step.
constexpr std::uint64_t bytes_per_entry = 20;
/// Labels for the blocks take several times as much as those of the corners that they come from.
constexpr std::uint64_t block_bytes_per_entry = 48;
constexpr std::size_t few_corners = 16384;

StepLengths step_lengths(const CompiledGrid& grid) {
  if (grid.rule() == StepRule::never) {
    return {1, 2};
  }
  switch (grid.movement().metric) {
    case Metric::ten_fourteen:
      return {5, 7};
    case Metric::uniform:
      return {1, 1};
    case Metric::octile:
      break;
  }
  // A Pell ratio, which orders paths exactly while their diagonal steps differ by under 33,461.
  return {33461, 47321};
}

bool lattice_fits(const Lattice& lattice, StepLengths lengths) {
  const std::uint64_t side = std::max(lattice.columns(), lattice.rows());
  return side <= 0xFFFF && side * lengths.diagonal <= HubLabels<std::uint32_t>::longest;
}

/// Contracting and labelling take at least this much for each independent cycle of the graph.
bool core_may_fit(const WeightedGraph<std::uint32_t>& graph, IndexBudget budget) {
  constexpr std::uint64_t work_per_cycle = 8000;
  return graph.arcs.size() / 2 <= graph.vertex_count() + budget.work / work_per_cycle;
}

Result<BlockLabels> label_blocks(const CornerPlane& plane, StepLengths lengths,
                                 const CornerGraph& corners, IndexBudget budget, const Job& job) {
  const auto labels =
      build_hub_labels(corners.graph, {budget.bytes / block_bytes_per_entry, budget.work}, job);
  CAIRNWAY_TRY(labels);
  return BlockLabels::build(plane, lengths, corners, *labels, budget.bytes, job);
}

std::int32_t sign(std::int32_t value) {
  return std::int32_t{value > 0} - std::int32_t{value < 0};
}

/// Where a direct path turns: after its diagonal steps or, without any, after those along the row.
template <bool has_diagonals>
Cell bend_between(Cell from, Cell to) {
  if constexpr (has_diagonals) {
    const std::int32_t steps = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
    return {from.x + std::clamp(to.x - from.x, -steps, steps),
            from.y + std::clamp(to.y - from.y, -steps, steps)};
  } else {
    return {to.x, from.y};
  }
}

bool is_clear_run(const CompiledGrid& grid, Cell from, Cell to) {
  const Direction direction = direction_of({to.x - from.x, to.y - from.y});
  const Site end = grid.lattice().site_at(to);
  for (Site site = grid.lattice().site_at(from); site != end; site += grid.offsets()[direction]) {
    if (!holds(grid.moves(site), direction)) {
      return false;
    }
  }
  return true;
}

/// Whether the path with one bend is legal. It seldom is, which a few of its cells usually show.
bool is_direct(const CompiledGrid& grid, Cell start, Cell goal) {
  const Cell bend = grid.rule() == StepRule::never ? bend_between<false>(start, goal)
                                                   : bend_between<true>(start, goal);
  bool samples_open = true;
  for (const Cell end : {start, goal}) {
    const std::int32_t steps = std::max(std::abs(end.x - bend.x), std::abs(end.y - bend.y));
    const std::int32_t quarter =
        steps / 4 * (sign(end.y - bend.y) * grid.lattice().pitch() + sign(end.x - bend.x));
    for (std::int64_t sample = 0; sample < 4; ++sample) {
      samples_open &= grid.open().test(grid.lattice().site_at(bend) + sample * quarter);
    }
  }
  return samples_open && is_clear_run(grid, start, bend) && is_clear_run(grid, bend, goal);
}

/// Lists the turns from `start` through the route's corners. False if one is off the lattice, or if
/// the path is longer than any shortest path can be.
template <bool has_diagonals>
bool list_turns(const Lattice& lattice, Cell start, std::span<const Place> places,
                std::vector<Cell>& turns) {
  turns.resize(2 * places.size() + 1);
  Cell* last = turns.data();
  *last = start;
  Cell from = start;
  Cell furthest;
  std::uint64_t steps = 0;
  for (const Place place : places) {
    const Cell to = cell_at(place);
    const std::int32_t across = std::abs(to.x - from.x);
    const std::int32_t down = std::abs(to.y - from.y);
    const std::int32_t first_leg = has_diagonals ? std::min(across, down) : across;
    const std::int32_t second_leg = has_diagonals ? std::abs(across - down) : down;
    // Legs of no length are common and cannot be predicted, so they are overwritten, not skipped.
    last[1] = bend_between<has_diagonals>(from, to);
    last += first_leg != 0 ? 1 : 0;
    last[1] = to;
    last += second_leg != 0 ? 1 : 0;
    steps += first_leg + second_leg;
    furthest = {std::max(furthest.x, to.x), std::max(furthest.y, to.y)};
    from = to;
  }
  turns.resize(last + 1 - turns.data());
  return furthest.x < lattice.columns() && furthest.y < lattice.rows() && steps <= lattice.size();
}

}  // namespace

Result<CornerIndex> CornerIndex::build(const CompiledGrid& grid, IndexBudget budget,
                                       const Job& job) {
  const StepLengths lengths = step_lengths(grid);
  if (!lattice_fits(grid.lattice(), lengths)) {
    return Error{"the map is too long for an index of corners", Status::overflow};
  }
  const CornerPlane plane(grid);
  const auto corners = build_corner_graph(plane, lengths, budget.bytes / sizeof(CornerView), job);
  CAIRNWAY_TRY(corners);
  // With many corners in every block, merged labels would be huge.
  if (plane.corners().size() <= few_corners || !plane.is_crowded()) {
    auto blocks = label_blocks(plane, lengths, *corners, budget, job);
    if (blocks) {
      return CornerIndex(lengths, *std::move(blocks));
    }
  }
  if (!core_may_fit(corners->graph, budget)) {
    return Error{"the corners need more work than their budget", Status::out_of_budget};
  }
  auto core = CoreLabels::build(plane, lengths, *corners,
                                {budget.bytes / bytes_per_entry, budget.work}, job);
  CAIRNWAY_TRY(core);
  if (core->bytes() > budget.bytes) {
    return Error{"the contracted corners need more than their budget", Status::out_of_budget};
  }
  return CornerIndex(lengths, *std::move(core));
}

Status CornerIndex::find_path(const CompiledGrid& grid, Site start, Site goal, Search& search,
                              Route& route, std::uint64_t& looked_at) const {
  const Cell from = grid.lattice().coordinates_of(start);
  const Cell to = grid.lattice().coordinates_of(goal);
  const auto* const blocks = std::get_if<BlockLabels>(&labels_);
  if (blocks != nullptr) {
    blocks->fetch_ahead(from, to);
  }
  CornerRoute& corners = search.corners;
  corners.count = 0;
  if (!is_direct(grid, from, to)) {
    const bool found = blocks != nullptr ? blocks->find_route(from, to, search.blocks, corners)
                                         : std::get_if<CoreLabels>(&labels_)->find_route(
                                               from, to, search.core, corners);
    looked_at += corners.looked_at;
    if (!found) {
      return Status::unreachable;
    }
  }
  corners.places.resize(std::max(corners.places.size(), corners.count + 1));
  corners.places[corners.count] = place_of(to);
  const std::span places(corners.places.data(), corners.count + 1);
  route.link_legs.clear();
  const bool sound = grid.rule() == StepRule::never
                         ? list_turns<false>(grid.lattice(), from, places, route.turns)
                         : list_turns<true>(grid.lattice(), from, places, route.turns);
  return sound ? Status::ok : Status::error;
}

std::size_t CornerIndex::bytes() const {
  return std::visit([](const auto& labels) { return labels.bytes(); }, labels_);
}

void CornerIndex::save(ByteWriter& writer) const {
  std::visit([&](const auto& labels) { labels.save(writer); }, labels_);
}

Result<CornerIndex> CornerIndex::load(ByteReader& reader, const CompiledGrid& grid,
                                      bool every_block) {
  const StepLengths lengths = step_lengths(grid);
  reader.require(grid.can_jump() && lattice_fits(grid.lattice(), lengths), "kind of index");
  CAIRNWAY_TRY(reader.status());
  const auto wrap = [&](auto labels) -> Result<CornerIndex> {
    CAIRNWAY_TRY(labels);
    return CornerIndex(lengths, *std::move(labels));
  };
  return every_block ? wrap(BlockLabels::load(reader, grid.lattice(), lengths))
                     : wrap(CoreLabels::load(reader, grid.lattice(), lengths));
}

}  // namespace cairnway
