#pragma once

#include <vector>

#include "cairnway/engine/graph_map.hpp"
#include "protocol/open_map.hpp"
#include "protocol/request.hpp"

namespace cairnway::graphs {

// Requests in the engine's terms. The command line reads them too, to show and draw the answers.

struct PathQuestion {
  std::vector<NodeId> starts;
  std::vector<NodeId> goals;
  GraphPathOptions options;
};

struct TripQuestion {
  NodeId start = 0;
  NodeId goal = 0;
  /// For `k-shortest`.
  std::size_t count = default_route_count;
};

/// For `distances` and `network-delay`, which have no goals, and for `matrix`.
struct CostQuestion {
  std::vector<NodeId> starts;
  std::vector<NodeId> goals;
  DistanceOptions options;
  bool summary = false;
  bool paths = false;
};

struct NeighbourQuestion {
  GraphCost threshold;
  Method method = Method::automatic;
};

Result<PathQuestion> read_path_question(OpenMap& map, const Request& request);
Result<TripQuestion> read_trip_question(OpenMap& map, const Request& request);
Result<CostQuestion> read_distances_question(OpenMap& map, const Request& request);
Result<CostQuestion> read_matrix_question(OpenMap& map, const Request& request);
Result<NeighbourQuestion> read_neighbour_question(const Request& request);

/// The error of an answer that has nothing else to give.
Result<> check_answer(const GraphAnswer& answer);

}  // namespace cairnway::graphs
