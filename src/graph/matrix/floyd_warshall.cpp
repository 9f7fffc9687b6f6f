#include <algorithm>
#include <array>

#include "graph/matrix/all_pairs.hpp"
#include "graph/matrix/cheap_arcs.hpp"
#include "graph/matrix/min_plus.hpp"

namespace cairnway::graphs {
namespace {

constexpr std::size_t tile_size = tile_side * tile_side;

/// Floyd-Warshall on a matrix that is padded to whole tiles. Each round lets paths pass through
/// the nodes of one more strip of rows, the pivot. One task of a round also makes the next pivot
/// ready, so the workers meet only once a round.
template <class Number>
class TiledMatrix {
 public:
  TiledMatrix(LargeVector<Number>& entries, std::size_t node_count, const Job& job)
      : entries_(entries),
        node_count_(node_count),
        strips_((node_count + tile_side - 1) / tile_side),
        stride_(strips_ * tile_side),
        job_(job),
        pivots_(2 * strips_ * tile_size),
        scratch_(job.worker_count() * tile_size) {
    entries_.clear();
    entries_.resize(stride_ * stride_);
  }

  template <class Weight>
  void solve(const Arcs<Weight>& arcs) {
    fill(arcs);
    if (!solve_by_cheap_arcs(arcs)) {
      solve_by_rounds();
    }
    remove_padding();
  }

 private:
  template <class Weight>
  void fill(const Arcs<Weight>& arcs) {
    job_.for_each("", strips_, [&](std::size_t strip, unsigned /*worker*/) {
      for (std::size_t node = strip * tile_side; node < (strip + 1) * tile_side; ++node) {
        Number* const row = &entries_[node * stride_];
        std::fill_n(row, stride_, no_route<Number>);
        row[node] = 0;
        if (node < node_count_) {
          for (ArcId arc = arcs.first[node], end = arcs.first[node + 1]; arc < end; ++arc) {
            row[arcs.heads[arc]] = std::min<Number>(row[arcs.heads[arc]], arcs.weights[arc]);
          }
        }
      }
    });
  }

  /// If it fails, the entries are as `fill` left them.
  template <class Weight>
  bool solve_by_cheap_arcs(const Arcs<Weight>& arcs) {
    if constexpr (!std::is_same_v<Number, Int128>) {
      CheapArcs<Number> cheap(entries_.data(), node_count_, stride_);
      if (cheap.is_promising(arcs.arc_count()) && cheap.solve(job_)) {
        return true;
      }
      if (cheap.has_written()) {
        fill(arcs);
      }
    }
    return false;
  }

  void solve_by_rounds() {
    if (strips_ == 0 || job_.cancelled()) {
      return;
    }
    make_pivot(0, scratch_.data());
    for (std::size_t pivot = 0; pivot < strips_; ++pivot) {
      const auto task = [&](std::size_t index, unsigned worker) {
        const std::size_t strip = (pivot + 1 + index) % strips_;
        relax_strip(strip, pivot, &scratch_[worker * tile_size]);
        if (strip == pivot + 1) {
          make_pivot(strip, &scratch_[worker * tile_size]);
        }
      };
      if (!job_.for_each("", strips_ - 1, task)) {
        return;
      }
      job_.report("floyd-warshall", static_cast<double>(pivot + 1) / static_cast<double>(strips_));
    }
  }

  Number* tile(std::size_t strip, std::size_t column) {
    return &entries_[(strip * stride_ + column) * tile_side];
  }
  /// The packed copy of a tile of a pivot. Two pivots are kept: this round's and the next.
  Number* packed(std::size_t pivot, std::size_t column) {
    return &pivots_[(pivot % 2 * strips_ + column) * tile_size];
  }

  void pack(const Number* from, Number* to) const {
    for (std::size_t row = 0; row < tile_side; ++row) {
      std::copy_n(from + row * stride_, tile_side, to + row * tile_side);
    }
  }

  void make_pivot(std::size_t pivot, Number* diagonal) {
    pack(tile(pivot, pivot), diagonal);
    for (std::size_t via = 0; via < tile_side; ++via) {
      for (std::size_t row = 0; row < tile_side; ++row) {
        Number* const entries = diagonal + row * tile_side;
        relax_row(entries, diagonal + via * tile_side, entries[via], tile_side);
      }
    }
    for (std::size_t column = 0; column < strips_; ++column) {
      pack(tile(pivot, column), packed(pivot, column));
      relax_tile(tile(pivot, column), stride_, diagonal, packed(pivot, column));
      pack(tile(pivot, column), packed(pivot, column));
    }
  }

  /// The pivot's rows already hold every path within the pivot, so one product is enough.
  void relax_strip(std::size_t strip, std::size_t pivot, Number* left) {
    pack(tile(strip, pivot), left);
    if (std::all_of(left, left + tile_size, [](Number cost) { return cost == no_route<Number>; })) {
      return;
    }
    for (std::size_t column = 0; column < strips_; ++column) {
      relax_tile(tile(strip, column), stride_, left, packed(pivot, column));
    }
  }

  void remove_padding() {
    for (std::size_t row = 1; stride_ > node_count_ && row < node_count_; ++row) {
      const Number* const padded = &entries_[row * stride_];
      std::copy(padded, padded + node_count_, &entries_[row * node_count_]);
    }
    entries_.resize(node_count_ * node_count_);
  }

  LargeVector<Number>& entries_;
  std::size_t node_count_;
  std::size_t strips_;
  std::size_t stride_;
  const Job& job_;
  LargeVector<Number> pivots_;
  LargeVector<Number> scratch_;
};

}  // namespace

bool all_pairs_by_tiles(const Network& network, CostArray& costs, const Job& job) {
  const auto fill = [&]<class Weight, class Number>(Types<Weight, Number>,
                                                    LargeVector<Number>& entries) {
    TiledMatrix<Number>(entries, network.node_count(), job).solve(Arcs<Weight>(network.forward()));
  };
  return fill_all_pairs(network, costs, job, fill);
}

}  // namespace cairnway::graphs
