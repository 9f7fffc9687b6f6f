#include <algorithm>

#include "graph/search/dijkstra_space.hpp"
#include "graph/search/distances.hpp"
#include "graph/search/paths.hpp"

namespace cairnway::graphs {
namespace {

using Path = std::vector<NodeId>;

/// A* from a spur node with exact estimates, which keeps off the nodes before the spur and does
/// not leave the spur for any of the `taken` nodes.
template <class Number>
struct SpurRules : TreeRules<Number> {
  const Number* to_goal;
  const std::vector<bool>& on_root;
  const std::vector<NodeId>& taken;
  NodeId spur;
  NodeId goal;

  Visit visit(NodeId node, Number /*cost*/) const {
    return node == goal ? Visit::finish : Visit::expand;
  }
  bool allows(NodeId tail, NodeId head) const {
    return to_goal[head] != no_route<Number> && !on_root[head] &&
           (tail != spur || std::ranges::find(taken, head) == taken.end());
  }
  Number estimate(NodeId node) const { return to_goal[node]; }
};

/// Yen's algorithm (1971) with Lawler's partition (1972). Each class of paths waits under a lower
/// bound and is searched only when that comes first, so most classes never are.
template <class Weight, class Number>
class CheapestPaths {
 public:
  CheapestPaths(const Network& network, NodeId goal, Workspace& workspace, const Job& job)
      : arcs_(network.forward()),
        goal_(goal),
        workspace_(workspace),
        on_root_(arcs_.node_count, false) {
    CostArray costs;
    find_distances(network, {.starts = {&goal, 1}, .backward = true}, workspace, costs, job);
    const auto widen = [this](const auto& entries) {
      for (const auto entry : entries) {
        to_goal_.push_back(entry_cast<Number>(entry));
      }
    };
    std::visit(widen, costs.storage());
  }

  std::vector<Path> find(NodeId start, std::size_t count, const Job& job) {
    paths_.push_back({start});
    add_class({.path = 0, .spur = 0, .root_cost = 0}, 0);
    std::vector<Path> found;
    while (found.size() < count && !waiting_.empty() && !job.cancelled()) {
      const std::size_t index = waiting_.pop().index;
      if (classes_[index].searched) {
        found.push_back(paths_[classes_[index].path]);
        split(index);
      } else {
        search(index);
      }
    }
    return found;
  }

 private:
  /// The paths that follow `path` as far as position `spur` and then go to none of `taken`. Once
  /// the class has been searched, `path` is its cheapest.
  struct PathClass {
    std::size_t path;
    std::size_t spur;
    Number root_cost;
    std::vector<NodeId> taken;
    bool searched = false;
  };

  /// On a tie, a class that has been searched is first, so that equal paths cost no more searches.
  struct Waiting {
    Number cost;
    bool is_bound;
    std::size_t index;

    auto operator<=>(const Waiting&) const = default;
  };

  void add_class(PathClass path_class, Number bound) {
    waiting_.push({bound, true, classes_.size()});
    classes_.push_back(std::move(path_class));
  }

  void mark_root(const Path& path, std::size_t length, bool value) {
    for (std::size_t position = 0; position < length; ++position) {
      on_root_[path[position]] = value;
    }
  }

  void search(std::size_t index) {
    PathClass& own = classes_[index];
    const NodeId spur = paths_[own.path][own.spur];
    SpurRules<Number> rules{
        {workspace_, arcs_.node_count}, to_goal_.data(), on_root_, own.taken, spur, goal_};
    DijkstraSpace<Weight, Number, SpurRules<Number>> space{arcs_, rules.labels.costs(), rules};
    auto& heap = workspace_.side<Number>().keyed_heap;
    std::uint64_t expanded = 0;
    mark_root(paths_[own.path], own.spur, true);
    space.start({&spur, 1}, heap);
    const Status status = run_best_first(space, heap, expanded);
    mark_root(paths_[own.path], own.spur, false);
    if (status != Status::ok) {
      return;
    }
    Path path;
    follow_parents(rules.parents, goal_, path);
    path.insert(path.begin(), paths_[own.path].begin(), paths_[own.path].begin() + own.spur);
    own.path = paths_.size();
    own.searched = true;
    paths_.push_back(std::move(path));
    waiting_.push({own.root_cost + space.costs[goal_], false, index});
  }

  /// Divides what is left of a class by where each path first leaves the cheapest.
  void split(std::size_t index) {
    PathClass rest = std::move(classes_[index]);
    rest.searched = false;
    const Path& path = paths_[rest.path];
    mark_root(path, rest.spur, true);
    for (; rest.spur + 1 < path.size(); ++rest.spur) {
      const NodeId spur = path[rest.spur];
      const NodeId next = path[rest.spur + 1];
      on_root_[spur] = true;
      rest.taken.push_back(next);
      Number step = no_route<Number>;
      Number detour = no_route<Number>;
      for (ArcId arc = arcs_.first[spur]; arc < arcs_.first[spur + 1]; ++arc) {
        const NodeId head = arcs_.heads[arc];
        if (head == next) {
          step = std::min<Number>(step, arcs_.weights[arc]);
        } else if (to_goal_[head] != no_route<Number> && !on_root_[head] &&
                   std::ranges::find(rest.taken, head) == rest.taken.end()) {
          detour = std::min(detour, to_goal_[head] + arcs_.weights[arc]);
        }
      }
      if (detour != no_route<Number>) {
        add_class(rest, rest.root_cost + detour);
      }
      rest.taken.clear();
      rest.root_cost = rest.root_cost + step;
    }
    mark_root(path, path.size(), false);
  }

  Arcs<Weight> arcs_;
  NodeId goal_;
  Workspace& workspace_;
  std::vector<Number> to_goal_;
  std::vector<bool> on_root_;
  std::vector<Path> paths_;
  std::vector<PathClass> classes_;
  Heap<Waiting> waiting_;
};

}  // namespace

std::vector<Path> find_cheapest_paths(const Network& network, NodeId start, NodeId goal,
                                      std::size_t count, Workspace& workspace, const Job& job) {
  return with_types(network, [&]<class Weight, class Number>(Types<Weight, Number>) {
    return CheapestPaths<Weight, Number>(network, goal, workspace, job).find(start, count, job);
  });
}

}  // namespace cairnway::graphs
