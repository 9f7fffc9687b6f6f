#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/large_vector.hpp"
#include "hierarchy/corners/corner_graph.hpp"
#include "hierarchy/corners/corner_route.hpp"
#include "hierarchy/corners/turn_trees.hpp"

namespace cairnway {

/// Eight entries of a block's label, field by field. A spare entry has no cells.
struct LabelChunk {
  static constexpr std::size_t size = 8;

  std::uint32_t hubs[size];
  std::uint32_t distances[size];
  Place corners[size];
  /// The cells that each entry serves, in the upper four rows and in the lower four.
  std::uint32_t cells[2][size];
};

/// One end of a query, and the entry of its block's label that the best route takes.
struct LabelledCell {
  Cell cell;
  std::span<const LabelChunk> label;
  std::size_t entry = 0;
};

/// The search for the best hub that two labels share.
struct LabelJoin {
  LabelledCell start;
  LabelledCell goal;
  StepLengths lengths;
  /// No hub from this one on is known to blocks so far apart.
  std::uint32_t hub_limit = 0;
  /// One past the last hub.
  std::uint32_t spare_hub = 0;
  std::uint64_t looked_at = 0;
};

/// A hub label for each block of cells, so that a query reads two labels and searches nothing. It
/// is the grid's counterpart of Euclidean hub labelling (Du, Shen and Cheema, 2023).
class BlockLabels {
 public:
  /// One thread's memory for queries on any labels.
  struct Search {
    /// By hub. Between queries every one is `CornerRoute::none`.
    std::vector<std::uint32_t> from_start;
    /// The start's label.
    std::vector<std::uint32_t> hubs;
    std::vector<std::uint32_t> distances;
    /// Where the best route's two halves begin, as entries.
    std::size_t start_entry = 0;
    std::size_t goal_entry = 0;
    std::vector<Cell> turns;
  };

  /// Fails with `out_of_budget` if the result would take more than `most_bytes`.
  static Result<BlockLabels> build(const CornerPlane& plane, StepLengths lengths,
                                   const CornerGraph& corners,
                                   const HubLabels<std::uint32_t>& labels, std::uint64_t most_bytes,
                                   const Job& job);

  /// Starts to bring the two labels into the cache, where they seldom are.
  void fetch_ahead(Cell start, Cell goal) const;
  /// Leaves in `search` what `trace` needs.
  CornerRoute measure(Cell start, Cell goal, Search& search) const;
  /// Lists the turns of the route that was measured last. False if a forged file leads it astray.
  bool trace(Cell start, Cell goal, Search& search, std::vector<Cell>& turns) const;

  std::size_t bytes() const {
    return bytes_of(reach_, first_chunk_, chunks_, first_turn_) + paths_.bytes();
  }
  void save(ByteWriter& writer) const;
  static Result<BlockLabels> load(ByteReader& reader, const Lattice& lattice, StepLengths lengths);

 private:
  friend class BlockPacker;

  BlockLabels(BlockLayout layout, StepLengths lengths) : layout_(layout), lengths_(lengths) {}

  std::span<const LabelChunk> label_of(Cell cell) const;
  void find_widest_label();

  BlockLayout layout_;
  StepLengths lengths_;
  /// Hubs are numbered by how far apart the blocks that know them lie, furthest first. This says,
  /// for each distance in blocks, how many hubs two blocks so far apart might share.
  std::vector<std::uint32_t> reach_;
  LargeVector<std::uint32_t> first_chunk_;
  /// Each label is in order of hubs.
  LargeVector<LabelChunk> chunks_;
  /// For each entry, where the path from its corner to its hub begins.
  LargeVector<std::uint32_t> first_turn_;
  TurnTrees paths_;
  std::size_t widest_label_ = 0;
};

}  // namespace cairnway
