#include <algorithm>

#include "core/shuffle.hpp"
#include "graph/matrix/all_pairs.hpp"
#include "graph/matrix/min_plus.hpp"
#include "graph/search/distances.hpp"

namespace cairnway::graphs {
namespace {

/// Well-connected nodes first, since they lie on the most paths, and otherwise scattered.
std::vector<NodeId> row_order(const Adjacency& arcs) {
  std::vector<NodeId> order = shuffled_numbers(arcs.node_count());
  std::ranges::stable_sort(order, std::greater(), [&arcs](NodeId node) {
    return arcs.first[node + 1] - arcs.first[node];
  });
  return order;
}

/// Dijkstra's search as a space for `run_best_first`. At a node whose row is finished it takes all
/// of that row at once; a node whose cost comes from such a row needs no expansion.
template <class Weight, class Number>
struct SharingSpace {
  using Queue = Heap<Reached<Number>>;
  using Sum = SumOf<Number>;

  Arcs<Weight> arcs;
  const Number* matrix;
  const std::vector<std::uint8_t>& finished;
  Number* row;
  /// What may yet be spent, roughly in processor cycles, before a batch search would be quicker.
  std::int64_t allowance = 40 * std::int64_t{arcs.node_count} + 3 * std::int64_t{arcs.arc_count()};

  Visit visit(const Reached<Number>& entry) {
    if (row[entry.node] < entry.cost) {
      return Visit::skip;
    }
    return allowance < 0 ? Visit::finish : Visit::expand;
  }

  void expand(const Reached<Number>& entry, Queue& queue) {
    const std::size_t count = arcs.node_count;
    if (finished[entry.node] != 0) {
      relax_row(row, matrix + entry.node * count, entry.cost, count);
      allowance -= static_cast<std::int64_t>(count * sizeof(Number) / 12);
      return;
    }
    for (ArcId arc = arcs.first[entry.node]; arc < arcs.first[entry.node + 1]; ++arc) {
      const NodeId head = arcs.heads[arc];
      allowance -= 4;
      if (const Sum cost = Sum{entry.cost} + arcs.weights[arc]; cost < row[head]) {
        row[head] = static_cast<Number>(cost);
        queue.push({row[head], head});
        allowance -= 120;
      }
    }
  }
};

/// Fills the matrix in waves. A row uses only those of earlier waves, so neither the threads nor
/// their timing can change how doubles are rounded.
template <class Weight, class Number>
class SharedRows {
 public:
  SharedRows(const Network& network, LargeVector<Number>& entries)
      : network_(network), entries_(entries), count_(network.node_count()), finished_(count_, 0) {
    entries_.clear();
    entries_.resize(count_ * count_);
  }

  void fill(const Job& job) {
    touch_pages(job);
    const std::vector<NodeId> order = row_order(network_.forward());
    std::vector<Scratch> scratch(job.worker_count());
    bool sharing_pays = false;
    for (std::size_t done = 0; done < count_;) {
      const std::size_t size = std::min({count_ - done, done / 4 + 8, count_ / 16 + 8});
      const Nodes wave = Nodes(order).subspan(done, size);
      std::atomic<std::size_t> tried = 0;
      std::atomic<std::size_t> shared = 0;
      const auto task = [&](std::size_t index, unsigned worker) {
        const bool tries = sharing_pays || index % 16 == 0;
        tried += tries ? 1 : 0;
        if (tries && fill_by_sharing(wave[index], scratch[worker].workspace)) {
          ++shared;
        } else {
          fill_alone(wave[index], scratch[worker].workspace, scratch[worker].costs);
        }
      };
      if (!job.for_each("", size, task)) {
        return;
      }
      for (const NodeId node : wave) {
        finished_[node] = 1;
      }
      sharing_pays = 2 * shared > tried;
      done += size;
      job.report("johnson", static_cast<double>(done) / static_cast<double>(count_));
    }
  }

 private:
  struct alignas(64) Scratch {
    Workspace workspace;
    CostArray costs;
  };

  /// Rows are filled in scattered order, in which workers would clear the same huge page twice.
  void touch_pages(const Job& job) {
    constexpr std::size_t huge_page = (std::size_t{2} << 20) / sizeof(Number);
    job.for_each("", (entries_.size() + huge_page - 1) / huge_page,
                 [this](std::size_t page, unsigned /*worker*/) { entries_[page * huge_page] = 0; });
  }

  bool fill_by_sharing(NodeId start, Workspace& workspace) {
    Number* const row = &entries_[start * count_];
    std::fill_n(row, count_, no_route<Number>);
    row[start] = 0;
    SharingSpace<Weight, Number> space{Arcs<Weight>(network_.forward()), entries_.data(), finished_,
                                       row};
    auto& heap = workspace.side<Number>().heap;
    heap.clear();
    heap.push({0, start});
    std::uint64_t expanded = 0;
    return run_best_first(space, heap, expanded) == Status::unreachable;
  }

  void fill_alone(NodeId start, Workspace& workspace, CostArray& costs) {
    find_distances(network_, {.starts = {&start, 1}}, workspace, costs);
    const auto copy = [row =
                           &entries_[start * count_]]<class Found>(const LargeVector<Found>& all) {
      std::ranges::transform(all, row, [](Found cost) { return entry_cast<Number>(cost); });
    };
    std::visit(copy, costs.storage());
  }

  const Network& network_;
  LargeVector<Number>& entries_;
  std::size_t count_;
  std::vector<std::uint8_t> finished_;
};

}  // namespace

bool all_pairs_by_searches(const Network& network, CostArray& costs, const Job& job) {
  const auto fill = [&]<class Weight, class Number>(Types<Weight, Number>,
                                                    LargeVector<Number>& entries) {
    SharedRows<Weight, Number>(network, entries).fill(job);
  };
  return fill_all_pairs(network, costs, job, fill);
}

}  // namespace cairnway::graphs
