#include "hierarchy/terrain/grid_hierarchy.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "hierarchy/terrain/trial.hpp"

namespace cairnway {
namespace {

constexpr std::uint64_t bytes_per_shortcut = 40;
/// Even a maze needs this much, so a map that cannot afford it is not worth ordering.
constexpr std::uint64_t least_bytes_per_node = 384;
constexpr std::uint64_t least_work_per_node = 4096;

/// Where most ground is of the cheapest kind, A* is so well guided that a hierarchy gains too
/// little for its seconds and its hundreds of megabytes. A small one costs little, and needs no
/// trial.
bool may_beat_search(const CompiledGrid& grid, std::size_t nodes, const Job& job) {
  constexpr std::size_t small = 50'000;
  constexpr std::uint64_t least_gain = 2;
  return nodes < small || trial_expansions(grid, {.longest_run = StepSearch::run_to_target}, job) >
                              GridHierarchy::expansions_in_a_query(nodes) * least_gain;
}

std::vector<Site> renumbered(std::vector<Site> sites, const Lattice& from, const Lattice& to) {
  if (from.is_trimmed() || to.is_trimmed()) {
    for (Site& site : sites) {
      site = to.site_at(from.coordinates_of(site));
    }
  }
  return sites;
}

}  // namespace

/// The arcs between the nodes, weighed as the grid stands now.
struct GridHierarchy::Arcs {
  std::vector<std::uint32_t> tails;
  std::vector<std::uint32_t> heads;
  std::vector<Weight> weights;

  Arcs(const CompiledGrid& grid, const Nodes& nodes) {
    const auto add = [&](Site from, Site to, bool usable, Cost cost) {
      tails.push_back(nodes.by_site[from]);
      heads.push_back(nodes.by_site[to]);
      weights.push_back(usable ? static_cast<Weight>(cost) : no_route<Weight>);
    };
    for (std::size_t node = 0; node < nodes.sites.size(); ++node) {
      const Site site = nodes.sites[node];
      const DirectionSet legal = grid.open().test(site) ? grid.moves(site) : 0;
      for_each_direction(nodes.moves[node], [&](Direction direction) {
        const Site next = site + grid.offsets()[direction];
        add(site, next, holds(legal, direction), grid.step_onto(next)[direction / 4]);
      });
    }
    for (const LinkArc& link : grid.links().arcs()) {
      if (nodes.has_ends_of(link)) {
        add(link.from, link.to, grid.open().test(link.from) && grid.open().test(link.to),
            link.cost);
      }
    }
  }

