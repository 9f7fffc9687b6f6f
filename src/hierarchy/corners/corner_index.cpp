#include "hierarchy/corners/corner_index.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

namespace cairnway {
namespace {

/// A label entry, its first step and a step.
constexpr std::uint64_t bytes_per_entry = 20;
/// Labels for the blocks take several times as much as those of the corners that they come from.
constexpr std::uint64_t block_bytes_per_entry = 48;
constexpr std::size_t few_corners = 16384;
constexpr StepLengths pell_steps = {narrow_pell_step[0], narrow_pell_step[1]};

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
  return pell_steps;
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

bool is_clear_run(const CompiledGrid& grid, Cell from, Cell to) {
  const Direction direction = direction_from(from, to);
  const Site end = grid.lattice().site_at(to);
  for (Site site = grid.lattice().site_at(from); site != end; site += grid.offsets()[direction]) {
    if (!holds(grid.moves(site), direction)) {
      return false;
    }
  }
  return true;
}

/// Whether the path with one bend is legal. It seldom is, which a few of its cells usually show.
bool is_direct(const CompiledGrid& grid, Cell start, Cell bend, Cell goal) {
  bool samples_open = true;
  for (const Cell end : {start, goal}) {
    const std::int32_t steps = steps_between(bend, end);
    const std::int32_t quarter =
        steps / 4 * (sign(end.y - bend.y) * grid.lattice().pitch() + sign(end.x - bend.x));
    for (std::int64_t sample = 0; sample < 4; ++sample) {
      samples_open &= grid.open().test(grid.lattice().site_at(bend) + sample * quarter);
    }
  }
  return samples_open && is_clear_run(grid, start, bend) && is_clear_run(grid, bend, goal);
}

/// The straight and diagonal steps that a length stands for, which spares pricing the path. Under
/// the other metrics any split gives the same cost.
std::optional<std::array<std::int64_t, 2>> count_steps(std::uint64_t length, StepLengths lengths) {
  std::uint64_t diagonal_steps = 0;
  if (lengths.straight == pell_steps.straight) {
    constexpr std::uint64_t inverse_of_diagonal = 19601;
    static_assert(inverse_of_diagonal * pell_steps.diagonal % pell_steps.straight == 1);
    if (length >= std::uint64_t{pell_steps.straight} * pell_steps.diagonal) {
      return std::nullopt;
    }
    diagonal_steps = length * inverse_of_diagonal % pell_steps.straight;
  } else if (lengths.straight == 5) {
    // 3 is the inverse of 7, modulo 5.
    diagonal_steps = length * 3 % 5;
  }
  const auto rest = static_cast<std::uint32_t>(length - diagonal_steps * lengths.diagonal);
  return std::array<std::int64_t, 2>{rest / lengths.straight,
                                     static_cast<std::int64_t>(diagonal_steps)};
}

}  // namespace

std::size_t CornerIndex::Search::bytes() const {
  std::size_t total = core.queue.bytes() + bytes_held(core.corners, blocks.from_start, blocks.hubs,
                                                      blocks.distances, blocks.turns);
  for (const auto* climb : {&core.from_start, &core.from_goal}) {
    total += bytes_held(climb->reached, climb->touched, climb->entrances, climb->to_hub);
  }
  return total;
}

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
  route.clear();
  if (is_direct(grid, from, bend_between(from, to, lengths_.has_diagonals()), to)) {
    std::array<Cell, 3> turns = {from};
    route.turns.assign(turns.data(),
                       go_directly(from, to, lengths_.has_diagonals(), turns.data(), 1) + 1);
    return Status::ok;
  }
  const auto* const core = std::get_if<CoreLabels>(&labels_);
  const CornerRoute found = blocks != nullptr ? blocks->measure(from, to, search.blocks)
                                              : core->measure(from, to, search.core);
  looked_at += found.looked_at;
  if (found.length >= CornerRoute::none) {
    return Status::unreachable;
  }
  route.step_counts = count_steps(found.length, lengths_);
  const bool sound = blocks != nullptr
                         ? blocks->trace(from, to, search.blocks, route.turns)
                         : core->trace(grid.lattice(), from, to, search.core, route.turns);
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
