#include "graph/skeleton.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cairnway/core/no_route.hpp"

namespace cairnway::graphs {
namespace {

/// Weights are added without their sign bit, so the sum of two never wraps.
constexpr std::uint32_t no_way = no_route<std::int32_t>;

/// The cheapest arcs to and from a neighbour.
struct Tie {
  NodeId neighbour;
  std::uint32_t out;
  std::uint32_t in;
};

}  // namespace

/// Peels in rounds. No two nodes of a round are neighbours, so one pass replaces them all.
class Skeleton::Peeler {
 public:
  Peeler(const Adjacency& adjacency, Skeleton& made)
      : made_(made),
        rows_(adjacency.node_count()),
        slots_(adjacency.node_count()),
        left_(adjacency.node_count()) {
    made_.places_.assign(left_.size(), no_node);
    made_.ways_in_.reserve(left_.size());
    made_.weights_out_.reserve(left_.size());
    std::iota(left_.begin(), left_.end(), 0);
    tie_arcs(adjacency);
  }

  std::size_t nodes_left() const { return left_.size(); }

  void peel_round() {
    std::vector<std::uint8_t> held(rows_.size(), 0);
    for (const std::size_t most_ties : {std::size_t{2}, width}) {
      for (const NodeId node : left_) {
        if (held[node] == 0 && ties_of(node).size() <= most_ties) {
          peel(node, held);
        }
      }
    }
    std::erase_if(left_, [this](NodeId node) { return made_.places_[node] != no_node; });
    // A peeled node takes its own ties and those to it away, and joins each two neighbours.
    retie(ties_.size() * (width - 1) / 2, [this](RowWriter& writer) { tie_past_peeled(writer); });
  }

  void finish() {
    const NodeId first_place = made_.core_place();
    for (NodeId index = 0; index < left_.size(); ++index) {
      made_.places_[left_[index]] = first_place + index;
    }
    for (Ways& ways : made_.ways_in_) {
      for (NodeId& neighbour : ways.neighbours) {
        neighbour = made_.places_[neighbour];
      }
    }
    made_.ways_in_.shrink_to_fit();
    made_.weights_out_.shrink_to_fit();
    make_core();
  }

 private:
  struct Row {
    ArcId begin;
    ArcId end;
  };

  void make_core() {
    const NodeId first_place = made_.core_place();
    Adjacency& core = made_.core_;
    LargeVector<std::int32_t> weights;
    core.heads.reserve(ties_.size() + Adjacency::padding);
    weights.reserve(core.heads.capacity());
    for (const NodeId node : left_) {
      for (const Tie& tie : ties_of(node)) {
        if (tie.out < no_way) {
          core.heads.push_back(made_.places_[tie.neighbour] - first_place);
          weights.push_back(static_cast<std::int32_t>(tie.out));
        }
      }
      core.first.push_back(static_cast<ArcId>(weights.size()));
    }
    core.heads.insert(core.heads.end(), Adjacency::padding, 0);
    weights.insert(weights.end(), Adjacency::padding, 0);
    made_.core_weight_bound_ = std::ranges::max(weights);
    core.weights = std::move(weights);
  }

  std::span<const Tie> ties_of(NodeId node) const {
    return {ties_.data() + rows_[node].begin, ties_.data() + rows_[node].end};
  }

  /// Writes one node's new ties, and merges those to the same neighbour.
  struct RowWriter {
    Tie* ties;
    /// Where each neighbour's tie was last written, if that is within the row.
    ArcId* slots;
    NodeId node;
    Row row;

    void add(Tie tie) {
      if (const ArcId slot = slots[tie.neighbour]; slot >= row.begin) {
        ties[slot].out = std::min(ties[slot].out, tie.out);
        ties[slot].in = std::min(ties[slot].in, tie.in);
      } else if (tie.neighbour != node) {
        slots[tie.neighbour] = row.end;
        ties[row.end++] = {tie.neighbour, std::min(tie.out, no_way), std::min(tie.in, no_way)};
      }
    }
  };

  /// Gives each node that is left the ties that `list_ties` adds for it, at most `room` in all.
  template <class ListTies>
  void retie(std::size_t room, const ListTies& list_ties) {
    new_ties_.clear();
    new_ties_.resize(1 + room);
    // No row begins at 0, so no neighbour seems to be in one yet.
    std::ranges::fill(slots_, 0);
    RowWriter writer{new_ties_.data(), slots_.data(), no_node, {1, 1}};
    for (const NodeId node : left_) {
      writer.node = node;
      writer.row.begin = writer.row.end;
      list_ties(writer);
      rows_[node] = writer.row;
    }
    new_ties_.resize(writer.row.end);
    ties_.swap(new_ties_);
  }

