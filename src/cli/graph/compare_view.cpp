#include <array>

#include "cli/comparison.hpp"
#include "cli/format.hpp"
#include "cli/graph/report.hpp"
#include "cli/graph/views.hpp"
#include "protocol/graph/questions.hpp"

namespace cairnway::cli {
namespace {

constexpr std::array graph_methods = {Method::bfs,     Method::dfs,          Method::dijkstra,
                                      Method::astar,   Method::bellman_ford, Method::spfa,
                                      Method::johnson, Method::indexed};

GraphPath search(const GraphMap& map, const graphs::PathQuestion& question) {
  return map.find_path_to_nearest(question.starts, question.goals, question.options);
}

/// Times a method that has run once, and so has done its set-up.
ComparedMethod row_of(const GraphMap& map, graphs::PathQuestion question, const GraphPath& path) {
  ComparedMethod row{.method = question.options.method, .message = path.message};
  if (path.message.empty()) {
    row.status = path.status;
    row.cost = path ? std::optional(path.cost.value()) : std::nullopt;
    row.optimal = path.optimal;
    row.expanded = path.expanded;
    question.options.trace = false;
    row.microseconds = best_microseconds([&] { search(map, question); });
  }
  return row;
}

/// The path, over the nodes that were expanded, from pale for the first to dark for the last.
Panel panel_of(const GraphReport& report, const graphs::PathQuestion& question,
               const GraphPath& path, const ComparedMethod& row) {
  GraphOverlay overlay{.routes = {path}, .starts = question.starts, .goals = question.goals};
  overlay.heat.assign(report.graph().node_count(), NAN);
  for (std::size_t turn = path.expanded_nodes.size(); turn-- > 0;) {
    overlay.heat[path.expanded_nodes[turn]] =
        static_cast<double>(turn) / static_cast<double>(path.expanded_nodes.size());
  }
  const std::string outcome =
      path ? "cost " + cost_text(path.cost) : std::string(name_of(path.status));
  return {report.draw(std::move(overlay), path, 620), std::string(name_of(row.method)),
          outcome + ", " + count_text(path.expanded) + " expanded, " + time_text(row.microseconds)};
}

Result<Status> show_comparison(Invocation& invocation) {
  CAIRNWAY_TRY(invocation.refuse_grid_options());
  auto question = graphs::read_path_question(invocation.open_map(), invocation.options());
  CAIRNWAY_TRY(question);
  const auto methods = chosen_methods(invocation, graph_methods);
  CAIRNWAY_TRY(methods);
  GraphReport report(invocation);
  CAIRNWAY_TRY(report.begin());
  question->options.trace = invocation.wants_picture();
  std::vector<ComparedMethod> rows;
  Figure figure{.title = invocation.open_map().name,
                .columns = 2,
                .scale = HeatScale{"expanded", "first", "last"}};
  for (const Method method : *methods) {
    question->options.method = method;
    const GraphPath path = search(report.map(), *question);
    rows.push_back(row_of(report.map(), *question, path));
    if (path.message.empty() && invocation.wants_picture()) {
      figure.panels.push_back(panel_of(report, *question, path, rows.back()));
    }
  }
  report.print_source();
  Result<Status> status = give_comparison(invocation, rows);
  if (status && invocation.wants_picture()) {
    CAIRNWAY_TRY(invocation.save(compose(std::move(figure))));
  }
  return status;
}

}  // namespace

void add_graph_compare_view(Program& program) {
  program.views.push_back({"compare", MapKind::graph, show_comparison, {".png", ".svg", ".csv"}});
}

}  // namespace cairnway::cli