  ArcList list(const Nodes& nodes) const {
    return {static_cast<std::uint32_t>(nodes.sites.size()), tails, heads};
  }
};

void GridHierarchy::Nodes::index(const Lattice& of_sites) {
  lattice = of_sites;
  by_site.assign(lattice.size(), none);
  for (std::uint32_t node = 0; node < sites.size(); ++node) {
    by_site[sites[node]] = node;
    step_count += std::popcount(moves[node]);
  }
}

Result<GridHierarchy> GridHierarchy::build(const CompiledGrid& grid, IndexBudget budget,
                                           const Job& job) {
  const Error too_large = {"the hierarchy needs more than its budget", Status::out_of_budget};
  const std::uint64_t most_nodes =
      std::min(budget.bytes / least_bytes_per_node, budget.work / least_work_per_node);
  Nodes nodes;
  for (Site site = 0; site < grid.lattice().size(); ++site) {
    if (grid.open().test(site)) {
      if (nodes.sites.size() == most_nodes) {
        return too_large;
      }
      nodes.sites.push_back(site);
      nodes.moves.push_back(grid.moves(site));
    }
  }
  if (!may_beat_search(grid, nodes.sites.size(), job)) {
    return Error{"a hierarchy would not speed up A*", Status::out_of_budget};
  }
  nodes.index(grid.lattice());
  const Arcs arcs(grid, nodes);
  auto hierarchy = ContractionHierarchy<Weight>::build(
      arcs.list(nodes), arcs.weights, {budget.bytes / bytes_per_shortcut, budget.work}, job);
  CAIRNWAY_TRY(hierarchy);
  GridHierarchy result(std::move(nodes), *std::move(hierarchy), grid.costs().unit());
  if (result.bytes() > budget.bytes) {
    return too_large;
  }
  return result;
}

bool GridHierarchy::repair(const CompiledGrid& grid, std::span<const Site> changed,
                           const Job& job) {
  std::vector<bool> is_touched(nodes_.sites.size(), false);
  bool has_every_step = true;
  const auto touch = [&](Site site) {
    const std::uint32_t node = nodes_.by_site[site];
    if (node != Nodes::none) {
      is_touched[node] = true;
    }
    if (grid.open().test(site)) {
      has_every_step &= node != Nodes::none && (grid.moves(site) & ~nodes_.moves[node]) == 0;
    }
  };
  for (const Site site : changed) {
    grid.for_each_position_over(site, [&](Site position) {
      touch(position);
      for (const std::int32_t offset : grid.offsets()) {
        touch(position + offset);
      }
    });
  }
  if (!has_every_step) {
    return false;
  }
  const Arcs arcs(grid, nodes_);
  // An empty list stands for every arc.
  std::vector<std::uint32_t> changed_arcs;
  if (std::exchange(unit_, grid.costs().unit()) == grid.costs().unit()) {
    for (std::uint32_t arc = 0; arc < arcs.tails.size(); ++arc) {
      if (is_touched[arcs.tails[arc]] || is_touched[arcs.heads[arc]]) {
        changed_arcs.push_back(arc);
      }
    }
    if (changed_arcs.empty()) {
      return true;
    }
  }
  return static_cast<bool>(
      hierarchy_.set_weights(arcs.list(nodes_), arcs.weights, changed_arcs, job));
}

Status GridHierarchy::find_path(const CompiledGrid& grid, Site start, Site goal, Search& search,
                                Route& route) const {
  if (nodes_.by_site[start] == Nodes::none || nodes_.by_site[goal] == Nodes::none) {
    return Status::error;
  }
  HierarchyPath<Weight>& path = search.path;
  const Status status =
      hierarchy_.find_path(nodes_.by_site[start], nodes_.by_site[goal], search.climbs, path);
  if (status != Status::ok) {
    return status;
  }
  route.clear();
  route.turns.push_back(grid.lattice().coordinates_of(start));
  Site site = start;
  Direction heading = direction_count;
  for (std::size_t hop = 0; hop < path.arcs.size(); ++hop) {
    const Site next = nodes_.sites[path.nodes[hop + 1]];
    const Cell from = route.turns.back();
    const Cell to = grid.lattice().coordinates_of(next);
    Direction direction = direction_count;
    if (path.arcs[hop] >= nodes_.step_count) {
      if (grid.links().between(site, next) == nullptr) {
        return Status::error;
      }
      route.link_legs.push_back(route.turns.size() - 1);
    } else {
      direction = direction_from(from, to);
      if (!holds(grid.moves(site), direction) || site + grid.offsets()[direction] != next) {
        return Status::error;
      }
      if (direction == heading) {
        route.turns.pop_back();
      }
    }
    route.turns.push_back(to);
    heading = direction;
    site = next;
  }
  return Status::ok;
}

void GridHierarchy::save(ByteWriter& writer) const {
  writer.write(unit_);
  writer.write_array(
      renumbered(nodes_.sites, nodes_.lattice, Lattice::untrimmed(nodes_.lattice.shape())));
  writer.write_array(nodes_.moves);
  hierarchy_.save(writer);
}

Result<GridHierarchy> GridHierarchy::load(ByteReader& reader, const CompiledGrid& grid) {
  const Lattice& lattice = grid.lattice();
  const auto unit = reader.read<double>();
  Nodes nodes;
  reader.read_array(nodes.sites);
  reader.read_array(nodes.moves);
  const Lattice saved = Lattice::untrimmed(lattice.shape());
  const auto is_on_map = [&](Site site) {
    const Cell cell = saved.coordinates_of(site);
    return cell.x < saved.columns() && cell.y >= 0 && cell.y < saved.rows() &&
           (!lattice.is_trimmed() || lattice.contains(lattice.cell_at(cell)));
  };
  reader.require(
      nodes.moves.size() == nodes.sites.size() && all_below(nodes.sites, saved.size()) &&
          std::ranges::all_of(nodes.sites, is_on_map) &&
          std::ranges::adjacent_find(nodes.sites, std::greater_equal()) == nodes.sites.end(),
      "nodes of the grid");
  CAIRNWAY_TRY(reader.status());
  nodes.sites = renumbered(std::move(nodes.sites), saved, lattice);
  nodes.index(lattice);
  bool steps_end_at_nodes = true;
  for (std::size_t node = 0; node < nodes.sites.size(); ++node) {
    for_each_direction(nodes.moves[node], [&](Direction direction) {
      steps_end_at_nodes &=
          nodes.by_site[nodes.sites[node] + grid.offsets()[direction]] != Nodes::none;
    });
  }
  reader.require(steps_end_at_nodes, "steps of the grid");
  CAIRNWAY_TRY(reader.status());
  const std::size_t links = std::ranges::count_if(
      grid.links().arcs(), [&](const LinkArc& link) { return nodes.has_ends_of(link); });
  auto hierarchy = ContractionHierarchy<Weight>::load(
      reader, static_cast<std::uint32_t>(nodes.sites.size()), nodes.step_count + links);
  CAIRNWAY_TRY(hierarchy);
  return GridHierarchy(std::move(nodes), *std::move(hierarchy), unit);
}

}  // namespace cairnway
