#include <hwy/cache_control.h>

#include <algorithm>
#include <limits>
#include <span>

#include "cairnway/search/best_first.hpp"
#include "hierarchy/corners/core_labels.hpp"

namespace cairnway {

/// The search from one end, up through the contracted corners and out to the hubs of the core.
/// Arcs only rise, so it takes the vertices in order of number and each is final when it comes up.
class CoreClimb {
 public:
  using Search = CoreLabels::Search;
  static constexpr std::uint64_t no_hub = std::numeric_limits<std::uint64_t>::max();

  /// Clears what the last query left.
  CoreClimb(const CoreLabels& index, Search::Climb& climb) : index_(index), climb_(climb) {
    for (const std::uint32_t vertex : climb.touched) {
      climb.reached[vertex] = {};
    }
    climb.touched.clear();
    climb.entrances.clear();
    if (climb.reached.size() < index.vertex_count()) {
      climb.reached.resize(index.vertex_count());
      climb.touched.reserve(index.vertex_count());
    }
    const std::size_t hubs = index.vertex_count() - index.first_core_vertex_;
    if (climb.to_hub.size() < hubs) {
      climb.to_hub.resize(hubs, no_hub);
      climb.entrances.reserve(hubs);
    }
  }

  void climb_from(Cell cell, Heap<std::uint32_t>& queue, std::uint64_t& looked_at) {
    const std::uint32_t block = index_.layout_.block_of(cell);
    const unsigned bit = BlockLayout::bit_of(cell);
    for (auto view = index_.first_view_[block]; view < index_.first_view_[block + 1]; ++view) {
      const auto& [vertex, cells] = index_.views_[view];
      if ((cells[bit / 32] >> bit % 32 & 1) != 0) {
        const std::uint32_t length = index_.lengths_.between(cell, cell_at(index_.places_[vertex]));
        reach(vertex, {length, Search::none}, queue);
      }
    }
    run_best_first(*this, queue, looked_at);
    for (std::uint64_t& entrance : climb_.entrances) {
      entrance |= std::uint64_t{climb_.reached[entrance].distance} << 32;
    }
    std::sort(climb_.entrances.begin(), climb_.entrances.end());
  }

  /// A vertex that is nearer by way of a higher one lies on no shortest climb.
  Visit visit(std::uint32_t vertex) const {
    std::uint64_t from_above = Search::none;
    for (auto arc = index_.first_arc_[vertex]; arc < index_.first_arc_[vertex + 1]; ++arc) {
      const auto [head, length] = index_.arcs_[arc];
      from_above = std::min(from_above, std::uint64_t{climb_.reached[head].distance} + length);
    }
    return from_above < climb_.reached[vertex].distance ? Visit::skip : Visit::expand;
  }

  void expand(std::uint32_t vertex, Heap<std::uint32_t>& queue) {
    const std::uint32_t distance = climb_.reached[vertex].distance;
    for (auto arc = index_.first_arc_[vertex]; arc < index_.first_arc_[vertex + 1]; ++arc) {
      reach(index_.arcs_[arc].head, {distance + index_.arcs_[arc].length, vertex}, queue);
    }
  }

  /// Merges the labels of the entrances, nearest first, and drops those that are not needed.
  void reach_hubs(std::uint64_t& looked_at) {
    std::size_t kept = 0;
    for (const std::uint64_t entrance : climb_.entrances) {
      const std::uint64_t distance = entrance >> 32;
      const auto label = label_of(entrance);
      if (is_bypassed(label, distance)) {
        continue;
      }
      climb_.entrances[kept++] = entrance;
      std::uint64_t start = distance << 32 | (label.data() - index_.entries_.data());
      for (const auto [hub, onward] : label) {
        climb_.to_hub[hub] = std::min(climb_.to_hub[hub], start++ + (std::uint64_t{onward} << 32));
      }
      looked_at += label.size();
    }
    climb_.entrances.resize(kept);
  }

  /// Calls `visit` with each hub and the best way to it, and forgets them.
  template <class Visit>
  void drain_hubs(Visit&& visit) {
    for (const std::uint64_t entrance : climb_.entrances) {
      for (const auto entry : label_of(entrance)) {
        visit(entry.hub, std::exchange(climb_.to_hub[entry.hub], no_hub));
      }
    }
  }

  void end_at_vertex(std::uint32_t vertex) {
    climb_.summit = vertex;
    climb_.entry = Search::none;
  }

  void end_at_hub(std::uint64_t way_to_hub) {
    climb_.entry = static_cast<std::uint32_t>(way_to_hub);
    for (const std::uint64_t entrance : climb_.entrances) {
      const auto label = label_of(entrance);
      if (climb_.entry - static_cast<std::size_t>(label.data() - index_.entries_.data()) <
          label.size()) {
        climb_.summit = static_cast<std::uint32_t>(entrance);
      }
    }
  }

 private:
  std::span<const CoreLabels::Entry> label_of(std::uint64_t entrance) const {
    const std::uint32_t label = static_cast<std::uint32_t>(entrance) - index_.first_core_vertex_;
    return {index_.entries_.data() + index_.first_entry_[label],
            index_.entries_.data() + index_.first_entry_[label + 1]};
  }

