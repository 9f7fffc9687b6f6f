#include <algorithm>
#include <cmath>

#include "cairnway/engine/negative_cycle.hpp"
#include "cairnway/io/geo_output.hpp"
#include "cairnway/io/matrix_file.hpp"
#include "cairnway/io/places.hpp"
#include "cli/format.hpp"
#include "cli/graph/report.hpp"
#include "cli/graph/views.hpp"
#include "protocol/graph/questions.hpp"

namespace cairnway::cli {
namespace {

using graphs::CostQuestion;
using Rows = std::vector<std::vector<std::string>>;

/// Colours each node by its share of `most`, and on a small graph writes its value beside it.
Result<> draw_values(GraphReport& report, const GraphAnswer& answer, Figure figure,
                     GraphOverlay overlay, FunctionRef<GraphCost(NodeId)> value_of) {
  const NodeId count = report.graph().node_count();
  GraphCost least;
  GraphCost most = unbounded<double>;
  for (NodeId node = 0; node < count; ++node) {
    least = value_of(node).is_finite() ? std::min(least, value_of(node)) : least;
    most = value_of(node).is_finite() ? std::max(most, value_of(node)) : most;
  }
  const double range = least < most ? most.value() - least.value() : 1;
  for (NodeId node = 0; node < count; ++node) {
    const GraphCost value = value_of(node);
    overlay.heat.push_back(value.is_finite() ? (value.value() - least.value()) / range : NAN);
    if (count <= most_printed_rows) {
      overlay.values.push_back(cost_text(value));
    }
  }
  figure.scale->low = cost_text(least);
  figure.scale->high = cost_text(most);
  return report.save_picture(std::move(figure), std::move(overlay), answer);
}

Result<> draw_distances(GraphReport& report, const CostQuestion& question,
                        const GraphDistances& found, std::vector<GraphRoute> routes = {}) {
  const std::string from = report.ends_text(question.starts);
  return draw_values(report, found, {.title = "Distances from " + from, .scale = HeatScale{"cost"}},
                     {.routes = std::move(routes), .starts = question.starts},
                     [&found](NodeId node) { return found.distances[node]; });
}

std::string distances_csv(const Graph& graph, const GraphDistances& found) {
  const bool has_predecessors = !found.predecessors.empty();
  std::string csv = has_predecessors ? "node,distance,predecessor\n" : "node,distance\n";
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    csv += csv_node(graph, node) + ',';
    append_csv_cost(found.distances[node], csv);
    if (has_predecessors) {
      csv += ',';
      csv += found.predecessors[node] != no_node ? csv_node(graph, found.predecessors[node]) : "";
    }
    csv += '\n';
  }
  return csv;
}

void print_distances(Invocation& invocation, const Graph& graph, const GraphDistances& found) {
  Rows rows{{"node", "distance"}};
  if (!found.predecessors.empty()) {
    rows.front().emplace_back("predecessor");
  }
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.node_count() > most_printed_rows && found.distances[node].is_unreachable()) {
      continue;
    }
    if (rows.size() > most_printed_rows) {
      invocation.print_fact("distances", where_the_rest_is);
      return;
    }
    rows.push_back({display_name(graph, node), cost_text(found.distances[node])});
    if (!found.predecessors.empty()) {
      const NodeId before = found.predecessors[node];
      rows.back().push_back(before == no_node ? "-" : display_name(graph, before));
    }
  }
  invocation.print("\n" + table_text(rows));
}

Result<> save_surface(Invocation& invocation, const GraphDistances& found) {
  const auto size = raster_size(invocation.file());
  if (!size) {
    return Error{"--out FILE.asc needs a grid, or a graph that was read from a raster"};
  }
  CAIRNWAY_TRY(write_esri_ascii(invocation.out(), invocation.file(), *size, [&](Cell cell) {
    return found.distances[static_cast<std::size_t>(cell.y) * size->x + cell.x].value();
  }));
  invocation.print_fact("wrote", invocation.out().string());
  return {};
}

