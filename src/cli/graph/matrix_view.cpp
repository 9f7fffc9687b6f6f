#include "cairnway/io/matrix_file.hpp"
#include "cli/format.hpp"
#include "cli/graph/report.hpp"
#include "cli/graph/views.hpp"
#include "protocol/graph/answers.hpp"
#include "protocol/graph/questions.hpp"

namespace cairnway::cli {
namespace {

using graphs::CostQuestion;
using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t most_printed_columns = 24;

/// The part of a matrix that is printed, if it is small enough.
class MatrixText {
 public:
  MatrixText(const GraphReport& report, const CostQuestion& question)
      : report_(report), question_(question), rows_(1, {""}) {
    for (const NodeId goal : fits() ? question.goals : std::vector<NodeId>()) {
      rows_.front().push_back(display_name(report.graph(), goal));
    }
  }

  bool fits() const {
    return question_.starts.size() <= most_printed_rows &&
           question_.goals.size() <= most_printed_columns;
  }

  void add(const GraphMatrix& block) {
    for (std::size_t row = 0; fits() && row < block.rows; ++row) {
      rows_.push_back({display_name(report_.graph(), question_.starts[block.first_row + row])});
      for (std::size_t column = 0; column < block.goals.size(); ++column) {
        rows_.back().push_back(cost_text(block.at(row, column)));
        if (const GraphRoute route = report_.map().route(block, row, column);
            !route.edges.empty()) {
          paths_.push_back({report_.route_text(route.nodes), cost_text(route.cost)});
        }
      }
    }
  }

  std::string text() const {
    return "\n" + table_text(rows_) + (paths_.empty() ? "" : "\n" + table_text(paths_));
  }

 private:
  const GraphReport& report_;
  const CostQuestion& question_;
  Rows rows_;
  Rows paths_;
};

/// The answer for `--json` when the matrix itself has gone to a file.
void answer_with_summary(Invocation& invocation, const GraphAnswer& answer,
                         const GraphCostSummary& summary, double elapsed_us) {
  JsonWriter& json = invocation.answer_instead(answer.status);
  json.begin_object().field("status", name_of(answer.status));
  graphs::write_summary(summary, json);
  graphs::write_common(invocation.file().graph().graph(), answer, json);
  json.field("elapsed_us", elapsed_us).end_object();
}

Result<Status> show_matrix(Invocation& invocation) {
  const auto question = graphs::read_matrix_question(invocation.open_map(), invocation.request());
  CAIRNWAY_TRY(question);
  GraphReport report(invocation);
  MatrixText printed(report, *question);
  if (question->options.predecessors && (!invocation.out().empty() || !printed.fits())) {
    return Error{
        "this matrix can give --paths and --predecessors only with --json or in FILE.json"};
  }
  std::optional<MatrixFile> file;
  if (!invocation.out().empty()) {
    auto made =
        MatrixFile::create(invocation.out(), report.graph(), question->starts, question->goals);
    CAIRNWAY_TRY(made);
    file.emplace(std::move(*made));
  }
  GraphCostSummary summary;
  const auto take = [&](const GraphMatrix& block) {
    summary = block.costs.summary(summary);
    printed.add(block);
    return file ? file->write(block) : Result<>();
  };
  CAIRNWAY_TRY(report.begin());
  const GraphAnswer answer = report.map().stream_matrix(question->starts, question->goals, take,
                                                        question->options, invocation.job());
  CAIRNWAY_TRY(report.print_status(answer));
  report.print_summary(summary, question->starts.size() * question->goals.size(), "pair");
  report.print_method(answer);
  if (file) {
    CAIRNWAY_TRY(file->commit());
    invocation.print_fact("wrote", invocation.out().string());
    answer_with_summary(invocation, answer, summary, report.elapsed_us());
  } else if (!question->summary && printed.fits()) {
    invocation.print(printed.text());
  } else if (!question->summary) {
    invocation.print_fact("matrix", where_the_rest_is);
  }
  return answer.status;
}

}  // namespace

void add_graph_matrix_view(Program& program) {
  program.views.push_back({"matrix", MapKind::graph, show_matrix, {".csv", ".npy"}});
}

}  // namespace cairnway::cli
