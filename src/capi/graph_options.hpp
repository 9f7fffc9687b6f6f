#pragma once

#include "cairnway/engine/graph_map.hpp"
#include "capi/convert.hpp"

namespace cairnway::capi {

inline cairnway_status on_graph(const cairnway_map* map, FunctionRef<void(Call&, GraphMap&)> body) {
  return on_kind<GraphMap>(map, body);
}

/// The caller's options, or the defaults.
inline cairnway_graph_options or_default(const cairnway_graph_options* options) {
  return options != nullptr ? *options : cairnway_default_graph_options();
}

/// Ends a call with the answer's status, and its cycle if the options ask for that.
inline void end_answer(Call& call, const GraphAnswer& answer, const cairnway_graph_options& given) {
  call.write(given.cycle, answer.cycle, "cycle");
  call.end(answer.status, answer.message);
}

}  // namespace cairnway::capi
