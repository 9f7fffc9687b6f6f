#include "grid/search/planner.hpp"

#include <algorithm>

namespace cairnway {
namespace {

/// Cutting off a site and growing it again takes about this many times as long as expanding it.
constexpr double cost_of_a_cut = 4;
/// And moving an open site to its new key, about this many.
constexpr double cost_of_a_new_key = 0.5;
/// Too little to be worth saving.
constexpr double trivial_work = 256;

}  // namespace

void Planner::plan(const GridView& view, const Obstacles& obstacles, std::span<const Site> goals,
                   Site start, StepSearch& search, SearchMemory& memory) {
  const CompiledGrid& grid = view.grid();
  const Estimate estimate(view, start);
  const Cost remaining = estimate(view.lattice().coordinates_of(goals.front()));
  const double distance = static_cast<double>(remaining) + 1;

  // A search covers an area, so a new one shrinks with the square of the distance left.
  const double share = std::min(1.0, distance / (fresh_distance_ + 1));
  const double fresh_work = static_cast<double>(fresh_work_) * share * share + trivial_work;
  const double allowance =
      fresh_work - cost_of_a_new_key * static_cast<double>(memory.buckets.size());

  const StepSearch::Aim aim = {.target = start, .longest_run = StepSearch::run_to_target};
  const bool can_repair = std::ranges::equal(goals, goals_) && unit_ == grid.costs().unit();
  has_repaired_ =
      can_repair && allowance >= 0 && repair(view, obstacles, allowance / cost_of_a_cut, memory);
  if (!has_repaired_) {
    is_fresh_ = true;
    goals_.assign(goals.begin(), goals.end());
    fresh_work_ = 0;
    fresh_distance_ = distance;
    search.begin(view, goals, aim, memory);
  } else {
    const NodeWords::Access nodes = memory.tree.words.access();
    open_.insert(open_.end(), search.set_aside().begin(), search.set_aside().end());
    memory.buckets.for_each([&](Site site) { open_.push_back(site); });
    std::erase_if(open_, [&](Site site) {
      return !nodes.has_reached(site) || (nodes[site] & step_word::closed) != 0;
    });
    search.resume_from(view, open_, aim, memory);
  }
  revision_ = grid.revision();
  unit_ = grid.costs().unit();
  obstacles_.assign(obstacles.sites().begin(), obstacles.sites().end());
}

/// False if more than `allowance` sites would have to go.
bool Planner::repair(const GridView& view, const Obstacles& obstacles, double allowance,
                     SearchMemory& memory) {
  const CompiledGrid& grid = view.grid();
  const auto edited = grid.grid().changes_since(revision_);
  if (!edited || static_cast<double>(edited->size()) > allowance) {
    return false;
  }
  changed_ = obstacles_;
  changed_.insert(changed_.end(), obstacles.sites().begin(), obstacles.sites().end());
  for (const Site site : *edited) {
    grid.for_each_position_over(site, [&](Site position) { changed_.push_back(position); });
  }

  cut_.clear();
  open_.clear();
  SearchTree& tree = memory.tree;
  const auto cut_if_too_cheap = [&](Site site) {
    return !is_too_cheap(view, tree, site) || cut_branch(view, tree, site, allowance);
  };
  for (const Site site : changed_) {
    const auto cut_neighbour = [&](std::int32_t offset) { return cut_if_too_cheap(site + offset); };
    if (!cut_if_too_cheap(site) || !std::ranges::all_of(grid.offsets(), cut_neighbour)) {
      return false;
    }
  }
  for (const auto* sites : {&changed_, &cut_}) {
    for (const Site site : *sites) {
      reopen_around(view, tree, site);
    }
  }
  return true;
}

/// Whether the site's cost is lower than its step from its parent now allows.
bool Planner::is_too_cheap(const GridView& view, SearchTree& tree, Site site) const {
  const NodeWords::Access nodes = tree.words.access();
  if (!nodes.has_reached(site)) {
    return false;
  }
  if (!view.is_open(site)) {
    return true;
  }
  const unsigned arrival = step_word::arrival(nodes[site]);
  if (arrival >= direction_count) {
    return false;
  }
  const Site parent = tree.parent(view, site, arrival);
  return !holds(view.moves(site), opposite(arrival)) ||
         step_word::cost(nodes[parent]) + view.grid().step_onto(parent)[arrival / 4] >
             step_word::cost(nodes[site]);
}

bool Planner::cut_branch(const GridView& view, SearchTree& tree, Site root, double allowance) {
  const NodeWords::Access nodes = tree.words.access();
  const auto cut_if = [&](Site site, unsigned arrival) {
    if ((nodes[site] & (NodeWords::unreached | 15)) == arrival) {
      nodes.forget(site);
      cut_.push_back(site);
    }
  };
  std::size_t next = cut_.size();
  cut_if(root, step_word::arrival(nodes[root]));
  for (; next < cut_.size(); ++next) {
    if (static_cast<double>(cut_.size()) > allowance) {
      return false;
    }
    const Site site = cut_[next];
    for (Direction direction = 0; direction < direction_count; ++direction) {
      cut_if(site + view.grid().offsets()[direction], direction);
    }
    for (const LinkArc& link : view.links().leaving(site)) {
      if (tree.parent(view, link.to, step_word::by_link) == site) {
        cut_if(link.to, step_word::by_link);
      }
    }
  }
  return true;
}

void Planner::reopen(SearchTree& tree, Site site) {
  const NodeWords::Access nodes = tree.words.access();
  if ((nodes[site] & (NodeWords::unreached | step_word::closed)) == step_word::closed) {
    nodes.set(site, nodes[site] & ~step_word::closed);
    open_.push_back(site);
  }
}

void Planner::reopen_around(const GridView& view, SearchTree& tree, Site site) {
  reopen(tree, site);
  for (const std::int32_t offset : view.grid().offsets()) {
    reopen(tree, site + offset);
  }
  for (const LinkArc& link : view.grid().links().leaving(site)) {
    reopen(tree, link.to);
  }
}

}  // namespace cairnway
