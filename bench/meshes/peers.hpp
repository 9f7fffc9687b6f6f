#pragma once

#include <memory>
#include <vector>

#include "cairnway/bake/bake.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace cairnway::bench {

/// Detour on the polygons of a flat mesh, with the largest node pool that it allows. Polygons with
/// more than six corners are cut, as it requires.
class DetourPeer {
 public:
  explicit DetourPeer(const Mesh& mesh);

  /// Locates both ends, searches and pulls the path taut. Returns its length, or 0 without one.
  double find_path(Point start, Point goal);
  dtNavMesh* nav_mesh() const { return mesh_.get(); }

 private:
  std::shared_ptr<dtNavMesh> mesh_;
  std::shared_ptr<dtNavMeshQuery> query_;
  std::vector<unsigned> corridor_;
  std::vector<float> points_;
};

/// Bakes a level in one piece, by the stages and defaults of Recast's own sample, and returns the
/// number of polygons. All of the options must be set.
int bake_with_recast(const Level& level, const BakeOptions& options);

}  // namespace cairnway::bench
