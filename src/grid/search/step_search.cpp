#include "grid/search/step_search.hpp"

#include <algorithm>
#include <bit>

namespace cairnway {
namespace {

/// The common cases get loops of their own, without the tests that the rest need.
struct Uniform {
  static constexpr bool has_terrain = false;
  static constexpr bool is_general = false;
};
struct Terrain {
  static constexpr bool has_terrain = true;
  static constexpr bool is_general = false;
};
struct General {
  static constexpr bool has_terrain = true;
  static constexpr bool is_general = true;
};

/// A* is fastest with buckets so narrow that few sites are expanded twice. Dijkstra's search
/// expands none twice while a bucket is no wider than the cheapest step.
int bucket_shift(const StepCosts& costs, bool informed) {
  const int step_bits = static_cast<int>(std::bit_width(costs.cheapest()[0])) - 1;
  return std::max(0, step_bits - (informed ? 2 : 0));
}

}  // namespace

template <class Kind>
class StepSearch::Space {
 public:
  Space(StepSearch& search, const GridView& view, SearchTree& tree)
      : search_(search),
        view_(view),
        tree_(tree),
        nodes_(tree.words.access()),
        lattice_(view.lattice()),
        table_(view.grid().table()),
        neighbours_(view.grid().neighbours()),
        tiles_(view.grid().grid().narrow_tiles().data()),
        steps_(view.grid().costs().steps()),
        offsets_(view.grid().offsets()),
        estimate_(search.estimate_),
        target_(search.aim_.target),
        best_(search.best_) {}

  ~Space() {
    search_.best_ = best_;
    const Cost highest = highest_ + view_.grid().costs().dearest();
    tree_.words.note_highest(step_word::make(highest, step_word::low_mask));
  }

  Visit visit(Keyed<Site> entry) {
    word_ = nodes_[entry.node];
    if ((word_ & step_word::closed) != 0) {
      return Visit::skip;
    }
    if (entry.node == target_) [[unlikely]] {
      best_ = step_word::cost(word_);
    }
    if (best_ != cost_limit) [[unlikely]] {
      if (step_word::cost(word_) + estimate(lattice_.coordinates_of(entry.node)) >= best_) {
        search_.set_aside_.push_back(entry.node);
        return entry.key >= best_ ? Visit::finish : Visit::skip;
      }
    }
    return Visit::expand;
  }

  template <class Queue>
  void expand(Keyed<Site> entry, Queue& queue) {
    const Site site = entry.node;
    const Cost cost = step_word::cost(word_);
    const Cell here = lattice_.coordinates_of(site);
    nodes_.set(site, word_ | step_word::closed);
    highest_ = std::max(highest_, cost);

    const auto step_to = [&](Direction direction) {
      const Site next = site + offsets_[direction];
      const Cost next_cost = cost + step_cost(site, next)[direction / 4];
      if (improves(next, next_cost)) {
        nodes_.set(next, step_word::make(next_cost, direction));
        const Cell step = direction_steps[direction];
        queue.push(next_cost + estimate({here.x + step.x, here.y + step.y}), next);
      }
    };
    for_each_direction(steps_to_try(site), step_to);
    if constexpr (Kind::is_general) {
      follow_links(site, cost, queue);
    }
  }

 private:
  bool improves(Site site, Cost cost) const {
    return step_word::make(cost, step_word::low_mask) < nodes_[site];
  }

  Cost estimate(Cell from) const {
    if constexpr (Kind::is_general) {
      return estimate_(from);
    }
    return estimate_.ground().cost(estimate_.target().x - from.x, estimate_.target().y - from.y);
  }

  const StepCost& step_cost(Site from, Site to) const {
    if constexpr (Kind::is_general) {
      // A search from the goal still charges the cell that the traveller enters.
      return view_.grid().step_onto(view_.is_reversed() ? from : to);
    }
    return Kind::has_terrain ? steps_[tiles_[to]] : view_.grid().costs().cheapest();
  }

  /// On even ground the way that a site was reached rules out most of its steps.
  unsigned steps_to_try(Site site) const {
    const DirectionSet neighbours = Kind::is_general ? view_.neighbours(site) : neighbours_[site];
    const unsigned legal = table_.legal[neighbours];
    const unsigned arrival = step_word::arrival(word_);
    const CompiledGrid& grid = view_.grid();
    const bool may_be_uneven = Kind::is_general ? !grid.costs().is_uniform() : Kind::has_terrain;
    if (arrival >= direction_count || (may_be_uneven && grid.uneven().test(site))) {
      return legal;
    }
    return legal & table_.onward[arrival][neighbours];
  }

