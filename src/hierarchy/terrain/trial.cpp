#include "hierarchy/terrain/trial.hpp"

#include <map>

#include "cairnway/core/random.hpp"

namespace cairnway {
namespace {

/// A prime, so that a sample of sites does not fall in step with a map's pattern.
constexpr Site sample_stride = 61;
constexpr int trial_trips = 16;

}  // namespace

Site site_in_largest_part(const CompiledGrid& grid) {
  std::map<Parts::Label, std::size_t> sizes;
  std::size_t largest = 0;
  Site best = no_site;
  std::size_t open_sites = 0;
  for (Site site = 0; site < grid.lattice().size(); ++site) {
    if (grid.open().test(site) && open_sites++ % sample_stride == 0 &&
        ++sizes[grid.part_of(site)] > largest) {
      ++largest;
      best = site;
    }
  }
  return best;
}

std::uint64_t trial_expansions(const CompiledGrid& grid, StepSearch::Aim aim, const Job& job) {
  const Site seed = site_in_largest_part(grid);
  if (seed == no_site) {
    return 0;
  }
  Random random(seed);
  const auto draw_site = [&] {
    for (int draw = 0; draw < 1000; ++draw) {
      const auto site = static_cast<Site>(random.below(grid.lattice().size()));
      if (grid.open().test(site) && grid.part_of(site) == grid.part_of(seed)) {
        return site;
      }
    }
    return seed;
  };
  const GridView view(grid);
  StepSearch steps;
  SearchMemory memory;
  std::uint64_t expanded = 0;
  for (int trip = 0; trip < trial_trips && !job.cancelled(); ++trip) {
    const Site start = draw_site();
    aim.target = draw_site();
    steps.begin(view, {&start, 1}, aim, memory);
    steps.run(view, memory, {unlimited, expanded});
  }
  return expanded / trial_trips;
}

}  // namespace cairnway
