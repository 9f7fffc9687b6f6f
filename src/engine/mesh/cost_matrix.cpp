#include <string>

#include "cairnway/engine/mesh_matrix.hpp"

namespace cairnway {

Result<std::vector<double>> cost_matrix(const MeshMap& map, std::span<const Position> starts,
                                        std::span<const Position> goals,
                                        const MeshPathOptions& options, const Job& job) {
  constexpr std::size_t pairs_in_batch = 4096;
  if (!goals.empty() && starts.size() > max_mesh_matrix_pairs / goals.size()) {
    return Error{"a matrix on a mesh may have at most " + std::to_string(max_mesh_matrix_pairs) +
                 " pairs"};
  }
  const std::size_t count = starts.size() * goals.size();
  const Job quiet{.executor = job.executor, .cancel = job.cancel};
  std::vector<double> costs;
  std::vector<MeshTrip> trips;
  while (costs.size() < count) {
    trips.clear();
    for (std::size_t pair = costs.size(); pair < count && trips.size() < pairs_in_batch; ++pair) {
      trips.push_back({starts[pair / goals.size()], goals[pair % goals.size()]});
    }
    for (const MeshPath& path : map.find_paths(trips, options, quiet)) {
      if (path.status == Status::cancelled || path.status == Status::out_of_budget) {
        return Error{"the matrix was stopped before it was complete", path.status};
      }
      if (path.status == Status::error) {
        return Error{path.message};
      }
      costs.push_back(path ? path.cost : endless);
    }
    job.report("searching", static_cast<double>(costs.size()) / static_cast<double>(count));
  }
  return costs;
}

}  // namespace cairnway
