#include "grid/search/first_found.hpp"

#include <array>

namespace cairnway {
namespace {

/// The directions in clockwise order, and the place of each in that order.
constexpr std::array<Direction, direction_count> clockwise = {0, 4, 1, 5, 2, 6, 3, 7};
constexpr std::array<int, direction_count> place_on_clock = {0, 2, 4, 6, 1, 3, 5, 7};

constexpr Direction turned(Direction direction, int eighths) {
  return clockwise[(place_on_clock[direction] + eighths) & 7];
}

/// The first of `moves` that is met on turning from `from`.
Direction first_move(unsigned moves, Direction from, int turn) {
  while (!holds(moves, from)) {
    from = turned(from, turn);
  }
  return from;
}

}  // namespace

class FirstFoundSearch::Space {
 public:
  Space(const FirstFoundSearch& search, const GridView& view, SearchTree& tree)
      : search_(search), view_(view), tree_(tree), nodes_(tree.words.access()) {}

  Visit visit(const Branch& branch) const {
    if (nodes_.has_reached(search_.target_)) {
      return Visit::finish;
    }
    return branch.from_reserve && is_surrounded(branch.node) ? Visit::skip : Visit::expand;
  }

  void expand(const Branch& branch, Queue& queue) {
    if (search_.order_ != Order::branching || branch.from_reserve) {
      spread(branch.node, queue);
      return;
    }
    queue.reserve.push(remoteness(branch.node), branch.node);
    const unsigned moves = view_.moves(branch.node);
    if (moves == 0) {
      return;
    }
    const Direction ahead = towards_target(branch.node);
    const bool is_free = branch.turn == 0 || remoteness(branch.node) < branch.met_wall_at;
    if (is_free && holds(moves, ahead)) {
      step({branch.node}, ahead, queue);
    } else if (branch.turn == 0) {
      for (const std::int8_t turn : {1, -1}) {
        const Branch follower = {branch.node, turn, false, remoteness(branch.node)};
        step(follower, first_move(moves, ahead, turn), queue);
      }
    } else {
      const Direction heading = step_word::arrival(nodes_[branch.node]);
      step(branch, first_move(moves, turned(heading, -2 * branch.turn), branch.turn), queue);
    }
  }

 private:
  /// The square of the distance to the target.
  std::uint64_t remoteness(Site site) const {
    return squared_distance(view_.lattice(), site, search_.target_);
  }

  Direction towards_target(Site site) const {
    const SiteOffsets& offsets = view_.grid().offsets();
    Direction best = east;
    for_each_direction(view_.grid().table().legal[0xff], [&](Direction direction) {
      if (remoteness(site + offsets[direction]) < remoteness(site + offsets[best])) {
        best = direction;
      }
    });
    return best;
  }

  bool is_surrounded(Site site) const {
    bool surrounded = view_.links().leaving(site).empty();
    for_each_direction(view_.moves(site), [&](Direction direction) {
      surrounded &= nodes_.has_reached(site + view_.grid().offsets()[direction]);
    });
    return surrounded;
  }

  /// Moves a branch on by one step. It dies if that leads to a site that has been reached.
  void step(Branch branch, Direction direction, Queue& queue) {
    branch.node += view_.grid().offsets()[direction];
    if (!nodes_.has_reached(branch.node)) {
      nodes_.set(branch.node, step_word::make(0, direction));
      queue.branches.push(branch);
    }
  }

  void spread(Site site, Queue& queue) {
    for_each_direction(view_.moves(site), [&](Direction move) { step({site}, move, queue); });
    for (const LinkArc& link : view_.links().leaving(site)) {
      if (view_.is_open(link.to) && !nodes_.has_reached(link.to)) {
        nodes_.set(link.to, step_word::make(0, step_word::by_link));
        tree_.set_link_parent(view_, link.to, site);
        queue.branches.push({link.to});
      }
    }
  }

  const FirstFoundSearch& search_;
  const GridView view_;
  SearchTree& tree_;
  const NodeWords::Access nodes_;
};

void FirstFoundSearch::begin(const GridView& view, std::span<const Site> origins, Site target,
                             Order order, SearchMemory& memory) {
  target_ = target;
  order_ = order;
  queue_.branches.reset(order == Order::depth_first);
  queue_.reserve.clear();
  memory.tree.begin(view.grid());
  memory.tree.words.note_highest(step_word::low_mask);
  for (const Site origin : origins) {
    memory.tree.words.access().set(origin, step_word::make(0, step_word::origin));
    queue_.branches.push({origin});
  }
}

Status FirstFoundSearch::run(const GridView& view, SearchMemory& memory, Slice slice) {
  Space space(*this, view, memory.tree);
  const Status status = run_slice(space, queue_, slice);
  return memory.tree.words.access().has_reached(target_) ? Status::ok : status;
}

}  // namespace cairnway
