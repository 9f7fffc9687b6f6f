#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/large_vector.hpp"
#include "cairnway/search/heap.hpp"
#include "hierarchy/corners/core_graph.hpp"
#include "hierarchy/corners/corner_graph.hpp"
#include "hierarchy/corners/corner_route.hpp"

namespace cairnway {

/// The lighter index for maps with too many corners to label them all, such as noise. Most corners
/// are contracted and only the core has hub labels. A query climbs to the core from both ends.
class CoreLabels {
 public:
  /// One thread's memory for queries on any labels.
  struct Search {
    static constexpr std::uint32_t none = CornerRoute::none;

    /// How a vertex was reached from one end. Between queries every distance is `none`.
    struct Reached {
      std::uint32_t distance = none;
      /// `none` at a corner that the end sees.
      std::uint32_t parent = none;
    };

    /// The climb from one end.
    struct Climb {
      std::vector<Reached> reached;
      std::vector<std::uint32_t> touched;
      /// The core vertices, each after its distance in one word.
      std::vector<std::uint64_t> entrances;
      /// By hub: a distance and the label entry that gave it, in one word.
      std::vector<std::uint64_t> to_hub;
      /// The best route's last vertex on this side, and its label entry if it goes on to a hub.
      std::uint32_t summit = none;
      std::uint32_t entry = none;
    };

    Climb from_start;
    Climb from_goal;
    Heap<std::uint32_t> queue;
    /// The route's corners in order, some perhaps twice in a row.
    std::vector<Place> corners;
  };

  /// Fails with `out_of_budget`, `overflow` or `cancelled`.
  static Result<CoreLabels> build(const CornerPlane& plane, StepLengths lengths,
                                  const CornerGraph& corners, LabelBudget budget, const Job& job);

  /// Leaves in `search` what `trace` needs.
  CornerRoute measure(Cell start, Cell goal, Search& search) const;
  /// Lists the turns of the route that was measured last. False if a forged file leads it astray.
  bool trace(const Lattice& lattice, Cell start, Cell goal, Search& search,
             std::vector<Cell>& turns) const;

  std::size_t bytes() const;
  void save(ByteWriter& writer) const;
  static Result<CoreLabels> load(ByteReader& reader, const Lattice& lattice, StepLengths lengths);

 private:
  friend class CoreClimb;
  using Arc = WeightedGraph<std::uint32_t>::Arc;
  using Entry = HubLabels<std::uint32_t>::Entry;

  /// A `CornerView` of a block that is known.
  struct View {
    std::uint32_t vertex;
    std::uint32_t cells[2];
  };

  CoreLabels(BlockLayout layout, StepLengths lengths) : layout_(layout), lengths_(lengths) {}

  std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(places_.size()); }
  std::uint32_t arc_between(std::uint32_t tail, std::uint32_t head) const;
  void take_graph(const CornerPlane& plane, const CornerGraph& corners, const CoreGraph& core);
  void take_labels(const HubLabels<std::uint32_t>& labels);
  bool distances_fit() const;
  bool arcs_rise() const;
  void append_arc(std::uint32_t arc, bool backwards, std::vector<Place>& corners) const;
  void append_half(const Search::Climb& climb, std::vector<Place>& corners) const;

  BlockLayout layout_;
  StepLengths lengths_;
  LargeVector<std::uint32_t> first_view_;
  LargeVector<View> views_;

  /// As in `CoreGraph`, with places for the original vertices.
  std::uint32_t first_core_vertex_ = 0;
  LargeVector<Place> places_;
  LargeVector<std::uint32_t> first_arc_;
  LargeVector<Arc> arcs_;
  LargeVector<std::uint32_t> first_passed_;
  LargeVector<Place> passed_;

  /// As in `HubLabels` of the core, but a step's `vertex` is the arc that leads to the next step.
  LargeVector<std::uint32_t> first_entry_;
  LargeVector<Entry> entries_;
  LargeVector<std::uint32_t> first_step_;
  LargeVector<HubStep> steps_;
};

}  // namespace cairnway
