#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// A piece of the outline of a region. The pieces of each region must form closed rings.
struct Segment {
  Point from;
  Point to;
  std::uint32_t region = 0;
  /// If set, the segment is a wall, and the sides along it that run the same way get this label.
  std::uint32_t label = no_id;
};

/// Appends the sides of `ring`.
void add_ring(std::span<const Point> ring, std::uint32_t region, std::vector<Segment>& segments);

/// Given the regions that a place is in, in rising order, returns its surface, or `no_id` if it is
/// no part of the mesh.
using SurfaceChoice = FunctionRef<std::uint32_t(std::span<const std::uint32_t> regions)>;

/// The most points at which outlines may cross each other.
inline constexpr std::size_t max_crossings = 4'000'000;

/// Triangles, or the place near which the outlines could not be untangled.
struct Triangles {
  MeshDraft draft;
  std::optional<Point> fault;
};

/// Triangulates the regions that `segments` outline, by the even-odd rule. Points within
/// `tolerance` of each other or of a segment are joined, but those of the first `fixed` segments
/// never move. A job that is cancelled gives a fault.
Triangles triangulate(std::span<const Segment> segments, std::size_t fixed, double tolerance,
                      SurfaceChoice surface_of, const Job& job = {},
                      std::size_t most_crossings = max_crossings);

/// Unites neighbours that have the same surface wherever the result is convex, longest shared side
/// first (after Hertel and Mehlhorn, 1983).
MeshDraft merge_faces(const MeshDraft& draft);

/// Gives `data` the polygons that `segments` outline, and one surface for each of its areas.
Result<Mesh> mesh_from_segments(MeshData data, std::span<const Segment> segments,
                                SurfaceChoice area_of, const Job& job = {});

/// Whether the sides go once anticlockwise round a convex polygon, give or take `tolerance`.
bool is_convex(std::span<const MeshDraft::Side> sides, double tolerance);

}  // namespace cairnway
