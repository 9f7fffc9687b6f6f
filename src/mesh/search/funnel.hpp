#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mesh/search/route.hpp"

namespace cairnway {

/// Pulls a route taut through a corridor of polygons, in linear time (Lee and Preparata, 1984).
class Funnel {
 public:
  /// Appends the shortest route from `start` to `goal` that crosses `portals`, which are edges of
  /// the polygons that it leaves. With `crossings`, it lists where it passes each of them too.
  void pull(const Mesh& mesh, MeshPoint start, std::span<const EdgeId> portals, Point goal,
            bool crossings, MeshRoute& route);

 private:
  struct Post {
    Point at;
    /// The number of portals before the first that ends here.
    std::uint32_t portal;
  };

  template <int Side>
  void add(Post post);
  void list_crossings(const Mesh& mesh, PolygonId polygon, std::span<const EdgeId> portals,
                      MeshRoute& route) const;

  /// The right chain runs down from the apex, and the left chain up.
  std::vector<Post> posts_;
  std::ptrdiff_t right_ = 0;
  std::ptrdiff_t apex_ = 0;
  std::ptrdiff_t left_ = 0;
  std::vector<Post> turns_;
};

}  // namespace cairnway