  void tie_arcs(const Adjacency& forward) {
    const Adjacency backward = forward.reversed();
    const auto* const outs = std::get_if<LargeVector<std::int32_t>>(&forward.weights)->data();
    const auto* const ins = std::get_if<LargeVector<std::int32_t>>(&backward.weights)->data();
    retie(2 * std::size_t{forward.arc_count()}, [&](RowWriter& writer) {
      const NodeId node = writer.node;
      for (ArcId arc = forward.first[node]; arc < forward.first[node + 1]; ++arc) {
        writer.add({forward.heads[arc], static_cast<std::uint32_t>(outs[arc]), no_way});
      }
      for (ArcId arc = backward.first[node]; arc < backward.first[node + 1]; ++arc) {
        writer.add({backward.heads[arc], no_way, static_cast<std::uint32_t>(ins[arc])});
      }
    });
  }

  void peel(NodeId node, std::vector<std::uint8_t>& held) {
    made_.places_[node] = made_.core_place();
    Ways& ways = made_.ways_in_.emplace_back();
    auto& weights_out = made_.weights_out_.emplace_back();
    const std::span<const Tie> ties = ties_of(node);
    held[node] = 1;
    for (std::size_t index = 0; index < width; ++index) {
      const Tie tie = index < ties.size() ? ties[index] : Tie{node, no_way, no_way};
      ways.neighbours[index] = tie.neighbour;
      ways.weights[index] = tie.in;
      weights_out[index] = tie.out;
      held[tie.neighbour] = 1;
    }
  }

  void tie_past_peeled(RowWriter& writer) const {
    for (const Tie& tie : ties_of(writer.node)) {
      if (made_.places_[tie.neighbour] == no_node) {
        writer.add(tie);
        continue;
      }
      for (const Tie& onward : ties_of(tie.neighbour)) {
        writer.add({onward.neighbour, tie.out + onward.out, onward.in + tie.in});
      }
    }
  }

  Skeleton& made_;
  LargeVector<Row> rows_;
  LargeVector<Tie> ties_;
  LargeVector<Tie> new_ties_;
  LargeVector<ArcId> slots_;
  std::vector<NodeId> left_;
};

std::unique_ptr<Skeleton> Skeleton::of(const Adjacency& adjacency, const Job& job) {
  auto made = std::make_unique<Skeleton>();
  Peeler peeler(adjacency, *made);
  std::size_t before = 0;
  do {
    before = peeler.nodes_left();
    peeler.peel_round();
  } while (peeler.nodes_left() < before - before / 8 && !job.cancelled());
  peeler.finish();
  const bool pays = made->core_.arc_count() <= adjacency.arc_count() / 4 * 3;
  return pays && !job.cancelled() ? std::move(made) : nullptr;
}

void Skeleton::climb(std::span<const NodeId> starts, std::int32_t* costs, Heap<NodeId>& waiting,
                     LargeVector<NodeId>& entrances) const {
  const auto offer = [&](NodeId place, std::uint32_t cost) {
    if (cost < static_cast<std::uint32_t>(costs[place]) &&
        std::exchange(costs[place], static_cast<std::int32_t>(cost)) == no_route<std::int32_t>) {
      waiting.push(place);
    }
  };
  waiting.clear();
  entrances.clear();
  for (const NodeId start : starts) {
    offer(places_[start], 0);
  }
  while (!waiting.empty()) {
    const NodeId place = waiting.pop();
    if (place >= core_place()) {
      entrances.push_back(place - core_place());
      continue;
    }
    for (std::size_t index = 0; index < width; ++index) {
      offer(ways_in_[place].neighbours[index], costs[place] + weights_out_[place][index]);
    }
  }
}

void Skeleton::descend(std::int32_t* costs, std::int32_t* by_node) const {
  for (NodeId place = core_place(); place-- > 0;) {
    const Ways& ways = ways_in_[place];
    auto cost = static_cast<std::uint32_t>(costs[place]);
    for (std::size_t index = 0; index < width; ++index) {
      cost = std::min(cost, costs[ways.neighbours[index]] + ways.weights[index]);
    }
    costs[place] = static_cast<std::int32_t>(cost);
  }
  std::ranges::transform(places_, by_node, [costs](NodeId place) { return costs[place]; });
}

std::size_t Skeleton::bytes() const {
  return bytes_of(places_, ways_in_, weights_out_) + core_.bytes();
}

}  // namespace cairnway::graphs
