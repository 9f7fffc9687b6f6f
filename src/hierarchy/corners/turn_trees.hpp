#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/large_vector.hpp"
#include "hierarchy/corners/corner_plane.hpp"
#include "hierarchy/labels/hub_labels.hpp"

namespace cairnway {

/// The paths from corners to their hubs, as the places where they turn. A query only copies them.
class TurnTrees {
 public:
  static constexpr std::uint32_t unused = ~std::uint32_t{0};

  TurnTrees() = default;
  /// Keeps the paths from those of `steps` whose `first_turns` are not `unused`, and sets each of
  /// these to where its path now begins.
  TurnTrees(const CornerPlane& plane, const std::vector<HubStep>& steps,
            std::vector<std::uint32_t>& first_turns);

  std::size_t size() const { return turns_.size(); }
  Cell place(std::uint32_t turn) const { return cell_at(turns_[turn].vertex); }

  /// Writes the places after `turn`, as far as the hub, at every `stride` beyond `last` but not
  /// beyond `limit`. Returns the last that it wrote.
  Cell* follow(std::uint32_t turn, Cell* last, std::ptrdiff_t stride, const Cell* limit) const {
    const HubStep* const turns = turns_.data();
    for (std::uint32_t next = turns[turn].next; next != turn && last != limit;) {
      turn = next;
      next = turns[turn].next;
      last += stride;
      *last = cell_at(turns[turn].vertex);
    }
    return last;
  }

  std::size_t bytes() const { return bytes_of(turns_); }
  void save(ByteWriter& writer) const { writer.write_records<std::uint32_t>(turns_); }
  /// Leaves a fault in `reader` unless every path stays on the lattice, runs straight between its
  /// turns, and has no more steps than the lattice has sites.
  void load(ByteReader& reader, const Lattice& lattice);

 private:
  /// As in `HubLabels`, but each `vertex` is a `Place`.
  LargeVector<HubStep> turns_;
};

}  // namespace cairnway
