#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/hierarchy/contraction_hierarchy.hpp"
#include "grid/route.hpp"
#include "hierarchy/index_budget.hpp"

namespace cairnway {

/// The exact index for a grid with terrain, hexagons or links: a contraction hierarchy whose nodes
/// are the open sites, and whose arcs are the steps and then the links.
class GridHierarchy {
 public:
  using Weight = std::int64_t;

  /// One thread's memory for queries on any hierarchy.
  struct Search {
    HierarchySearch climbs;
    HierarchyPath<Weight> path;
  };

  /// Fails with `out_of_budget` or `cancelled`.
  static Result<GridHierarchy> build(const CompiledGrid& grid, IndexBudget budget, const Job& job);

  /// Takes in changes to the tiles at `changed` without contracting again. False if they have
  /// opened a step that it lacks, or it was cancelled: then it must be discarded.
  bool repair(const CompiledGrid& grid, std::span<const Site> changed, const Job& job);

  /// Between two open sites. `error` means that a forged file contradicts itself.
  Status find_path(const CompiledGrid& grid, Site start, Site goal, Search& search,
                   Route& route) const;

  /// About how many sites A* expands in the time of one query on a hierarchy of so many.
  static std::uint64_t expansions_in_a_query(std::size_t site_count) { return site_count / 16; }
  std::size_t site_count() const { return nodes_.sites.size(); }
  std::size_t bytes() const { return nodes_.bytes() + hierarchy_.bytes(); }
  void save(ByteWriter& writer) const;
  static Result<GridHierarchy> load(ByteReader& reader, const CompiledGrid& grid);

 private:
  /// The sites that were open when it was built, and the steps that were legal.
  struct Nodes {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    Lattice lattice;
    std::vector<Site> sites;
    std::vector<DirectionSet> moves;
    std::vector<std::uint32_t> by_site;
    std::size_t step_count = 0;

    void index(const Lattice& of_sites);
    bool has_ends_of(const LinkArc& link) const {
      return by_site[link.from] != none && by_site[link.to] != none;
    }
    std::size_t bytes() const { return bytes_of(sites, moves, by_site); }
  };
  struct Arcs;

  GridHierarchy(Nodes nodes, ContractionHierarchy<Weight> hierarchy, double unit)
      : nodes_(std::move(nodes)), hierarchy_(std::move(hierarchy)), unit_(unit) {}

  Nodes nodes_;
  ContractionHierarchy<Weight> hierarchy_;
  /// The `StepCosts::unit` of the weights.
  double unit_;
};

}  // namespace cairnway
