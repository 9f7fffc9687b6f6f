#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>

#include "grid/search/direction_list.hpp"
#include "grid/search/step_search.hpp"

namespace cairnway {

inline constexpr bool can_prefetch = !HWY_ARCH_WASM;

/// What the costs of steps depend on. The common cases get loops of their own.
enum class Ground : std::uint8_t {
  uniform,
  /// Any tiles, searched from the start.
  terrain,
  /// Any tiles, searched from the goal. The traveller enters the site that is being expanded.
  terrain_reversed,
  /// Anything, with obstacles, links and hexagons.
  general,
};

template <Ground TheGround, bool IsInformed>
struct KindOf {
  static constexpr Ground ground = TheGround;
  static constexpr bool is_general = TheGround == Ground::general;
  static constexpr bool is_informed = IsInformed;
};

/// Expands one round of sites by single steps, in flat passes.
template <class Kind>
class StepSearch::Space {
 public:
  Space(StepSearch& search, const GridView& view, SearchTree& tree, std::vector<Site>* trace)
      : search_(search),
        view_(view),
        grid_(view.grid()),
        tree_(tree),
        trace_(trace),
        nodes_(tree.words.access()),
        offsets_(grid_.offsets()),
        open_neighbours_(grid_.neighbours()),
        has_terrain_(!grid_.costs().is_uniform()) {
    for (Direction direction = 0; direction < direction_count; ++direction) {
      const Cost cost =
          Kind::ground == Ground::uniform ? grid_.costs().cheapest()[direction / 4] : 0;
      per_step_[direction] = step_word::make(cost, direction);
      const bool only_goes_on = grid_.table().worth_trying[0][direction][0xff] == 1U << direction;
      straight_only_ |= only_goes_on ? 1U << direction : 0;
    }
  }

  Cost bound() const {
    return std::min(step_word::cost(nodes_[search_.aim_.target]), search_.aim_.limit);
  }

  /// Rounds grow with the search's detours, so that open ground is crossed along a single path.
  RoundSize round_size(std::uint64_t done) const {
    if (!Kind::is_informed) {
      return {largest_round, 0};
    }
    const std::uint64_t detours = done - std::min(done, search_.direct_steps_);
    const std::size_t nodes = std::min<std::uint64_t>(largest_round, 1 + detours / 32);
    // Buckets of a single key are a whole step apart, and running ahead is loose enough already.
    return {nodes, search_.bucket_shift_ == 0 ? 0U : search_.aim_.longest_run > 0 ? 1U : 5U};
  }

  template <class Queue>
  std::size_t expand(std::span<const Site> sites, Queue& queue) {
    if (bound() != cost_limit || trace_ != nullptr) [[unlikely]] {
      sites = sift(sites);
    }
    std::size_t expanded = close(sites);
    const Grid& tiles = grid_.grid();
    std::size_t count = Kind::ground == Ground::terrain && !tiles.wide_tiles().empty()
                            ? find_improvements(sites, tiles.wide_tiles().data())
                            : find_improvements(sites, tiles.narrow_tiles().data());
    if (search_.aim_.longest_run > 0 && !(Kind::is_general && grid_.has_links())) {
      count = run_ahead(count, expanded);
    }
    if (can_prefetch && Kind::ground != Ground::uniform && !tiles.wide_tiles().empty()) {
      prefetch_beyond(count, tiles.wide_tiles());
    }
    const NodeWords::Access nodes = nodes_;
    const Lattice lattice = view_.lattice();
    const OpenGround ground = search_.estimate_.ground();
    const Cell target = search_.estimate_.target();
    queue.push_each(count, [&](std::size_t index) {
      // Two sites of a round may have improved the same one. The loser's entry is harmless.
      const auto [word, site] = improvements_[index];
      nodes.set(site, std::min(word, nodes[site]));
      Cost key = step_word::cost(word);
      if constexpr (Kind::is_general) {
        key += search_.estimate(lattice, site);
      } else if constexpr (Kind::is_informed) {
        const Cell here = lattice.coordinates_of(site);
        key += ground.cost(target.x - here.x, target.y - here.y);
      }
      return Keyed<Site>{key, site};
    });
    if (Kind::is_general && grid_.has_links()) {
      follow_links(sites, queue);
    }
    return expanded;
  }

