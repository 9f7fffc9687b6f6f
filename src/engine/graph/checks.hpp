#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"
#include "cairnway/engine/graph_answers.hpp"
#include "cairnway/graph/graph.hpp"
#include "graph/network.hpp"

namespace cairnway::graphs {

/// Refuses a node that the graph does not have.
Result<> check_nodes(const Graph& graph, Nodes nodes);
/// The same, and refuses an empty list, which `what` names.
Result<> check_some_nodes(const Graph& graph, Nodes nodes, std::string_view what);
/// Refuses a limit that is not a number.
Result<> check_limit(GraphCost limit, std::string_view what);
/// Refuses a graph with a negative weight on behalf of `user`, and names the edge.
Result<> check_no_negative(const Graph& graph, std::string_view user);
/// Refuses a method that is not for graphs, or cannot take this graph's weights.
Result<> check_method(const Graph& graph, const Network& network, Method method);

/// "method 'name'".
std::string method_text(Method method);
/// "from 'a' to 'b'", for the arc that leaves `row`.
std::string arc_text(const Graph& graph, NodeId row, ArcId arc);

/// Whether sums of a network's doubles might round to infinity, and so pass for no route.
bool may_overflow_doubles(const Network& network);
Error overflow_error(const Graph& graph);
Error cancelled_error();

/// Makes `answer` say that it failed, and returns its status.
Status fail(GraphAnswer& answer, const Error& error);
/// Forgets the message and the cycle of an answer that is to be used again.
void clear_outcome(GraphAnswer& answer);
/// Makes `answer` report a cycle, given as rows.
Status report_cycle(GraphAnswer& answer, const Graph& graph, Nodes cycle);

}  // namespace cairnway::graphs