  template <class Queue>
  void follow_links(Site site, Cost cost, Queue& queue) {
    for (const LinkArc& link : view_.links().leaving(site)) {
      const Cost next_cost = cost + link.cost;
      if (view_.is_open(link.to) && improves(link.to, next_cost)) {
        nodes_.set(link.to, step_word::make(next_cost, step_word::by_link));
        tree_.set_link_parent(view_, link.to, site);
        queue.push(next_cost + estimate(lattice_.coordinates_of(link.to)), link.to);
      }
    }
  }

  StepSearch& search_;
  const GridView view_;
  SearchTree& tree_;
  const NodeWords::Access nodes_;
  const Lattice lattice_;
  const MoveTable& table_;
  const DirectionSet* const neighbours_;
  const std::uint8_t* const tiles_;
  const StepCost* const steps_;
  const SiteOffsets& offsets_;
  const Estimate estimate_;
  const Site target_;
  Cost best_;
  Cost highest_ = 0;
  /// The word of the site being visited.
  std::uint64_t word_ = 0;
};

void StepSearch::begin(const GridView& view, std::span<const Site> origins, Aim aim,
                       SearchMemory& memory) {
  memory.tree.begin(view.grid());
  memory.tree.words.note_highest(step_word::low_mask);
  for (const Site origin : origins) {
    memory.tree.words.access().set(origin, step_word::make(0, step_word::origin));
  }
  resume_from(view, origins, aim, memory);
}

void StepSearch::resume_from(const GridView& view, std::span<const Site> open, Aim aim,
                             SearchMemory& memory) {
  const NodeWords::Access nodes = memory.tree.words.access();
  aim_ = aim;
  estimate_ = aim.informed ? Estimate(view, aim.target, aim.landmarks) : Estimate();
  best_ = nodes.has_reached(aim.target) ? step_word::cost(nodes[aim.target]) : aim.limit;
  set_aside_.clear();
  heap_.clear();
  list_.clear();

  const auto key_of = [&](Site site) {
    return step_word::cost(nodes[site]) + estimate_(view.lattice().coordinates_of(site));
  };
  Cost lowest_key = cost_limit;
  for (const Site site : open) {
    lowest_key = std::min(lowest_key, key_of(site));
  }
  memory.buckets.reset(bucket_shift(view.grid().costs(), aim.informed), lowest_key);
  for (const Site site : open) {
    if (aim.queue == Queue::buckets) {
      memory.buckets.push(key_of(site), site);
    } else if (aim.queue == Queue::binary_heap) {
      heap_.push(key_of(site), site);
    } else {
      list_.push(key_of(site), site);
    }
  }
}

template <class Kind, class OpenList>
[[gnu::noinline, gnu::flatten]] Status StepSearch::run_with(OpenList& queue, const GridView& view,
                                                            SearchTree& tree, Slice slice) {
  Space<Kind> space(*this, view, tree);
  return run_slice(space, queue, slice);
}

template <class Kind>
Status StepSearch::run_as(const GridView& view, SearchMemory& memory, Slice slice) {
  if (aim_.queue == Queue::buckets) {
    return run_with<Kind>(memory.buckets, view, memory.tree, slice);
  }
  if (aim_.queue == Queue::binary_heap) {
    return run_with<Kind>(heap_, view, memory.tree, slice);
  }
  return run_with<Kind>(list_, view, memory.tree, slice);
}

Status StepSearch::run(const GridView& view, SearchMemory& memory, Slice slice) {
  const CompiledGrid& grid = view.grid();
  const bool is_plain = !view.has_obstacles() && !grid.has_links() &&
                        grid.rule() != StepRule::hexagonal && aim_.landmarks.rows == nullptr;
  Status status = Status::error;
  if (is_plain && grid.costs().is_uniform()) {
    status = run_as<Uniform>(view, memory, slice);
  } else if (is_plain && !view.is_reversed() && grid.grid().wide_tiles().empty()) {
    status = run_as<Terrain>(view, memory, slice);
  } else {
    status = run_as<General>(view, memory, slice);
  }
  if (status == Status::out_of_budget) {
    return status;
  }
  return memory.tree.words.access().has_reached(aim_.target) ? Status::ok : Status::unreachable;
}

}  // namespace cairnway
