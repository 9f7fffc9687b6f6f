#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/status.hpp"
#include "cairnway/search/best_first.hpp"
#include "grid/search/estimate.hpp"
#include "grid/search/search_memory.hpp"
#include "search/bucket_queue.hpp"
#include "search/queues.hpp"

namespace cairnway {

/// The site of no cell: the target of a search that floods all it can reach.
inline constexpr Site no_site = 0;

/// Why a search by single steps can end in `Status::overflow`.
inline constexpr const char* too_dear_message =
    "a route costs too much to add up beside the cheapest cells; make the dearest a wall";

/// How much a search may do in one call, and where it counts and lists what it has expanded.
struct Slice {
  std::uint64_t budget;
  std::uint64_t& expanded;
  std::vector<Site>* trace = nullptr;
};

/// The memory that the searches of one thread share, since they run one at a time.
struct SearchMemory {
  SearchTree tree;
  BucketQueue<Site> buckets;

  std::size_t bytes() const { return tree.bytes() + buckets.bytes(); }
};

/// A* and Dijkstra's search by single steps, with any costs, topology, links and obstacles.
class StepSearch {
 public:
  enum class Queue : std::uint8_t { buckets, binary_heap, scanned_list };

  /// The best `longest_run` for a search that stops at its target, and for one that floods.
  static constexpr unsigned run_to_target = 12;
  static constexpr unsigned run_in_flood = 64;

  struct Aim {
    Site target = no_site;
    /// False makes it Dijkstra's search.
    bool informed = true;
    Queue queue = Queue::buckets;
    /// Sites that cost this much or more are not expanded.
    Cost limit = cost_limit;
    /// If they have rows, they sharpen the estimates of a search from the start.
    LandmarkBounds landmarks;
    /// How far a straight step may be carried on over even ground without the queue, up to 64.
    unsigned longest_run = 0;
  };

  void begin(const GridView& view, std::span<const Site> origins, Aim aim, SearchMemory& memory);
  /// Goes on with the tree as it stands, from the `open` sites, towards an aim that may be new.
  void resume_from(const GridView& view, std::span<const Site> open, Aim aim, SearchMemory& memory);
  Status run(const GridView& view, SearchMemory& memory, Slice slice);

  /// Open sites that have left the queue because they cannot improve on the answer.
  std::span<const Site> set_aside() const { return set_aside_; }
  std::size_t bytes() const { return heap_.bytes() + list_.bytes() + bytes_held(set_aside_); }

 private:
  template <class Kind>
  class Space;

  template <class Kind, class OpenList>
  Status run_with(OpenList& queue, const GridView& view, SearchTree& tree, Slice slice);
  Status dispatch(const GridView& view, SearchMemory& memory, Slice slice);
  Cost estimate(const Lattice& lattice, Site site) const {
    return estimate_(lattice.coordinates_of(site));
  }

  Aim aim_;
  Rounds rounds_;
  int bucket_shift_ = 0;
  /// A straight path to the target would have at most this many steps.
  std::uint64_t direct_steps_ = 0;
  Estimate estimate_;
  std::vector<Site> set_aside_;
  BinaryHeapQueue<Site> heap_;
  ListQueue<Site> list_;
};

/// Runs the best-first loop for one slice.
template <class Space, class Queue>
Status run_slice(Space& space, Queue& queue, Slice slice) {
  return run_best_first(space, queue, slice.expanded, slice.budget, [&](const auto& entry) {
    if (slice.trace != nullptr) [[unlikely]] {
      slice.trace->push_back(entry.node);
    }
  });
}

}  // namespace cairnway