 private:
  struct Improvement {
    std::uint64_t word;
    Site site;
  };

  static bool improves(NodeWords::Access nodes, std::uint64_t word, Site site) {
    return (word | step_word::low_mask) < nodes[site];
  }

  DirectionSet neighbours(Site site) const {
    return Kind::is_general ? view_.neighbours(site) : open_neighbours_[site];
  }

  bool is_uneven(Site site) const {
    const bool has_terrain = Kind::is_general ? has_terrain_ : Kind::ground != Ground::uniform;
    return has_terrain && grid_.uneven().test(site);
  }

  /// Leaves out the sites that cannot improve on the answer, and traces the others.
  [[gnu::noinline]] std::span<const Site> sift(std::span<const Site> sites) {
    const Cost best = bound();
    std::size_t count = 0;
    for (const Site site : sites) {
      if ((nodes_[site] & step_word::closed) != 0) {
        continue;
      }
      if (step_word::cost(nodes_[site]) + search_.estimate(view_.lattice(), site) >= best) {
        search_.set_aside_.push_back(site);
        continue;
      }
      // A site that was queued twice can come up twice in a round, and is expanded once.
      if (trace_ != nullptr && std::count(sifted_.data(), sifted_.data() + count, site) == 0) {
        trace_->push_back(site);
      }
      sifted_[count++] = site;
    }
    return {sifted_.data(), count};
  }

  /// Closes the sites and lists the steps to try. On even ground the way that a site was reached
  /// rules out most of them. Returns how many sites were still open.
  std::size_t close(std::span<const Site> sites) {
    const NodeWords::Access nodes = nodes_;
    const MoveTable& table = grid_.table();
    std::size_t already_closed = 0;
    std::size_t count = 0;
    for (std::size_t index = 0; index < sites.size(); ++index) {
      const Site site = sites[index];
      const std::uint64_t word = nodes[site];
      nodes.set(site, word | step_word::closed);
      words_[index] = word & ~step_word::low_mask;
      const unsigned was_closed = (word / step_word::closed) & 1;
      const unsigned steps =
          table.worth_trying[is_uneven(site)][step_word::arrival(word)][neighbours(site)];
      already_closed += was_closed;
      count = steps_.append(count, index, steps & (was_closed - 1));
      if constexpr (Kind::ground == Ground::terrain_reversed) {
        costs_[index] = &grid_.step_onto(site);
      }
    }
    steps_.size = count;
    return sites.size() - already_closed;
  }

  template <class Id>
  std::size_t find_improvements(std::span<const Site> sites, [[maybe_unused]] const Id* tiles) {
    const NodeWords::Access nodes = nodes_;
    const StepCost* const tile_steps = grid_.costs().steps();
    Improvement* next = improvements_.data();
    for (std::size_t index = 0, count = steps_.size; index < count; ++index) {
      const auto [node, direction] = steps_[index];
      const Site site = sites[node] + offsets_[direction];
      Cost cost = 0;
      if constexpr (Kind::ground == Ground::terrain) {
        cost = tile_steps[tiles[site]][direction / 4];
      } else if constexpr (Kind::ground == Ground::terrain_reversed) {
        cost = (*costs_[node])[direction / 4];
      } else if constexpr (Kind::is_general) {
        cost = grid_.step_onto(view_.is_reversed() ? sites[node] : site)[direction / 4];
      }
      const std::uint64_t word = words_[node] + per_step_[direction] + step_word::make(cost, 0);
      *next = {word, site};
      next += improves(nodes, word, site) ? 1 : 0;
    }
    return next - improvements_.data();
  }

