#include "engine/grid/exact_index.hpp"

#include <algorithm>
#include <cstdlib>

namespace cairnway {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;
constexpr std::uint64_t billion = 1'000'000'000;

constexpr std::uint64_t bytes_per_cell = 256;
constexpr std::uint64_t work_per_cell = 8000;
/// Small maps may spend more than their share. A hierarchy is the larger for having every cell as a
/// node, and what it would fall back on is further behind.
constexpr std::uint64_t least_label_bytes = 64 * mebibyte;
constexpr std::uint64_t least_hierarchy_bytes = 512 * mebibyte;

/// Sites expanded again and again mean that the landmarks' costs have been forged.
constexpr std::uint64_t most_expansions_per_site = 64;

IndexBudget budget_for(const CompiledGrid& grid, IndexLimits limits, std::uint64_t least_bytes) {
  const auto cells = static_cast<std::uint64_t>(grid.grid().width()) * grid.grid().height();
  return {limits.bytes.value_or(std::clamp(cells * bytes_per_cell, least_bytes, 4096 * mebibyte)),
          limits.work.value_or(std::clamp(cells * work_per_cell, 4 * billion, 40 * billion))};
}

Status jump(GridWorkspace& workspace, Site start, Site goal, Route& route,
            std::uint64_t& expanded) {
  const CompiledGrid& grid = workspace.grid();
  workspace.jumps.begin(grid, {&start, 1}, goal, workspace.memory);
  const Status status = workspace.jumps.run(grid, workspace.memory, {unlimited, expanded});
  if (status == Status::ok) {
    workspace.jumps.trace(grid, workspace.memory, route);
    route.reverse();
  }
  return status;
}

Status step(GridWorkspace& workspace, Site start, StepSearch::Aim aim, Route& route, Slice slice) {
  const GridView view(workspace.grid());
  workspace.steps.begin(view, {&start, 1}, aim, workspace.memory);
  const Status status = workspace.steps.run(view, workspace.memory, slice);
  if (status == Status::ok) {
    workspace.memory.tree.trace(view, aim.target, route);
  }
  return status;
}

/// Whether A* is likely to finish within `budget`: on rough ground it covers about a square.
bool is_near(const Lattice& lattice, Site start, Site goal, std::uint64_t budget) {
  const Cell from = lattice.coordinates_of(start);
  const Cell to = lattice.coordinates_of(goal);
  const std::uint64_t steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  return steps * steps < budget;
}

}  // namespace

std::size_t IndexScratch::bytes() const {
  return corners.bytes() + (planner ? planner->bytes() : 0) +
         bytes_held(plan.pieces, plan.first_runs, plan.last_runs, hierarchy.path.nodes,
                    hierarchy.path.arcs);
}

IndexScratch& IndexScratch::of(GridWorkspace& workspace) {
  if (!workspace.index_scratch) {
    workspace.index_scratch = std::make_shared<IndexScratch>();
  }
  return *workspace.index_scratch;
}

Result<ExactIndex> ExactIndex::build(const CompiledGrid& grid, IndexLimits limits, const Job& job) {
  // A builder that was cancelled may have cut its trial short, so nothing that it says counts.
  const auto is_settled = [&](Result<ExactIndex>& index) {
    if (job.cancelled()) {
      index = Error{"building the index was cancelled", Status::cancelled};
      return true;
    }
    return static_cast<bool>(index);
  };
  const IndexBudget budget = budget_for(grid, limits, least_label_bytes);
  bool hierarchy_may_fit = true;
  const bool has_corners = grid.can_jump() && CornerPlane::suits(grid.lattice());
  if (has_corners) {
    auto index = from(CornerIndex::build(grid, budget, job));
    if (is_settled(index)) {
      return index;
    }
    // It is heavier than labels on corners, but its costs have twice the bits.
    hierarchy_may_fit = index.error().status == Status::overflow;
  }
  if (hierarchy_may_fit) {
    auto index =
        from(GridHierarchy::build(grid, budget_for(grid, limits, least_hierarchy_bytes), job));
    if (is_settled(index)) {
      return index;
    }
  }
  // Where corners are sparse, jumping between them beats any search by single steps.
  if (!grid.can_jump() || (has_corners && CornerPlane(grid).is_crowded())) {
    auto index = from(Landmarks::build(grid, budget, job));
    if (is_settled(index)) {
      return index;
    }
  }
  return ExactIndex(Nothing());
}

