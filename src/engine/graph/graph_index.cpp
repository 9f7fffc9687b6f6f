#include "engine/graph/graph_index.hpp"

namespace cairnway {

Result<std::unique_ptr<GraphIndex>> build_graph_index(const Graph& /*graph*/, const Job& /*job*/) {
  return Error{"this build has no index for graphs; use auto"};
}

}  // namespace cairnway
