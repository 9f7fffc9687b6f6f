#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/zeroed_array.hpp"
#include "grid/bit_plane.hpp"
#include "grid/moves.hpp"

namespace cairnway {

/// The connected parts of the open sites, kept exact through edits. It works on runs of open sites
/// in a row. Two open sites side by side are always connected, so each pair shares one label.
class Parts {
 public:
  using Label = std::uint32_t;

  /// The sites from `first` up to, but not including, `end`.
  struct Run {
    Site first;
    Site end;
  };

  Parts(const Lattice& lattice, StepRule rule, const BitPlane& open);

  /// The same for two open sites exactly when steps connect them.
  Label of(Site site) const { return root(labels_[site / 2]); }
  std::size_t count() const { return count_; }
  std::size_t bytes() const;

  /// Call these after each single change to `open`, with the site's open neighbours.
  void opened(Site site, DirectionSet neighbours, const BitPlane& open);
  void closed(Site site, DirectionSet neighbours, const BitPlane& open);

 private:
  /// One of the floods that start around a new wall.
  struct Flood {
    std::vector<Run> runs;
    std::size_t next_run = 0;

    bool is_spreading() const { return next_run < runs.size(); }
  };

  Label root(Label label) const {
    while (parents_[label] != label) {
      label = parents_[label];
    }
    return label;
  }
  Label new_label();
  bool unite(Label a, Label b);
  void paint(Run run, Label label);
  void label_all(const BitPlane& open);
  DirectionSet one_of_each_side(DirectionSet neighbours) const;
  template <class Visit>
  void for_each_touching(Run run, Direction side, const BitPlane& open, Visit&& visit) const;
  void claim(Site site, std::size_t flood, Label first_label, const BitPlane& open);
  Label flood_until_one_is_left(std::size_t flood_count, Label first_label, const BitPlane& open);

  Lattice lattice_;
  SiteOffsets offsets_{};
  /// The directions in which being open is enough to be connected.
  DirectionSet touching_ = 0;
  std::array<DirectionSet, direction_count> ring_{};
  ZeroedArray<Label> labels_;
  /// A union-find forest over the labels.
  std::vector<Label> parents_;
  std::vector<std::uint8_t> ranks_;
  std::size_t label_limit_ = 0;
  std::size_t count_ = 0;
  std::array<Flood, 4> floods_;
};

}  // namespace cairnway
