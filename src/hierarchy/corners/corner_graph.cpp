#include "hierarchy/corners/corner_graph.hpp"

#include <array>
#include <atomic>
#include <bit>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

namespace cairnway {
namespace {

constexpr std::uint32_t corners_per_task = 128;
constexpr std::int32_t no_limit = std::numeric_limits<std::int32_t>::max() - BlockLayout::side;

/// The arcs and views of a run of corners.
struct Findings {
  std::vector<std::uint32_t> arc_ends;
  std::vector<WeightedGraph<std::uint32_t>::Arc> arcs;
  std::vector<CornerView> views;
};

/// Finds the cells that a corner reaches directly, as a fan of straight runs in each octant.
class CornerScanner {
 public:
  CornerScanner(const CornerPlane& plane, StepLengths lengths)
      : plane_(&plane), lengths_(lengths), seen_(plane.layout().size(), 0) {}

  void scan(std::uint32_t corner, Findings& findings) {
    findings_ = &findings;
    origin_ = plane_->corners()[corner];
    see(origin_);
    const std::array across = {run(origin_, {-1, 0}, no_limit), run(origin_, {1, 0}, no_limit)};
    const std::array down = {run(origin_, {0, -1}, no_limit), run(origin_, {0, 1}, no_limit)};
    for (const int x_side : {0, 1}) {
      for (const int y_side : {0, 1}) {
        const Cell heading = {2 * x_side - 1, 2 * y_side - 1};
        if (plane_->grid().rule() == StepRule::never) {
          scan_quadrant(heading, across[x_side], down[y_side]);
        } else {
          scan_octants(heading, across[x_side], down[y_side]);
        }
      }
    }
    findings.arc_ends.push_back(static_cast<std::uint32_t>(findings.arcs.size()));
    for (const std::uint32_t block : touched_) {
      findings.views.push_back({block, corner, std::exchange(seen_[block], 0)});
    }
    touched_.clear();
  }

 private:
  void scan_quadrant(Cell heading, std::int32_t across, std::int32_t down) {
    for (std::int32_t row = 1; row <= down && across > 0; ++row) {
      across = run({origin_.x, origin_.y + row * heading.y}, {heading.x, 0}, across);
    }
  }

  void scan_octants(Cell heading, std::int32_t across, std::int32_t down) {
    const CompiledGrid& grid = plane_->grid();
    const Direction direction = direction_of(heading);
    for (Cell cell = origin_;;) {
      const Cell next = {cell.x + heading.x, cell.y + heading.y};
      if (!holds(grid.moves(grid.lattice().site_at(cell)), direction)) {
        return;
      }
      if (plane_->is_corner(next)) {
        join(next);
        return;
      }
      cell = next;
      see(cell);
      across = run(cell, {heading.x, 0}, across);
      down = run(cell, {0, heading.y}, down);
    }
  }

  /// Sees up to `limit` cells after `from`, as far as a wall or a corner. Returns how many were
  /// neither.
  std::int32_t run(Cell from, Cell step, std::int32_t limit) {
    const bool forwards = step.x + step.y > 0;
    const int stride = step.x != 0 ? 1 : BlockLayout::side;
    std::int32_t length = 0;
    while (length < limit) {
      const Cell cell = {from.x + (length + 1) * step.x, from.y + (length + 1) * step.y};
      const std::uint32_t block = plane_->layout().block_of(cell);
      const std::int32_t offset = (step.x != 0 ? cell.x : cell.y) & 7;
      const std::int32_t count = std::min(forwards ? 8 - offset : offset + 1, limit - length);
      const int bit = static_cast<int>(BlockLayout::bit_of(cell));
      const auto first_cells = [&](std::int32_t cells) {
        const std::uint64_t line = step.x != 0 ? 0xFF : 0x0101010101010101;
        return line >> (8 - cells) * stride << (forwards ? bit : bit - (cells - 1) * stride);
      };
      const std::uint64_t stops =
          first_cells(count) & (~plane_->open_in(block) | plane_->corners_in(block));
      if (stops == 0) {
        see(block, first_cells(count));
        length += count;
        continue;
      }
      const int stop = forwards ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
      const std::int32_t clear = std::abs(stop - bit) / stride;
      if (clear > 0) {
        see(block, first_cells(clear));
      }
      if ((plane_->corners_in(block) >> stop & 1) != 0) {
        join({cell.x + clear * step.x, cell.y + clear * step.y});
      }
      return length + clear;
    }
    return length;
  }

  void join(Cell corner) {
    see(corner);
    findings_->arcs.push_back({plane_->number_of(corner), lengths_.between(origin_, corner)});
  }

  void see(Cell cell) { see(plane_->layout().block_of(cell), BlockLayout::mask_of(cell)); }

  void see(std::uint32_t block, std::uint64_t cells) {
    if (seen_[block] == 0) {
      touched_.push_back(block);
    }
    seen_[block] |= cells;
  }

  const CornerPlane* plane_;
  StepLengths lengths_;
  Cell origin_;
  Findings* findings_ = nullptr;
  std::vector<std::uint64_t> seen_;
  std::vector<std::uint32_t> touched_;
};

CornerGraph gather(const std::vector<Findings>& all_findings, std::uint32_t block_count) {
  CornerGraph result;
  auto& graph = result.graph;
  result.first_view.assign(block_count + 1, 0);
  for (const Findings& findings : all_findings) {
    for (const std::uint32_t end : findings.arc_ends) {
      graph.first_arc.push_back(static_cast<std::uint32_t>(graph.arcs.size()) + end);
    }
    graph.arcs.insert(graph.arcs.end(), findings.arcs.begin(), findings.arcs.end());
    for (const CornerView& view : findings.views) {
      ++result.first_view[view.block];
    }
  }
  std::partial_sum(result.first_view.begin(), result.first_view.end(), result.first_view.begin());
  result.views.resize(result.first_view.back());
  for (const Findings& findings : all_findings) {
    for (const CornerView& view : findings.views) {
      result.views[--result.first_view[view.block]] = view;
    }
  }
  return result;
}

}  // namespace

Result<CornerGraph> build_corner_graph(const CornerPlane& plane, StepLengths lengths,
                                       std::uint64_t most_items, const Job& job) {
  most_items = std::min<std::uint64_t>(most_items, std::numeric_limits<std::uint32_t>::max());
  const auto corner_count = static_cast<std::uint32_t>(plane.corners().size());
  std::vector<Findings> all_findings((corner_count + corners_per_task - 1) / corners_per_task);
  std::vector<std::optional<CornerScanner>> scanners(job.worker_count());
  std::atomic<std::uint64_t> items = 0;
  const auto scan_run = [&](std::size_t task, unsigned worker) {
    if (!scanners[worker]) {
      scanners[worker].emplace(plane, lengths);
    }
    Findings& findings = all_findings[task];
    const auto begin = static_cast<std::uint32_t>(task) * corners_per_task;
    const std::uint32_t end = std::min(begin + corners_per_task, corner_count);
    for (std::uint32_t corner = begin; corner < end && items <= most_items; ++corner) {
      const std::size_t before = findings.arcs.size() + findings.views.size();
      scanners[worker]->scan(corner, findings);
      items += findings.arcs.size() + findings.views.size() - before;
    }
  };
  if (!job.for_each("joining corners", all_findings.size(), scan_run)) {
    return Error{"joining corners was cancelled", Status::cancelled};
  }
  if (items > most_items) {
    return Error{"the corners see more of each other than their budget", Status::out_of_budget};
  }
  return gather(all_findings, plane.layout().size());
}

}  // namespace cairnway
