#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cairnway/mesh/mesh.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {

/// A few polygons of a mesh that are triangulated afresh and sewn back in. Nothing outside them and
/// their neighbours is read or changed.
class MeshPatch {
 public:
  MeshPatch(Mesh& mesh, std::vector<PolygonId> polygons);

  /// Replaces the polygons by ones that follow their surfaces and the `rings` of a new `obstacle`,
  /// without the vertices that nothing needs any more. False, with nothing changed, if they overlap
  /// in the plane or are thinner than the mesh's tolerance, or if the job is cancelled.
  bool rebuild(std::span<const Ring> rings = {}, ObstacleId obstacle = 0, const Job& job = {}) &&;
  /// Replaces the polygons by copies, so that changes to their surfaces take effect.
  void refresh() &&;

 private:
  /// What a face takes from the polygon that it came from.
  struct Ground {
    Surface surface;
    std::uint32_t part = 0;

    friend bool operator==(const Ground&, const Ground&) = default;
  };
  /// An edge and its polygon.
  struct Side {
    PolygonId polygon;
    EdgeId edge;

    friend bool operator==(Side, Side) = default;
  };
  /// A side of the draft that lies along an edge of the old mesh.
  struct Piece {
    EdgeId edge;
    /// How far along that edge it begins.
    double along;
    std::uint32_t side;
    Point to;
  };

  const MeshEdge& edge_of(Side side) const { return mesh_.edges_[side.edge]; }
  Side after(Side side) const;
  Side twin_of(Side side) const { return {edge_of(side).neighbour, edge_of(side).twin}; }
  /// `no_id` for a polygon outside the patch.
  std::uint32_t ground_of(PolygonId polygon) const;
  std::uint32_t number_ground(PolygonId polygon);

  bool is_outline(Side side) const;
  Side next_outline(Side side) const;
  bool runs_on(Side side, Side next) const;
  std::vector<Segment> outline() const;

  void list_pieces();
  std::span<const Piece> pieces_of(EdgeId edge) const;
  bool covers(Side side, std::span<const Piece> pieces) const;
  bool fit_neighbours();
  void copy_face(PolygonId polygon);

  void commit();
  std::vector<Side> release_old_polygons(std::vector<LinkEnd>& loose_ends);
  void join(Side a, Side b);

  Mesh& mesh_;
  /// The polygons to replace, in rising order, and the ground of each.
  std::vector<PolygonId> polygons_;
  std::vector<std::uint32_t> ground_numbers_;
  std::vector<Ground> grounds_;
  /// The surface of a face is its ground's number. Labels are edges of the old mesh.
  MeshDraft draft_;
  std::vector<Piece> pieces_;
};

}  // namespace cairnway
