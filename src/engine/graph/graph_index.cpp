#include "engine/graph/graph_index.hpp"

#include <algorithm>
#include <utility>

namespace cairnway {
namespace {

/// The largest whole weight would read as a closed arc. One less still tells the hierarchy that its
/// sums may overflow, and a path is priced from the graph's own weights.
template <class Weight, class Stored>
Weight as_open_weight(Stored weight) {
  if constexpr (std::is_same_v<Stored, std::int64_t>) {
    weight = std::min(weight, no_route<Stored> - 1);
  }
  return static_cast<Weight>(weight);
}

template <class Weight>
void copy_weights(const Graph& graph, LargeVector<Weight>& weights) {
  weights.resize(graph.adjacency().arc_count());
  const auto copy = [&](const auto& stored) {
    std::transform(stored.data(), stored.data() + weights.size(), weights.data(),
                   [](auto weight) { return as_open_weight<Weight>(weight); });
  };
  std::visit(copy, graph.adjacency().weights);
  for (const ClosedArc& closed : graph.rows().closed) {
    weights[closed.arc] = no_route<Weight>;
  }
}

/// Copies the weights of the arcs between the `changed` pairs, and lists those arcs.
template <class Weight>
std::vector<ArcId> copy_changed_weights(const Graph& graph, std::span<const NodeId> open_heads,
                                        std::span<const GraphTrip> changed,
                                        LargeVector<Weight>& weights) {
  const Adjacency& adjacency = graph.adjacency();
  std::vector<ArcId> arcs;
  for (const auto [from, to] : changed) {
    for (ArcId arc = adjacency.first[from]; arc < adjacency.first[from + 1]; ++arc) {
      if (open_heads[arc] == to) {
        const auto read = [arc](const auto& stored) { return as_open_weight<Weight>(stored[arc]); };
        const bool closed = adjacency.heads[arc] != to;
        weights[arc] = closed ? no_route<Weight> : std::visit(read, adjacency.weights);
        arcs.push_back(arc);
      }
    }
  }
  return arcs;
}

}  // namespace

ArcList GraphIndex::arcs(const Graph& graph) const {
  return {graph.adjacency().node_count(), tails_, heads_};
}

void GraphIndex::copy_arcs(const Graph& graph) {
  const Adjacency& adjacency = graph.adjacency();
  heads_.assign(adjacency.heads.data(), adjacency.heads.data() + adjacency.arc_count());
  for (const ClosedArc& closed : graph.rows().closed) {
    heads_[closed.arc] = closed.head;
  }
  tails_.resize(heads_.size());
  for (NodeId row = 0; row < adjacency.node_count(); ++row) {
    std::fill(tails_.data() + adjacency.first[row], tails_.data() + adjacency.first[row + 1], row);
  }
}

template <class Weight>
Result<> GraphIndex::contract(const Graph& graph, std::span<const std::uint32_t> order,
                              const Job& job) {
  using Hierarchy = ContractionHierarchy<Weight>;
  copy_arcs(graph);
  LargeVector<Weight> weights;
  copy_weights(graph, weights);
  const HierarchyBudget budget = HierarchyBudget::for_graph(arcs(graph));
  auto built = order.empty() ? Hierarchy::build(arcs(graph), weights, budget, job)
                             : Hierarchy::build_in_order(arcs(graph), weights, order, budget, job);
  CAIRNWAY_TRY(built);
  hierarchy_ = Weighted<Weight>{std::move(*built), std::move(weights)};
  arc_count_ = graph.adjacency().arc_count();
  return {};
}

Result<std::unique_ptr<GraphIndex>> GraphIndex::build(const Graph& graph, const Job& job) {
  auto index = std::make_unique<GraphIndex>();
  const Result<> built = graph.adjacency().has_whole_weights()
                             ? index->contract<std::int64_t>(graph, {}, job)
                             : index->contract<double>(graph, {}, job);
  if (!built && built.error().status == Status::out_of_budget) {
    return std::make_unique<GraphIndex>();
  }
  CAIRNWAY_TRY(built);
  return index;
}

template <class Weight>
Result<> GraphIndex::follow(const Graph& graph, std::span<const GraphTrip> changed,
                            const Job& job) {
  auto* const same_type = std::get_if<Weighted<Weight>>(&hierarchy_);
  if (same_type == nullptr || arc_count_ != graph.adjacency().arc_count()) {
    const auto order = with_hierarchy([](const auto& hierarchy) { return hierarchy.order(); });
    return contract<Weight>(graph, order, job);
  }
  auto& [hierarchy, weights] = *same_type;
  if (tails_.size() != arc_count_) {
    copy_arcs(graph);
    copy_weights(graph, weights);
  }
  if (changed.empty()) {
    copy_weights(graph, weights);
    return hierarchy.set_weights(arcs(graph), weights, {}, job);
  }
  const std::vector<ArcId> changed_arcs = copy_changed_weights(graph, heads_, changed, weights);
  return changed_arcs.empty() ? Result<>()
                              : hierarchy.set_weights(arcs(graph), weights, changed_arcs, job);
}

bool GraphIndex::update(const Graph& graph, std::span<const GraphTrip> changed, const Job& job) {
  if (!has_hierarchy()) {
    return true;
  }
  return static_cast<bool>(graph.adjacency().has_whole_weights()
                               ? follow<std::int64_t>(graph, changed, job)
                               : follow<double>(graph, changed, job));
}

bool GraphIndex::is_conclusive() const {
  return has_hierarchy() &&
         !with_hierarchy([](const auto& hierarchy) { return hierarchy.may_overflow(); });
}

std::size_t GraphIndex::bytes() const {
  if (!has_hierarchy()) {
    return 0;
  }
  return with_hierarchy([](const auto& hierarchy) { return hierarchy.bytes(); }) +
         bytes_of(tails_, heads_) + tails_.size() * sizeof(std::int64_t);
}

void GraphIndex::save(ByteWriter& writer) const {
  writer.write_flag(has_hierarchy());
  if (has_hierarchy()) {
    with_hierarchy([&](const auto& hierarchy) { hierarchy.save(writer); });
  }
}

template <class Weight>
Result<> GraphIndex::read_hierarchy(ByteReader& reader, const Graph& graph) {
  auto loaded = ContractionHierarchy<Weight>::load(reader, graph.adjacency().node_count(),
                                                   graph.adjacency().arc_count());
  CAIRNWAY_TRY(loaded);
  hierarchy_ = Weighted<Weight>{std::move(*loaded)};
  arc_count_ = graph.adjacency().arc_count();
  return {};
}

Result<std::unique_ptr<GraphIndex>> GraphIndex::load(ByteReader& reader, const Graph& graph) {
  auto index = std::make_unique<GraphIndex>();
  reader.require(!graph.has_negative_weight(), "index of a graph with negative weights");
  if (reader.read_flag()) {
    CAIRNWAY_TRY(graph.adjacency().has_whole_weights()
                     ? index->read_hierarchy<std::int64_t>(reader, graph)
                     : index->read_hierarchy<double>(reader, graph));
  }
  CAIRNWAY_TRY(reader.status());
  return index;
}

}  // namespace cairnway
