#include "protocol/graph/questions.hpp"

#include "protocol/graph/nodes.hpp"

namespace cairnway::graphs {
namespace {

template <class Value>
Result<> keep(Result<Value> read, Value& value) {
  CAIRNWAY_TRY(read);
  value = std::move(*read);
  return {};
}

Result<> read_limit(const Request& request, std::string_view field, GraphCost& limit) {
  return request.has(field) ? keep(read_cost(request[field], quote(field)), limit) : Result<>();
}

Result<> read_cost_options(const Request& request, CostQuestion& question) {
  CAIRNWAY_TRY(request.read("method", question.options.method));
  CAIRNWAY_TRY(read_limit(request, "max_cost", question.options.max_cost));
  CAIRNWAY_TRY(request.read("predecessors", question.options.predecessors));
  CAIRNWAY_TRY(request.read("paths", question.paths));
  CAIRNWAY_TRY(request.read("summary", question.summary));
  question.options.predecessors |= question.paths;
  if (question.summary && question.paths) {
    return Error{"'summary' leaves out 'paths'; ask for one of them"};
  }
  return {};
}

}  // namespace

Result<PathQuestion> read_path_question(OpenMap& map, const Request& request) {
  PathQuestion question;
  CAIRNWAY_TRY(keep(read_one_or_many(map, request, "start", "starts"), question.starts));
  CAIRNWAY_TRY(keep(read_one_or_many(map, request, "goal", "goals"), question.goals));
  CAIRNWAY_TRY(request.read("method", question.options.method));
  CAIRNWAY_TRY(request.read("max_stops", question.options.max_stops));
  CAIRNWAY_TRY(request.read("budget", question.options.budget));
  CAIRNWAY_TRY(read_limit(request, "max_cost", question.options.max_cost));
  return question;
}

Result<TripQuestion> read_trip_question(OpenMap& map, const Request& request) {
  TripQuestion question;
  CAIRNWAY_TRY(keep(read_node(map, request, "start"), question.start));
  CAIRNWAY_TRY(keep(read_node(map, request, "goal"), question.goal));
  CAIRNWAY_TRY(request.read("count", question.count));
  return question;
}

Result<CostQuestion> read_distances_question(OpenMap& map, const Request& request) {
  CostQuestion question;
  CAIRNWAY_TRY(keep(read_one_or_many(map, request, "start", "starts"), question.starts));
  CAIRNWAY_TRY(read_cost_options(request, question));
  return question;
}

Result<CostQuestion> read_matrix_question(OpenMap& map, const Request& request) {
  const auto listed_or_all = [&](std::string_view field) -> Result<std::vector<NodeId>> {
    return request.has(field) ? read_nodes(map, request, field) : map.file.graph().all_nodes();
  };
  CostQuestion question;
  CAIRNWAY_TRY(keep(listed_or_all("starts"), question.starts));
  CAIRNWAY_TRY(keep(listed_or_all("goals"), question.goals));
  CAIRNWAY_TRY(read_cost_options(request, question));
  if (question.summary && question.options.predecessors) {
    return Error{"'summary' leaves out the 'predecessors' of a matrix; ask for one of them"};
  }
  return question;
}

Result<NeighbourQuestion> read_neighbour_question(const Request& request) {
  NeighbourQuestion question;
  CAIRNWAY_TRY(request.require("threshold"));
  CAIRNWAY_TRY(read_limit(request, "threshold", question.threshold));
  CAIRNWAY_TRY(request.read("method", question.method));
  return question;
}

Result<> check_answer(const GraphAnswer& answer) {
  if (!answer.message.empty() || answer.status == Status::cancelled) {
    return Error{answer.message.empty() ? "cancelled" : answer.message, answer.status};
  }
  return {};
}

}  // namespace cairnway::graphs
