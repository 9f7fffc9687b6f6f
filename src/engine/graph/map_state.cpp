#include "engine/graph/map_state.hpp"

#include <algorithm>
#include <numeric>

#include "engine/graph/checks.hpp"

namespace cairnway {
namespace {

constexpr std::size_t arcs_per_followed_edit = 64;

}  // namespace

GraphSearch::GraphSearch() : state_(std::make_unique<State>()) {}
GraphSearch::GraphSearch(GraphSearch&&) noexcept = default;
GraphSearch& GraphSearch::operator=(GraphSearch&&) noexcept = default;
GraphSearch::~GraphSearch() = default;

GraphMap::State::State(Graph given) : graph(std::move(given)) {
  make_network();
}

void GraphMap::State::make_network() {
  const bool symmetric = !graph.directed() && graph.header().zone_count == 0;
  network_.emplace(graph.adjacency(), symmetric, graph.weight_bound());
}

const graphs::Parts& GraphMap::State::parts() const {
  return parts_.get([this] { return graphs::Parts(graph); });
}

const graphs::Ruler& GraphMap::State::ruler() const {
  return ruler_.get([this] {
    return graphs::Ruler(network(), graph.header().coordinates, graph.header().geographic);
  });
}

const graphs::Reweighting* GraphMap::State::reweighting(bool around_cycles, const Job& job) const {
  using graphs::Reweighting;
  const auto* made =
      without_cycles_.get(job, [&] { return Reweighting::without_cycles(network(), job); });
  if (made != nullptr && *made == nullptr && around_cycles) {
    made = around_cycles_.get(job, [&] { return Reweighting::around_cycles(network(), job); });
  }
  return made != nullptr ? made->get() : nullptr;
}

Result<const GraphIndex*> GraphMap::State::need_index(const Job& job) {
  if (const GraphIndex* const built = index()) {
    return built;
  }
  CAIRNWAY_TRY(graphs::check_no_negative(graph, "method 'indexed'"));
  const auto lock = graphs::lock_unless_cancelled(index_mutex_, job);
  if (!lock) {
    return graphs::cancelled_error();
  }
  if (index_ == nullptr) {
    auto built = GraphIndex::build(graph, job);
    CAIRNWAY_TRY(built);
    set_index(std::move(*built));
  }
  return index();
}

void GraphMap::State::set_index(std::unique_ptr<GraphIndex> index) {
  index_ = std::move(index);
  index_view_.store(index_.get(), std::memory_order_release);
}

Result<std::uint64_t> GraphMap::State::edit(std::span<const Edge> edits) {
  // Following each of many edits would take longer than deriving everything again.
  const bool is_few = edits.size() <= 1 + graph.adjacency().arc_count() / arcs_per_followed_edit;
  const bool same_arcs =
      is_few && std::ranges::all_of(edits, [this](const Edge& edit) {
        return std::max(edit.from, edit.to) < graph.node_count() && edit.weight.is_finite() &&
               graph.adjacency().cheapest_arc(graph.departure(edit.from), edit.to) != no_arc;
      });
  const std::size_t edge_count = graph.edge_count();
  Result<std::uint64_t> revision = graph.edit(edits);
  CAIRNWAY_TRY(revision);

  std::vector<GraphTrip> changed;
  for (const Edge& edit : is_few ? edits : std::span<const Edge>()) {
    changed.push_back({graph.departure(edit.from), edit.to});
    if (!graph.directed()) {
      changed.push_back({graph.departure(edit.to), edit.from});
    }
  }
  if (same_arcs && graph.edge_count() == edge_count) {
    for (const auto [from, to] : changed) {
      network_->follow_weights(from, to, graph.weight_bound());
    }
  } else {
    make_network();
    parts_.reset();
  }
  if (!edits.empty()) {
    follow_new_weights(changed, {});
  }
  return revision;
}

Result<std::uint64_t> GraphMap::State::set_weights(const WeightArray& weights, const Job& job) {
  Result<std::uint64_t> revision = graph.set_weights(weights);
  CAIRNWAY_TRY(revision);
  make_network();
  follow_new_weights({}, job);
  return revision;
}

void GraphMap::State::follow_new_weights(std::span<const GraphTrip> changed, const Job& job) {
  ruler_.reset();
  without_cycles_.reset();
  around_cycles_.reset();
  surprisals_.reset();
  if (index_ != nullptr && (graph.has_negative_weight() || !index_->update(graph, changed, job))) {
    set_index(nullptr);
  }
}

std::size_t GraphMap::State::bytes() const {
  std::size_t total = graph.bytes() + network().bytes();
  total += parts_.peek() != nullptr ? parts_.peek()->bytes() : 0;
  for (const auto* made : {without_cycles_.peek(), around_cycles_.peek()}) {
    total += made != nullptr && *made != nullptr ? (*made)->bytes() : 0;
  }
  if (const auto* made = surprisals_.peek(); made != nullptr && *made) {
    total += (**made)->adjacency.bytes() + (**made)->network->bytes();
  }
  return total;
}

GraphMap::GraphMap(Graph graph) : state_(std::make_unique<State>(std::move(graph))) {}
GraphMap::GraphMap(GraphMap&&) noexcept = default;
GraphMap& GraphMap::operator=(GraphMap&&) noexcept = default;
GraphMap::~GraphMap() = default;

const Graph& GraphMap::graph() const {
  return state_->graph;
}

std::vector<NodeId> GraphMap::all_nodes() const {
  std::vector<NodeId> nodes(graph().node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

std::size_t GraphMap::part_count() const {
  return state_->parts().count();
}

Result<std::uint64_t> GraphMap::edit(std::span<const Edge> edits) {
  return state_->edit(edits);
}

Result<std::uint64_t> GraphMap::set_weights(const WeightArray& weights, const Job& job) {
  return state_->set_weights(weights, job);
}

Result<std::size_t> GraphMap::prepare(const Job& job) const {
  const Result<const GraphIndex*> index = state_->need_index(job);
  CAIRNWAY_TRY(index);
  // Without a hierarchy, `indexed` searches from both ends, which needs the arcs turned round.
  return (*index)->has_hierarchy() ? (*index)->bytes() : state_->network().backward().bytes();
}

std::size_t GraphMap::bytes() const {
  return state_->bytes();
}

}  // namespace cairnway
