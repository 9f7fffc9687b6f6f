#include <cmath>
#include <numbers>

#include "engine/graph/checks.hpp"
#include "engine/graph/map_state.hpp"
#include "engine/graph/routes.hpp"
#include "graph/model/logarithm.hpp"

namespace cairnway {
namespace {

using namespace graphs;
using Surprisals = GraphMap::State::Surprisals;

/// More than minus the logarithm of the least double above zero.
constexpr double highest_surprisal = 745;

Result<std::unique_ptr<Surprisals>> make_surprisals(const Graph& graph) {
  const Adjacency& arcs = graph.adjacency();
  LargeVector<double> surprisals(arcs.heads.size(), 0);
  for (NodeId row = 0; row < arcs.node_count(); ++row) {
    for (ArcId arc = arcs.first[row]; arc < arcs.first[row + 1]; ++arc) {
      const double probability = arcs.weight(arc).value();
      if (probability < 0 || probability > 1) {
        return Error{"the weight " + arcs.weight(arc).text() + " " + arc_text(graph, row, arc) +
                     " is not a probability from 0 to 1"};
      }
      surprisals[arc] = probability > 0 ? std::abs(natural_log(probability)) : no_route<double>;
    }
  }
  auto made = std::make_unique<Surprisals>();
  made->adjacency = {arcs.first, arcs.heads, std::move(surprisals)};
  made->network.emplace(made->adjacency, !graph.directed() && graph.header().zone_count == 0,
                        highest_surprisal);
  return made;
}

/// Multiplies with the exponent kept apart, so that only the final product can underflow.
void multiply(ProbablePath& path) {
  double mantissa = 1;
  std::int64_t exponent = 0;
  double logarithm = 0;
  for (const GraphCost weight : path.weights) {
    int of_weight = 0;
    int of_product = 0;
    mantissa = std::frexp(mantissa * std::frexp(weight.value(), &of_weight), &of_product);
    exponent += of_weight + of_product;
    logarithm += natural_log(weight.value());
  }
  path.probability =
      std::ldexp(mantissa, static_cast<int>(std::max<std::int64_t>(exponent, -2000)));
  path.log10_probability = logarithm / std::numbers::ln10;
  path.cost = path.probability;
}

Result<Status> find_probable(GraphMap::State& map, NodeId start, NodeId goal, const Job& job,
                             ProbablePath& path) {
  CAIRNWAY_TRY(check_nodes(map.graph, std::array{start, goal}));
  const auto& surprisals = map.surprisals();
  CAIRNWAY_TRY(surprisals);
  const auto search = map.searches.borrow();
  GraphSearch::State& scratch = search->state();
  const NodeId row = start == goal ? start : map.graph.departure(start);
  std::uint64_t expanded = 0;
  const Status status = find_path_meeting(
      *(*surprisals)->network, {.starts = {&row, 1}, .goals = {&goal, 1}, .cancel = job.cancel},
      scratch.workspace, {path.nodes, expanded});
  if (status == Status::ok) {
    find_cheapest_arcs((*surprisals)->adjacency, path.nodes, scratch.arcs);
    CAIRNWAY_TRY(route_from_arcs(map.graph, scratch.arcs, path));
    multiply(path);
  }
  return status == Status::cancelled ? Result<Status>(cancelled_error()) : status;
}

}  // namespace

const Result<std::unique_ptr<Surprisals>>& GraphMap::State::surprisals() const {
  return surprisals_.get([this] { return make_surprisals(graph); });
}

ProbablePath GraphMap::most_probable(NodeId start, NodeId goal, const Job& job) const {
  ProbablePath path;
  path.method = Method::dijkstra;
  path.log10_probability = unbounded<double>;
  const Result<Status> status = find_probable(*state_, start, goal, job, path);
  path.status = status ? *status : fail(path, status.error());
  return path;
}

}  // namespace cairnway
