#include "cairnway/io/geo_output.hpp"
#include "cli/format.hpp"
#include "cli/graph/report.hpp"
#include "cli/graph/views.hpp"
#include "protocol/graph/questions.hpp"

namespace cairnway::cli {
namespace {

/// Routes that were found between some nodes, for `--out`.
struct Found {
  const GraphAnswer& answer;
  std::vector<NodeId> starts;
  std::vector<NodeId> goals;
  std::vector<GraphRoute> routes;
  std::string_view measure = "cost";
  bool ranked = false;
};

Result<> draw_routes(GraphReport& report, const Found& found) {
  constexpr std::size_t most_drawn = 6;
  Figure figure{.title = report.ends_text(found.starts) + " to " + report.ends_text(found.goals),
                .subtitle = found.answer ? "" : std::string(name_of(found.answer.status))};
  GraphOverlay overlay{.starts = found.starts, .goals = found.goals};
  for (std::size_t rank = 0; rank < std::min(most_drawn, found.routes.size()); ++rank) {
    overlay.routes.push_back(found.routes[rank]);
    figure.legend.push_back({std::string(found.measure) + " " + cost_text(found.routes[rank].cost),
                             route_colour(rank), LegendEntry::Mark::line});
  }
  figure.legend.push_back({"goal", colours::goal, LegendEntry::Mark::goal});
  return report.save_picture(std::move(figure), std::move(overlay), found.answer);
}

Result<> save_geojson(Invocation& invocation, std::span<const GraphRoute> routes) {
  std::vector<GeoRoute> lines;
  for (const GraphRoute& route : routes) {
    auto line = trace_route(invocation.file(), route);
    CAIRNWAY_TRY(line);
    lines.push_back(*std::move(line));
  }
  return invocation.save(routes_as_geojson(invocation.file(), lines));
}

Result<Status> finish(Invocation& invocation, GraphReport& report, const Found& found) {
  report.print_method(found.answer);
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(draw_routes(report, found));
  } else if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(invocation.save(report.routes_csv(found.routes, found.ranked)));
  } else if (invocation.out_extension() == ".geojson") {
    CAIRNWAY_TRY(save_geojson(invocation, found.routes));
  }
  return found.answer.status;
}

void print_route(Invocation& invocation, const GraphReport& report, const GraphRoute& route) {
  invocation.print_fact("path", report.route_text(route.nodes));
  invocation.print_fact("edges", count_text(route.edges.size()));
}

Result<Status> show_path(Invocation& invocation) {
  const auto question = graphs::read_path_question(invocation.open_map(), invocation.request());
  CAIRNWAY_TRY(question);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const GraphPath path = report.map().find_path_to_nearest(question->starts, question->goals,
                                                           question->options, invocation.job());
  CAIRNWAY_TRY(report.print_status(path));
  Found found{path, question->starts, question->goals};
  if (path) {
    invocation.print_fact("cost",
                          cost_text(path.cost) + (path.optimal ? "" : " (may not be the least)"));
    print_route(invocation, report, path);
    found.routes.push_back(path);
  }
  invocation.print_fact("expanded", count_text(path.expanded, "node"));
  return finish(invocation, report, found);
}

Result<Status> show_most_probable(Invocation& invocation) {
  const auto question = graphs::read_trip_question(invocation.open_map(), invocation.request());
  CAIRNWAY_TRY(question);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const ProbablePath path =
      report.map().most_probable(question->start, question->goal, invocation.job());
  CAIRNWAY_TRY(report.print_status(path));
  Found found{path, {question->start}, {question->goal}, {}, "probability"};
  if (path) {
    invocation.print_fact("probability", cost_text(path.probability));
    invocation.print_fact("log10", cost_text(path.log10_probability));
    print_route(invocation, report, path);
    found.routes.push_back(path);
  }
  return finish(invocation, report, found);
}

Result<Status> show_k_shortest(Invocation& invocation) {
  const auto question = graphs::read_trip_question(invocation.open_map(), invocation.request());
  CAIRNWAY_TRY(question);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  const GraphRoutes answer =
      report.map().k_shortest(question->start, question->goal, question->count, invocation.job());
  CAIRNWAY_TRY(report.print_status(answer));
  for (const GraphRoute& route : answer.routes) {
    invocation.print_fact("cost " + cost_text(route.cost), report.route_text(route.nodes));
  }
  return finish(invocation, report,
                {answer, {question->start}, {question->goal}, answer.routes, "cost", true});
}

}  // namespace

void add_graph_route_views(Program& program) {
  const std::vector<std::string_view> extensions = {".png", ".svg", ".csv", ".geojson"};
  program.views.insert(program.views.end(),
                       {{"path", MapKind::graph, show_path, extensions},
                        {"most-probable", MapKind::graph, show_most_probable, extensions},
                        {"k-shortest", MapKind::graph, show_k_shortest, extensions}});
}

}  // namespace cairnway::cli