bool ExactIndex::repair(const CompiledGrid& grid, std::uint64_t revision, const Job& job) {
  auto* const hierarchy = std::get_if<GridHierarchy>(&parts_);
  const auto changes = grid.grid().changes_since(revision);
  return hierarchy != nullptr && changes && hierarchy->repair(grid, *changes, job);
}

Status ExactIndex::find_route(GridWorkspace& workspace, Site start, Site goal, Route& route,
                              std::uint64_t& expanded) const {
  const CompiledGrid& grid = workspace.grid();
  if (const auto* corners = std::get_if<CornerIndex>(&parts_)) {
    return corners->find_path(grid, start, goal, IndexScratch::of(workspace).corners, route,
                              expanded);
  }
  const StepSearch::Aim plain = {.target = goal, .longest_run = StepSearch::run_to_target};
  if (const auto* hierarchy = std::get_if<GridHierarchy>(&parts_)) {
    // A hierarchy takes as long for a short trip as for a long one.
    const std::uint64_t budget = GridHierarchy::expansions_in_a_query(hierarchy->site_count());
    if (is_near(grid.lattice(), start, goal, budget) &&
        step(workspace, start, plain, route, {budget, expanded}) == Status::ok) {
      return Status::ok;
    }
    GridHierarchy::Search& search = IndexScratch::of(workspace).hierarchy;
    const Status status = hierarchy->find_path(grid, start, goal, search, route);
    expanded += search.climbs.expanded();
    return status;
  }
  if (const auto* landmarks = std::get_if<Landmarks>(&parts_)) {
    const StepSearch::Aim guided = {.target = goal, .landmarks = landmarks->bounds(grid)};
    const std::uint64_t budget = most_expansions_per_site * grid.lattice().size();
    const Status status = step(workspace, start, guided, route, {budget, expanded});
    return status == Status::out_of_budget ? Status::error : status;
  }
  return grid.can_jump() ? jump(workspace, start, goal, route, expanded)
                         : step(workspace, start, plain, route, {unlimited, expanded});
}

GridIndexKind ExactIndex::kind() const {
  if (const auto* corners = std::get_if<CornerIndex>(&parts_)) {
    return corners->labels_every_block() ? GridIndexKind::block_labels : GridIndexKind::core_labels;
  }
  if (std::holds_alternative<GridHierarchy>(parts_)) {
    return GridIndexKind::hierarchy;
  }
  return std::holds_alternative<Landmarks>(parts_) ? GridIndexKind::landmarks
                                                   : GridIndexKind::search;
}

std::size_t ExactIndex::bytes() const {
  return std::visit([](const auto& index) { return index.bytes(); }, parts_);
}

void ExactIndex::save(ByteWriter& writer) const {
  writer.write_enum(kind());
  std::visit([&](const auto& index) { index.save(writer); }, parts_);
}

Result<ExactIndex> ExactIndex::load(ByteReader& reader, const CompiledGrid& grid) {
  const auto kind = reader.read_enum<GridIndexKind>();
  reader.require(kind != GridIndexKind::clusters, EnumNames<GridIndexKind>::what);
  CAIRNWAY_TRY(reader.status());
  switch (kind) {
    case GridIndexKind::block_labels:
    case GridIndexKind::core_labels:
      return from(CornerIndex::load(reader, grid, kind == GridIndexKind::block_labels));
    case GridIndexKind::hierarchy:
      return from(GridHierarchy::load(reader, grid));
    case GridIndexKind::landmarks:
      return from(Landmarks::load(reader, grid));
    default:
      return ExactIndex(Nothing());
  }
}

}  // namespace cairnway
