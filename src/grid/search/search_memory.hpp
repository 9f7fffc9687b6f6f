#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/zeroed_array.hpp"
#include "grid/route.hpp"

namespace cairnway {

/// A word for each site: its cost so far in the high bits, and how it was reached in the low ones.
/// Words are stored above a base that rises with each search. Those of earlier searches then read
/// as higher than any cost, so nothing is ever cleared.
class NodeWords {
 public:
  /// What is read for a site that this search has not reached has this bit set.
  static constexpr std::uint64_t unreached = std::uint64_t{1} << 63;

  /// A copy of the pointer and the base, for a loop to keep in registers.
  struct Access {
    std::uint64_t* words;
    std::uint64_t base;

    std::uint64_t operator[](Site site) const { return words[site] - base; }
    bool has_reached(Site site) const { return (*this)[site] < unreached; }
    void set(Site site, std::uint64_t word) const { words[site] = word + base; }
    void forget(Site site) const { words[site] = 0; }
  };

  /// Forgets the last search.
  void begin(std::size_t site_count) {
    base_ += std::min(highest_, unreached - 1) + 1;
    highest_ = 0;
    if (words_.size() < site_count || base_ > unreached || base_ == 0) {
      const std::size_t size = std::max(site_count, words_.size());
      words_ = {};
      words_ = ZeroedArray<std::uint64_t>(size);
      base_ = 1;
    }
  }

  /// A search must pass a bound on every word that it has set before the next one begins.
  void note_highest(std::uint64_t word) { highest_ = std::max(highest_, word); }

  /// Gives up the words of a first search, whose base is 1.
  ZeroedArray<std::uint64_t> release() { return std::move(words_); }

  Access access() { return {words_.data(), base_}; }
  std::size_t bytes() const { return words_.bytes(); }

 private:
  ZeroedArray<std::uint64_t> words_;
  std::uint64_t base_ = 0;
  std::uint64_t highest_ = 0;
};

/// The low bits of a word in the searches that move one step at a time.
namespace step_word {

/// Besides a direction, a site can have been reached by a link or be where the search began.
inline constexpr unsigned by_link = 8;
inline constexpr unsigned origin = 9;
inline constexpr std::uint64_t closed = 16;
inline constexpr int cost_shift = 5;
inline constexpr std::uint64_t low_mask = 31;

constexpr std::uint64_t make(Cost cost, unsigned arrival) {
  return cost << cost_shift | arrival;
}
constexpr Cost cost(std::uint64_t word) {
  return word >> cost_shift;
}
constexpr unsigned arrival(std::uint64_t word) {
  return word & 15;
}

}  // namespace step_word

/// The tree of paths that a search by single steps grows.
class SearchTree {
 public:
  NodeWords words;

  void begin(const CompiledGrid& grid) {
    words.begin(grid.lattice().size());
    link_parents_.resize(grid.links().arcs().size());
  }

  std::size_t bytes() const { return words.bytes() + bytes_held(link_parents_); }

  /// Records that `site`, whose word says `by_link`, was reached from `parent`.
  void set_link_parent(const GridView& view, Site site, Site parent) {
    link_parents_[link_slot(view, site)] = parent;
  }

  /// The site from which a reached site that is no origin was reached.
  Site parent(const GridView& view, Site site, unsigned arrival) const {
    return arrival == step_word::by_link ? link_parents_[link_slot(view, site)]
                                         : site - view.grid().offsets()[arrival];
  }

  /// The route between a reached site and its origin, in the direction of travel.
  void trace(const GridView& view, Site site, Route& route);

 private:
  /// The first of the arcs into a site stands for it.
  static std::size_t link_slot(const GridView& view, Site site) {
    const LinkTable& entering = view.grid().links(!view.is_reversed());
    return entering.leaving(site).data() - entering.arcs().data();
  }

  std::vector<Site> link_parents_;
};

}  // namespace cairnway
