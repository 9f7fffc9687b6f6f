#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <vector>

#include "cairnway/core/job.hpp"
#include "graph/matrix/min_plus.hpp"

namespace cairnway::graphs {

/// All pairs of a dense graph whose shortest paths take few of its arcs, as they do when weights
/// are unrelated (Frieze and Grimmett, 1985). It finds the costs over each node's cheapest arcs
/// alone, and then adds one by one the other arcs that those do not beat, so the result is exact.
template <class Number>
class CheapArcs {
 public:
  /// `entries` holds the weights, in rows that are `stride` apart and padded to whole tiles.
  CheapArcs(Number* entries, std::size_t node_count, std::size_t stride)
      : entries_(entries),
        count_(node_count),
        stride_(stride),
        degree_(std::bit_width(node_count) + 1),
        missed_((node_count + width - 1) / width) {}

  /// Whether the graph is large and dense, and detours beat many arcs of a few nodes. Between
  /// points on a map they beat none.
  bool is_promising(std::size_t arc_count) {
    constexpr std::size_t samples = 4;
    if (count_ < 6 * width || arc_count < 4 * degree_ * count_) {
      return false;
    }
    heads_.resize(count_ * degree_);
    weights_.resize(count_ * degree_);
    std::size_t beaten = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      beaten += count_beaten_arcs((2 * sample + 1) * count_ / (2 * samples));
    }
    return 8 * beaten * count_ >= samples * std::min(arc_count, count_ * count_);
  }

  /// Turns the weights into costs, if `is_promising`. False, with the entries void, if
  /// Floyd-Warshall is quicker.
  bool solve(const Job& job) {
    job.for_each("", count_, [this](std::size_t node, unsigned /*worker*/) { choose_arcs(node); });
    std::vector<LargeVector<Number>> panels(job.worker_count());
    std::atomic<bool> going = !job.cancelled() && solve_panel(0, panels.front());
    const auto task = [&](std::size_t index, unsigned worker) {
      if (going && !solve_panel(index + 1, panels[worker])) {
        going = false;
      }
    };
    return going && job.for_each("floyd-warshall", missed_.size() - 1, task) && going &&
           add_missed_arcs(job);
  }

  /// Whether `solve` has written to the entries.
  bool has_written() const { return has_written_; }

 private:
  static constexpr std::size_t width = panel_bytes / sizeof(Number);
  /// A node keeps at most this many arcs, which is enough for the largest matrix.
  static constexpr std::size_t most_degree = 20;

  struct Missed {
    NodeId from;
    NodeId to;
    Number weight;
  };

  Number* row(std::size_t node) const { return entries_ + node * stride_; }

  void choose_arcs(std::size_t node) {
    NodeId* const heads = &heads_[node * degree_];
    Number* const weights = &weights_[node * degree_];
    std::fill_n(heads, degree_, static_cast<NodeId>(node));
    std::fill_n(weights, degree_, no_route<Number>);
    const Number* const all = row(node);
    Number dearest = no_route<Number>;
    for (NodeId head = 0; head < count_; ++head) {
      if (all[head] < dearest && head != node) {
        std::size_t slot = degree_ - 1;
        for (; slot > 0 && all[head] < weights[slot - 1]; --slot) {
          heads[slot] = heads[slot - 1];
          weights[slot] = weights[slot - 1];
        }
        heads[slot] = head;
        weights[slot] = all[head];
        dearest = weights[degree_ - 1];
      }
    }
  }

  /// How many arcs of a node cost more than one of its cheapest and a further arc.
  std::size_t count_beaten_arcs(std::size_t node) {
    choose_arcs(node);
    const Number* const direct = row(node);
    std::vector<Number> best(direct, direct + count_);
    for (std::size_t arc = node * degree_; arc < (node + 1) * degree_; ++arc) {
      relax_row(best.data(), row(heads_[arc]), weights_[arc], count_);
    }
    std::size_t beaten = 0;
    for (std::size_t head = 0; head < count_; ++head) {
      beaten += direct[head] != no_route<Number> && best[head] < direct[head] ? 1 : 0;
    }
    return beaten;
  }

  /// Fills the columns of one panel, and lists the arcs into them that it should have used.
  bool solve_panel(std::size_t index, LargeVector<Number>& panel) {
    const std::size_t first = index * width;
    if (!settle(first, panel)) {
      return false;
    }
    for (NodeId node = 0; node < count_; ++node) {
      for (std::size_t column = 0; column < width; ++column) {
        if (const Number weight = row(node)[first + column];
            weight < panel[node * width + column]) {
          missed_[index].push_back({node, static_cast<NodeId>(first + column), weight});
        }
      }
      if (missed_[index].size() > 2 * width) {
        return false;
      }
    }
    has_written_ = true;
    for (NodeId node = 0; node < count_; ++node) {
      std::copy_n(&panel[node * width], width, row(node) + first);
    }
    return true;
  }

  /// The sweeps of Bellman and Ford, towards all the nodes of a panel at once.
  bool settle(std::size_t first, LargeVector<Number>& panel) const {
    panel.assign(count_ * width, no_route<Number>);
    // For how many more of its visits the other nodes have yet to see that a node's costs fell.
    std::vector<std::uint8_t> fell(count_, 0);
    for (std::size_t goal = first; goal < std::min(first + width, count_); ++goal) {
      panel[goal * width + goal - first] = 0;
      fell[goal] = 2;
    }
    for (std::size_t work = 0; work < count_ * count_ / 2; work += count_) {
      bool any_fell = false;
      for (std::size_t node = 0; node < count_; ++node) {
        std::array<PanelOffer<Number>, most_degree> offers;
        std::size_t count = 0;
        for (std::size_t arc = node * degree_; arc < (node + 1) * degree_; ++arc) {
          offers[count] = {&panel[heads_[arc] * width], weights_[arc]};
          count += fell[heads_[arc]] > 0 ? 1 : 0;
        }
        const bool falls = count > 0 && relax_panel_row(&panel[node * width], offers.data(), count);
        fell[node] = falls ? 1 : fell[node] / 2;
        any_fell |= fell[node] > 0;
        work += count;
      }
      if (!any_fell) {
        return true;
      }
    }
    return false;
  }

  /// An arc lowers only the rows for which it is a quicker way to its head.
  bool add_missed_arcs(const Job& job) {
    std::size_t work = 0;
    for (const std::vector<Missed>& arcs : missed_) {
      for (const auto [from, to, weight] : arcs) {
        for (std::size_t node = 0; node < count_; ++node) {
          if (Number* const costs = row(node); weight < costs[to] - costs[from]) {
            relax_row(costs, row(to), costs[from] + weight, count_);
            ++work;
          }
        }
        if (work > count_ * count_ / 16 || job.cancelled()) {
          return false;
        }
      }
    }
    return true;
  }

  Number* entries_;
  std::size_t count_;
  std::size_t stride_;
  std::size_t degree_;
  /// The `degree_` cheapest arcs of each node. Spare ones are loops that weigh `no_route`.
  LargeVector<NodeId> heads_;
  LargeVector<Number> weights_;
  /// By panel.
  std::vector<std::vector<Missed>> missed_;
  std::atomic<bool> has_written_ = false;
};

}  // namespace cairnway::graphs