Result<Status> show_distances(Invocation& invocation) {
  const auto question =
      graphs::read_distances_question(invocation.open_map(), invocation.request());
  CAIRNWAY_TRY(question);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const GraphDistances found =
      report.map().distances(question->starts, question->options, invocation.job());
  CAIRNWAY_TRY(report.print_status(found));
  report.print_summary(found.distances.summary(), found.distances.size(), "node");
  report.print_method(found);
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(draw_distances(report, *question, found));
  } else if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(invocation.save(distances_csv(report.graph(), found)));
  } else if (invocation.out_extension() == ".asc") {
    CAIRNWAY_TRY(save_surface(invocation, found));
  } else if (!question->summary) {
    print_distances(invocation, report.graph(), found);
  }
  return found.status;
}

Result<Status> show_network_delay(Invocation& invocation) {
  auto question = graphs::read_distances_question(invocation.open_map(), invocation.request());
  CAIRNWAY_TRY(question);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const NetworkDelay delay =
      report.map().network_delay(question->starts, question->options.method, invocation.job());
  CAIRNWAY_TRY(report.print_status(delay));
  if (delay) {
    invocation.print_fact("cost", cost_text(delay.cost));
  }
  if (delay.node != no_node) {
    invocation.print_fact(delay ? "last" : "never hears", display_name(report.graph(), delay.node));
  }
  report.print_method(delay);
  if (invocation.wants_picture()) {
    question->options.predecessors = true;
    const GraphDistances found =
        report.map().distances(question->starts, question->options, invocation.job());
    CAIRNWAY_TRY(draw_distances(report, *question, found, {report.map().route(found, delay.node)}));
  }
  return delay.status;
}

Result<Status> show_negative_cycle(Invocation& invocation) {
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const GraphAnswer found = find_negative_cycle(report.map(), invocation.job());
  CAIRNWAY_TRY(report.print_status(found));
  if (found.cycle.empty()) {
    invocation.print_fact("cycle", "none");
  }
  report.print_source();
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(report.save_picture({.title = invocation.open_map().name}, {}, found));
  }
  return found.status;
}

Result<Status> show_fewest_neighbours(Invocation& invocation) {
  const auto question = graphs::read_neighbour_question(invocation.request());
  CAIRNWAY_TRY(question);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const NeighbourCounts found =
      report.map().fewest_neighbours(question->threshold, question->method, invocation.job());
  CAIRNWAY_TRY(report.print_status(found));
  invocation.print_fact("node", display_name(report.graph(), found.node));
  invocation.print_fact("neighbours", count_text(found.counts[found.node]));
  report.print_method(found);
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(draw_values(report, found,
                             {.title = "Neighbours within " + cost_text(question->threshold),
                              .legend = {{"fewest", colours::goal, LegendEntry::Mark::goal}},
                              .scale = HeatScale{"neighbours"}},
                             {.goals = {found.node}},
                             [&found](NodeId node) { return GraphCost(found.counts[node]); }));
  } else if (invocation.out_extension() == ".csv") {
    std::string csv = "node,neighbours\n";
    for (NodeId node = 0; node < found.counts.size(); ++node) {
      csv += csv_node(report.graph(), node) + ',' + std::to_string(found.counts[node]) + '\n';
    }
    CAIRNWAY_TRY(invocation.save(csv));
  }
  return found.status;
}

}  // namespace

void add_graph_cost_views(Program& program) {
  program.views.insert(
      program.views.end(),
      {{"distances", MapKind::graph, show_distances, {".png", ".svg", ".csv", ".asc"}},
       {"network-delay", MapKind::graph, show_network_delay, {".png", ".svg"}},
       {"negative-cycle", MapKind::graph, show_negative_cycle, {".png", ".svg"}},
       {"fewest-neighbours", MapKind::graph, show_fewest_neighbours, {".png", ".svg", ".csv"}}});
}

}  // namespace cairnway::cli
