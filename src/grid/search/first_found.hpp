#pragma once

#include <span>

#include "cairnway/search/heap.hpp"
#include "grid/search/step_search.hpp"

namespace cairnway {

/// The searches that ignore costs and keep the first way that they find to each site. They always
/// find a route if there is one, but seldom the cheapest.
class FirstFoundSearch {
 public:
  enum class Order : std::uint8_t {
    breadth_first,
    depth_first,
    /// B*: head straight for the target, and split into two branches that follow each wall. Sites
    /// that the branches pass wait in reserve, for when every branch has died.
    branching,
  };

  void begin(const GridView& view, std::span<const Site> origins, Site target, Order order,
             SearchMemory& memory);
  Status run(const GridView& view, SearchMemory& memory, Slice slice);
  std::size_t bytes() const { return queue_.branches.bytes() + queue_.reserve.bytes(); }

 private:
  class Space;

  /// The head of a branch.
  struct Branch {
    Site node = no_site;
    /// The way it turns when a wall is ahead: 1 clockwise, -1 anticlockwise, 0 if it follows none.
    std::int8_t turn = 0;
    bool from_reserve = false;
    /// How near the target it was when it met the wall. It leaves the wall only when nearer.
    std::uint64_t met_wall_at = 0;
  };

  struct Queue {
    PlainQueue<Branch> branches;
    BinaryHeapQueue<Site> reserve;

    bool empty() const { return branches.empty() && reserve.empty(); }
    Branch pop() {
      return branches.empty() ? Branch{.node = reserve.pop().node, .from_reserve = true}
                              : branches.pop();
    }
  };

  Site target_ = no_site;
  Order order_ = Order::breadth_first;
  Queue queue_;
};

}  // namespace cairnway
