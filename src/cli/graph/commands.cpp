#include "cli/format.hpp"
#include "cli/graph/report.hpp"
#include "cli/graph/views.hpp"
#include "protocol/open_map.hpp"

namespace cairnway::cli {
namespace {

constexpr Field start_node{"start", Syntax::place, "START", "The node to start from"};
constexpr Field goal_node{"goal", Syntax::place, "GOAL", "The node to go to"};

Result<Status> show_info(Invocation& invocation) {
  const Result<Json> answer = invocation.ask();
  CAIRNWAY_TRY(answer);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const Graph& graph = report.graph();
  invocation.print_fact("kind", graph.directed() ? "directed graph" : "undirected graph");
  invocation.print_fact("format", invocation.file().format);
  std::string nodes = count_text(graph.node_count());
  if (graph.node_count() > 0) {
    nodes += ", from " + graph.name(0) + " to " + graph.name(graph.node_count() - 1);
  }
  invocation.print_fact("nodes", nodes);
  invocation.print_fact("edges", count_text(graph.edge_count()));
  invocation.print_fact("parts", count_text(report.map().part_count()));
  invocation.print_fact("weights", std::string((*answer)["weight_type"].text().value_or("")) +
                                       (graph.has_negative_weight() ? ", some negative" : ""));
  invocation.print_fact("coordinates", (*answer)["coordinates"].text().value_or("none"));
  if (report.map().has_hierarchy()) {
    invocation.print_fact("index", "hierarchy");
  }
  report.print_source();
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(report.save_picture({.title = invocation.open_map().name,
                                      .subtitle = count_text(graph.node_count(), "node") + ", " +
                                                  count_text(graph.edge_count(), "edge")},
                                     {}, {}));
  }
  return Status::ok;
}

Command k_shortest_command() {
  return {.name = "k-shortest",
          .summary = "List the cheapest loop-free paths between two nodes of a graph",
          .examples = "cairnway k-shortest flights.csv JFK SYD --count 5 --out routes.png",
          .arguments = {map_argument, {start_node}, {goal_node}},
          .request = "k-shortest",
          .out = "Write the paths: .png, .svg, .csv or .json"};
}

Command most_probable_command() {
  return {.name = "most-probable",
          .summary = "Find the likeliest path of a graph whose weights are probabilities",
          .examples = "cairnway most-probable flights.csv JFK SYD --weight on_time",
          .arguments = {map_argument, {start_node}, {goal_node}},
          .request = "most-probable",
          .out = "Write the path: .png, .svg, .csv or .json"};
}

Command network_delay_command() {
  return {.name = "network-delay",
          .summary = "Find when the last node of a graph hears a signal",
          .examples = "cairnway network-delay flights.csv JFK --weight minutes",
          .arguments = {map_argument, {start_node, false}},
          .request = "network-delay",
          .out = "Write the result: .png, .svg or .json"};
}

Command negative_cycle_command() {
  return {.name = "negative-cycle",
          .summary = "Name a cycle of negative cost, if a graph has one",
          .examples = "cairnway negative-cycle rates.csv --weight rate --transform negative-log",
          .arguments = {map_argument},
          .request = "negative-cycle",
          .out = "Write the result: .png, .svg or .json"};
}

Command fewest_neighbours_command() {
  return {.name = "fewest-neighbours",
          .summary = "Find the node of a graph with the fewest others within a cost",
          .examples = "cairnway fewest-neighbours flights.csv --threshold 500 --out counts.csv",
          .arguments = {map_argument},
          .request = "fewest-neighbours",
          .out = "Write the counts: .png, .svg, .csv or .json"};
}

}  // namespace

void add_graph_commands(Program& program) {
  program.commands.insert(program.commands.end(),
                          {k_shortest_command(), most_probable_command(), network_delay_command(),
                           negative_cycle_command(), fewest_neighbours_command()});
  program.views.push_back({"info", MapKind::graph, show_info, {".png", ".svg"}});
  add_graph_route_views(program);
  add_graph_cost_views(program);
  add_graph_matrix_view(program);
  add_graph_compare_view(program);
}

}  // namespace cairnway::cli
