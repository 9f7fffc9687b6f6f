#include "protocol/graph/answers.hpp"

#include "protocol/graph/nodes.hpp"

namespace cairnway {
namespace graphs {

void write_common(const Graph& graph, const GraphAnswer& answer, JsonWriter& out) {
  out.field("method", name_of(answer.method));
  if (!graph.header().weight_source.empty()) {
    out.field("weight", graph.header().weight_source);
  }
  if (!answer.cycle.empty()) {
    write_nodes(graph, answer.cycle, out.key("cycle"));
    write_cost(answer.cycle_cost, out.key("cycle_cost"));
  }
}

void write_summary(const GraphCostSummary& summary, JsonWriter& out) {
  out.field("reached", summary.reached());
  write_cost(summary.sum(), out.key("sum"));
  write_cost(summary.max(), out.key("max"));
}

}  // namespace graphs

void add_graph_requests(Registry& registry) {
  graphs::add_map_requests(registry);
  graphs::add_route_requests(registry);
  graphs::add_cost_requests(registry);
}

}  // namespace cairnway
