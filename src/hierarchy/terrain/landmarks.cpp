#include "hierarchy/terrain/landmarks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "grid/search/step_search.hpp"
#include "hierarchy/terrain/trial.hpp"

namespace cairnway {
namespace {

constexpr std::uint64_t work_per_flooded_site = 16;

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
bool pays_off(const CompiledGrid& grid, LandmarkBounds bounds, const Job& job) {
  constexpr std::uint64_t price_of_a_lookup = 3;
  constexpr std::uint64_t too_little_to_tell = 6250;
  const std::uint64_t plain = trial_expansions(grid, {}, job);
  return plain < too_little_to_tell ||
         trial_expansions(grid, {.landmarks = bounds}, job) * price_of_a_lookup < plain;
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

template <class Rows>
Rows trim_rows(const Rows& rows, const Lattice& untrimmed, const Lattice& trimmed) {
  Rows kept(trimmed.size(), rows[no_site]);
  for (std::int32_t y = 0; y < trimmed.shape().height; ++y) {
    for (std::int32_t x = 0; x < trimmed.shape().width; ++x) {
      kept[trimmed.site_of({x, y})] = rows[untrimmed.site_of({x, y})];
    }
  }
  return kept;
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
  if (!pays_off(grid, landmarks.bounds(grid), job)) {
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
  const Lattice& lattice = grid.lattice();
  if (const Lattice untrimmed = Lattice::untrimmed(lattice.shape());
      lattice.is_trimmed() && landmarks.rows_.size() == untrimmed.size()) {
    landmarks.rows_ = trim_rows(landmarks.rows_, untrimmed, lattice);
  }
  std::int32_t signs = 0;
  for (const LandmarkBounds::Row& row : landmarks.rows_) {
    for (const std::int32_t cost : row.costs) {
      signs |= cost;
    }
  }
  reader.require(landmarks.rows_.size() == lattice.size() && signs >= 0 &&
                     landmarks.unit_ <= 2 * cost_limit / LandmarkBounds::furthest,
                 "landmarks");
  CAIRNWAY_TRY(reader.status());
  return landmarks;
}

}  // namespace cairnway