  /// Whether a nearer entrance leads here as quickly, as far as the label's local hubs can tell.
  bool is_bypassed(std::span<const CoreLabels::Entry> label, std::uint64_t distance) const {
    constexpr std::size_t local_hubs = 24;
    return std::ranges::any_of(label.last(std::min(label.size(), local_hubs)), [&](auto entry) {
      return (climb_.to_hub[entry.hub] >> 32) + entry.distance <= distance;
    });
  }

  void reach(std::uint32_t vertex, Search::Reached way, Heap<std::uint32_t>& queue) {
    Search::Reached& known = climb_.reached[vertex];
    if (known.distance == Search::none && way.distance != Search::none) {
      climb_.touched.push_back(vertex);
      if (vertex < index_.first_core_vertex_) {
        hwy::Prefetch(index_.arcs_.data() + index_.first_arc_[vertex]);
        queue.push(vertex);
      } else {
        const auto label = label_of(vertex);
        hwy::Prefetch(label.data() + label.size() - std::min<std::size_t>(label.size(), 16));
        climb_.entrances.push_back(vertex);
      }
    }
    known = way.distance < known.distance ? way : known;
  }

  const CoreLabels& index_;
  Search::Climb& climb_;
};

CornerRoute CoreLabels::measure(Cell start, Cell goal, Search& search) const {
  CoreClimb out(*this, search.from_start);
  CoreClimb back(*this, search.from_goal);
  CornerRoute route;
  out.climb_from(start, search.queue, route.looked_at);
  back.climb_from(goal, search.queue, route.looked_at);
  for (const std::uint32_t vertex : search.from_start.touched) {
    const std::uint64_t length = std::uint64_t{search.from_start.reached[vertex].distance} +
                                 search.from_goal.reached[vertex].distance;
    if (length < route.length) {
      route.length = length;
      out.end_at_vertex(vertex);
      back.end_at_vertex(vertex);
    }
  }

  out.reach_hubs(route.looked_at);
  back.reach_hubs(route.looked_at);
  std::uint64_t best_out = CoreClimb::no_hub;
  std::uint64_t best_back = CoreClimb::no_hub;
  back.drain_hubs([&](std::uint32_t hub, std::uint64_t from_goal) {
    const std::uint64_t from_start = search.from_start.to_hub[hub];
    if (const std::uint64_t length = (from_start >> 32) + (from_goal >> 32);
        length < route.length) {
      route.length = length;
      best_out = from_start;
      best_back = from_goal;
    }
  });
  out.drain_hubs([](std::uint32_t /*hub*/, std::uint64_t /*from_start*/) {});
  if (best_out != CoreClimb::no_hub) {
    out.end_at_hub(best_out);
    back.end_at_hub(best_back);
  }
  return route;
}

/// Does nothing with an arc that does not exist or is too long, which only a forged file names.
void CoreLabels::append_arc(std::uint32_t arc, bool backwards, std::vector<Place>& corners) const {
  if (arc >= arcs_.size() || corners.size() > 2 * places_.size()) {
    return;
  }
  const std::span passed(passed_.data() + first_passed_[arc],
                         passed_.data() + first_passed_[arc + 1]);
  if (backwards) {
    corners.insert(corners.end(), passed.rbegin(), passed.rend());
  } else {
    corners.insert(corners.end(), passed.begin(), passed.end());
  }
}

/// Appends the corners from one end to where the two halves meet.
void CoreLabels::append_half(const Search::Climb& climb, std::vector<Place>& corners) const {
  const std::size_t begin = corners.size();
  std::uint32_t vertex = climb.summit;
  for (; climb.reached[vertex].parent != Search::none; vertex = climb.reached[vertex].parent) {
    append_arc(arc_between(climb.reached[vertex].parent, vertex), true, corners);
  }
  corners.push_back(places_[vertex]);
  std::reverse(corners.data() + begin, corners.data() + corners.size());
  if (climb.entry != Search::none) {
    for (auto step = first_step_[climb.entry]; steps_[step].next != step;) {
      append_arc(steps_[step].vertex, false, corners);
      step = steps_[step].next;
    }
  }
}

bool CoreLabels::trace(const Lattice& lattice, Cell start, Cell goal, Search& search,
                       std::vector<Cell>& turns) const {
  std::vector<Place>& corners = search.corners;
  corners.clear();
  append_half(search.from_start, corners);
  const std::size_t middle = corners.size();
  append_half(search.from_goal, corners);
  std::reverse(corners.data() + middle, corners.data() + corners.size());
  corners.push_back(place_of(goal));

  turns.resize(2 * corners.size() + 1);
  Cell* last = turns.data();
  Cell from = *last = start;
  Cell furthest;
  std::uint64_t steps = 0;
  for (const Place corner : corners) {
    const Cell to = cell_at(corner);
    last = go_directly(from, to, lengths_.has_diagonals(), last, 1);
    steps += steps_between(from, to);
    furthest = {std::max(furthest.x, to.x), std::max(furthest.y, to.y)};
    from = to;
  }
  turns.resize(last + 1 - turns.data());
  return furthest.x < lattice.columns() && furthest.y < lattice.rows() && steps <= lattice.size();
}

}  // namespace cairnway