  /// A raster has a kind of tile for nearly every cell, so its table of steps is far larger than
  /// the cache. What lies past a site is asked for when it is queued, long before it is expanded.
  void prefetch_beyond(std::size_t count, std::span<const TileId> tiles) const {
    const StepCost* const tile_steps = grid_.costs().steps();
    for (const auto [word, site] : std::span(improvements_).first(count)) {
      const std::int32_t offset = offsets_[step_word::arrival(word)];
      const Site next = site + offset;
      hwy::Prefetch(&nodes_.words[next]);
      hwy::Prefetch(&tile_steps[tiles[next]]);
      hwy::Prefetch(&tiles[std::min<std::size_t>(next + offset, tiles.size() - 1)]);
    }
  }

  /// Whether a straight step onto the site can only be followed by another.
  bool is_plain(Site site) const {
    const bool is_even = !is_uneven(site);
    return (neighbours(site) == 0xff) & is_even;
  }

  /// Carries straight steps on over plain ground at once, instead of queueing each site. A better
  /// path may overwrite them later, but that costs far less than the queue. Returns the new count.
  std::size_t run_ahead(std::size_t count, std::size_t& expanded) {
    const NodeWords::Access nodes = nodes_;
    std::array<std::uint16_t, largest_round * direction_count + 1> runs;
    std::size_t run_count = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const auto [word, site] = improvements_[index];
      runs[run_count] = static_cast<std::uint16_t>(index);
      run_count += holds(straight_only_, step_word::arrival(word)) & is_plain(site);
    }
    while (run_count > 0) {
      Improvement& improvement = improvements_[runs[--run_count]];
      auto [word, site] = improvement;
      const std::int32_t offset = offsets_[step_word::arrival(word)];
      const StepCost& cost =
          Kind::ground == Ground::uniform ? grid_.costs().cheapest() : grid_.step_onto(site);
      const std::size_t most = expanded + search_.aim_.longest_run;
      const std::uint64_t step = step_word::make(cost[0], 0);
      bool is_better = improves(nodes, word, site);
      for (; is_better & (expanded < most) & is_plain(site); ++expanded) {
        nodes.set(site, word | step_word::closed);
        site += offset;
        word += step;
        is_better = improves(nodes, word, site);
      }
      for (Site passed = improvement.site; trace_ != nullptr && passed != site; passed += offset) {
        trace_->push_back(passed);
      }
      improvement = is_better ? Improvement{word, site} : improvements_[count - 1];
      count -= is_better ? 0 : 1;
    }
    return count;
  }

  template <class Queue>
  void follow_links(std::span<const Site> sites, Queue& queue) {
    for (std::size_t index = 0; index < sites.size(); ++index) {
      for (const LinkArc& link : view_.links().leaving(sites[index])) {
        const std::uint64_t word = words_[index] + step_word::make(link.cost, step_word::by_link);
        if (view_.is_open(link.to) && improves(nodes_, word, link.to)) {
          nodes_.set(link.to, word);
          tree_.set_link_parent(view_, link.to, sites[index]);
          queue.push(step_word::cost(word) + search_.estimate(view_.lattice(), link.to), link.to);
        }
      }
    }
  }

  StepSearch& search_;
  const GridView view_;
  const CompiledGrid& grid_;
  SearchTree& tree_;
  std::vector<Site>* const trace_;
  const NodeWords::Access nodes_;
  const SiteOffsets offsets_;
  const DirectionSet* const open_neighbours_;
  const bool has_terrain_;
  /// What a step adds to a word: its direction and, on uniform ground, its cost.
  std::array<std::uint64_t, direction_count> per_step_;
  /// The arrivals that only go on in the open.
  unsigned straight_only_ = 0;

  /// What each pass of a round leaves for the next.
  std::array<Site, largest_round> sifted_;
  std::array<std::uint64_t, largest_round> words_;
  std::array<const StepCost*, largest_round> costs_;
  DirectionList steps_;
  std::array<Improvement, largest_round * direction_count> improvements_;
};

}  // namespace cairnway
