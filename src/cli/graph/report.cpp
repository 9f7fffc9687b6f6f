#include "cli/graph/report.hpp"

#include "cairnway/io/matrix_file.hpp"
#include "cairnway/io/text.hpp"
#include "cli/format.hpp"
#include "protocol/graph/questions.hpp"

namespace cairnway::cli {

GraphReport::GraphReport(Invocation& invocation)
    : invocation_(invocation), map_(invocation.file().graph()) {}

Result<> GraphReport::begin() {
  if (invocation_.wants_picture()) {
    Result<std::vector<Point>> places = place_nodes(graph());
    CAIRNWAY_TRY(places);
    places_ = std::move(*places);
  }
  watch_ = Stopwatch();
  return {};
}

Result<> GraphReport::print_status(const GraphAnswer& answer) {
  elapsed_us_ = watch_.microseconds();
  invocation_.console().clear_progress();
  CAIRNWAY_TRY(graphs::check_answer(answer));
  invocation_.print_fact("status", name_of(answer.status));
  if (!answer.cycle.empty()) {
    invocation_.print_fact("cycle", route_text(answer.cycle));
    invocation_.print_fact("cycle cost", cost_text(answer.cycle_cost));
  }
  return {};
}

void GraphReport::print_method(const GraphAnswer& answer) {
  invocation_.print_fact("method", name_of(answer.method));
  invocation_.print_fact("time", time_text(elapsed_us_));
  print_source();
}

void GraphReport::print_source() {
  if (const std::string& source = graph().header().weight_source; !source.empty()) {
    invocation_.print_fact("weight", source);
  }
  invocation_.print_notes();
}

void GraphReport::print_summary(const GraphCostSummary& summary, std::uint64_t total,
                                std::string_view noun) {
  invocation_.print_fact("reached",
                         count_text(summary.reached()) + " of " + count_text(total, noun));
  invocation_.print_fact("sum", cost_text(summary.sum()));
  invocation_.print_fact("max", summary.reached() > 0 ? cost_text(summary.max()) : "-");
}

std::string GraphReport::route_text(std::span<const NodeId> nodes) const {
  constexpr std::size_t most_listed = 60;
  constexpr std::size_t at_each_end = 10;
  std::string text;
  for (std::size_t step = 0; step < nodes.size(); ++step) {
    if (nodes.size() > most_listed && step == at_each_end) {
      text += " -> (" + count_text(nodes.size() - 2 * at_each_end) + " more)";
      step = nodes.size() - at_each_end;
    }
    text += (step > 0 ? " -> " : "") + display_name(graph(), nodes[step]);
  }
  return text;
}

std::string GraphReport::ends_text(std::span<const NodeId> nodes) const {
  return nodes.size() == 1 ? display_name(graph(), nodes.front())
                           : count_text(nodes.size(), "node");
}

std::string GraphReport::routes_csv(std::span<const GraphRoute> routes, bool ranked) const {
  const std::vector<std::string>& labels = graph().header().labels;
  std::string csv = std::string(ranked ? "rank," : "") + "step,node," +
                    (labels.empty() ? "" : "label,") + "edge,weight\n";
  for (std::size_t rank = 0; rank < routes.size(); ++rank) {
    const GraphRoute& route = routes[rank];
    for (std::size_t step = 0; step < route.nodes.size(); ++step) {
      csv += ranked ? std::to_string(rank + 1) + ',' : "";
      csv += std::to_string(step) + ',' + csv_node(graph(), route.nodes[step]) + ',';
      csv += labels.empty() ? "" : csv_field(labels[route.nodes[step]]) + ',';
      csv += step > 0 ? std::to_string(route.edges[step - 1]) + ',' : ",";
      append_csv_cost(step > 0 ? route.weights[step - 1] : GraphCost(), csv);
      csv += '\n';
    }
  }
  return csv;
}

Canvas GraphReport::draw(GraphOverlay overlay, const GraphAnswer& answer,
                         double longest_side) const {
  if (!answer.cycle.empty()) {
    overlay.routes.assign(1, {.nodes = answer.cycle});
  }
  overlay.shape_of = [this](EdgeId edge) { return invocation_.file().shapes.of(edge); };
  return draw_graph(graph(), places_, overlay, longest_side);
}

Result<> GraphReport::save_picture(Figure figure, GraphOverlay overlay, const GraphAnswer& answer) {
  if (!overlay.starts.empty()) {
    figure.legend.push_back({"start", colours::start, LegendEntry::Mark::start});
  }
  if (!answer.cycle.empty()) {
    figure.legend.push_back({"negative cycle", colours::route, LegendEntry::Mark::line});
  }
  figure.panels.push_back({draw(std::move(overlay), answer)});
  return invocation_.save(compose(std::move(figure)));
}

std::string cost_text(GraphCost cost) {
  return cost.is_whole() || cost.value() == unbounded<double> ? cost.text()
                                                              : cost_text(cost.value());
}

}  // namespace cairnway::cli
