#include "hierarchy/terrain/landmarks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <map>
#include <vector>

#include "cairnway/core/random.hpp"
#include "grid/search/step_search.hpp"

namespace cairnway {
namespace {

constexpr std::uint64_t work_per_flooded_site = 16;
/// A prime, so that a sample of sites does not fall in step with a map's pattern.
constexpr Site sample_stride = 61;

struct Flood {
  StepSearch steps;
  SearchMemory memory;

  /// Calls `visit(site, cost)` with each site that `origin` reaches.
  template <class Visit>
  void run(const CompiledGrid& grid, Site origin, Visit&& visit) {
    const GridView view(grid);
    std::uint64_t expanded = 0;
    steps.begin(view, {&origin, 1}, {.informed = false}, memory);
    steps.run(view, memory, {unlimited, expanded});
    const NodeWords::Access words = memory.tree.words.access();
    for (Site site = 0; site < grid.lattice().size(); ++site) {
      if (words.has_reached(site)) {
        visit(site, step_word::cost(words[site]));
      }
    }
  }
};

/// An open site in what a sample says is the largest part, or `no_site`.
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

/// A landmark helps the paths that lead straight away from it, so there is one at each extreme.
struct Extremes {
  std::array<Site, LandmarkBounds::count> sites{};
  Cost furthest_cost = 0;

  Extremes(const CompiledGrid& grid, Site seed, Flood& flood) {
    const Lattice& lattice = grid.lattice();
    std::array<std::int64_t, LandmarkBounds::count> gaps{};
    gaps.fill(std::numeric_limits<std::int64_t>::max());
    flood.run(grid, seed, [&](Site site, Cost cost) {
      furthest_cost = std::max(furthest_cost, cost);
      const Cell cell = lattice.coordinates_of(site);
      for (Direction direction = 0; direction < direction_count; ++direction) {
        const Cell step = direction_steps[direction];
        const std::int64_t across = 2 * cell.x - (step.x + 1) * lattice.columns();
        const std::int64_t down = 2 * cell.y - (step.y + 1) * lattice.rows();
        if (const std::int64_t gap = across * across + down * down; gap < gaps[direction]) {
          gaps[direction] = gap;
          sites[direction] = site;
        }
      }
    });
  }
};

/// Costs that fit are kept as they are. For others, shrinking the unit loses least if it is near
/// the square root of a step.
Cost choose_coarse_unit(const CompiledGrid& grid, Cost furthest_cost) {
  const Cost range = std::min(cost_limit, 4 * furthest_cost);
  if (range <= LandmarkBounds::furthest) {
    return 1;
  }
  const Cost balanced = Cost{1} << std::bit_width(grid.costs().cheapest()[0]) / 2;
  return std::clamp<Cost>(balanced, range / LandmarkBounds::furthest + 1,
                          cost_limit / LandmarkBounds::furthest + 1);
}

/// Whether the bounds spare enough of A*'s work, on a few trips, to pay for looking them up.
bool pays_off(const CompiledGrid& grid, LandmarkBounds bounds, Site seed, Flood& flood) {
  constexpr int trips = 8;
  constexpr std::uint64_t price_of_a_lookup = 3;
  constexpr std::uint64_t too_little_to_tell = 50'000;
  const GridView view(grid);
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
  std::uint64_t plain = 0;
  std::uint64_t guided = 0;
  for (int trip = 0; trip < trips; ++trip) {
    const Site start = draw_site();
    const Site goal = draw_site();
    flood.steps.begin(view, {&start, 1}, {.target = goal}, flood.memory);
    flood.steps.run(view, flood.memory, {unlimited, plain});
    flood.steps.begin(view, {&start, 1}, {.target = goal, .landmarks = bounds}, flood.memory);
    flood.steps.run(view, flood.memory, {unlimited, guided});
  }
  return plain < too_little_to_tell || guided * price_of_a_lookup < plain;
}

/// Rounding can add a coarse unit to the rise over one step or link. Shrinking every bound by that
/// share of the cheapest one takes it back.
Cost shrunk_unit(const CompiledGrid& grid, Cost coarse_unit) {
  if (coarse_unit == 1) {
    return 1;
  }
  Cost cheapest = grid.costs().cheapest()[0];
  for (const LinkArc& link : grid.links().arcs()) {
    cheapest = link.cost > 0 ? std::min(cheapest, link.cost) : cheapest;
  }
  const Cost excess = coarse_unit * coarse_unit / (cheapest + coarse_unit) + 1;
  return coarse_unit - std::min(coarse_unit, excess);
}

}  // namespace

Result<Landmarks> Landmarks::build(const CompiledGrid& grid, IndexBudget budget, const Job& job) {
  const std::size_t sites = grid.lattice().size();
  const Site seed = site_in_largest_part(grid);
  if (seed == no_site || sites * sizeof(LandmarkBounds::Row) > budget.bytes ||
      sites * work_per_flooded_site * LandmarkBounds::count > budget.work) {
    return Error{"the landmarks need more than their budget", Status::out_of_budget};
  }
  std::vector<Flood> floods(std::min<std::size_t>(job.worker_count(), LandmarkBounds::count));
  const Extremes extremes(grid, seed, floods.front());
  const Cost coarse_unit = choose_coarse_unit(grid, extremes.furthest_cost);

  Landmarks landmarks;
  landmarks.unit_ = shrunk_unit(grid, coarse_unit);
  LandmarkBounds::Row unreached{};
  std::ranges::fill(unreached.costs, LandmarkBounds::furthest);
  landmarks.rows_.assign(sites, unreached);
  const auto flood_some = [&](std::size_t task, unsigned /*worker*/) {
    for (auto mark = task; mark < LandmarkBounds::count && !job.cancelled();
         mark += floods.size()) {
      floods[task].run(grid, extremes.sites[mark], [&](Site site, Cost cost) {
        landmarks.rows_[site].costs[mark] =
            static_cast<std::int32_t>(std::min<Cost>(cost / coarse_unit, LandmarkBounds::furthest));
      });
      if (task == 0) {
        job.report("measuring landmarks", static_cast<double>(mark + 1) / LandmarkBounds::count);
      }
    }
  };
  if (!job.for_each({}, floods.size(), flood_some)) {
    return Error{"measuring landmarks was cancelled", Status::cancelled};
  }
  if (!pays_off(grid, landmarks.bounds(grid), seed, floods.front())) {
    return Error{"the landmarks would not speed up A*", Status::out_of_budget};
  }
  return landmarks;
}

LandmarkBounds Landmarks::bounds(const CompiledGrid& grid) const {
  return {rows_.data(), unit_, grid.costs().is_uniform() && !grid.has_links()};
}

void Landmarks::save(ByteWriter& writer) const {
  writer.write(unit_);
  writer.write_records<std::int32_t>(rows_);
}

Result<Landmarks> Landmarks::load(ByteReader& reader, const CompiledGrid& grid) {
  Landmarks landmarks;
  landmarks.unit_ = reader.read<Cost>();
  reader.read_records<std::int32_t>(landmarks.rows_);
  std::int32_t signs = 0;
  for (const LandmarkBounds::Row& row : landmarks.rows_) {
    for (const std::int32_t cost : row.costs) {
      signs |= cost;
    }
  }
  reader.require(landmarks.rows_.size() == grid.lattice().size() && signs >= 0 &&
                     landmarks.unit_ <= 2 * cost_limit / LandmarkBounds::furthest,
                 "landmarks");
  CAIRNWAY_TRY(reader.status());
  return landmarks;
}

}  // namespace cairnway
