#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// Walkable ground: what is inside `outline` and outside all of `holes`.
struct Shape {
  Ring outline;             ///< In the coordinates that `mesh_from_shapes` is told of.
  std::vector<Ring> holes;  ///< They cut only this shape, not others that cover them.
  Area area;                ///< Shapes whose areas have one name must agree on its cost.
};

/// The mesh of the union of `shapes`, which may overlap, touch and cross themselves. Where they
/// overlap, the last one gives the area, and one whose cost is infinite is cut out.
Result<Mesh> mesh_from_shapes(std::span<const Shape> shapes,
                              MeshCoordinates coordinates = MeshCoordinates::planar,
                              const Job& job = {});

/// A corner of a polygon in a list of polygons that share their points.
struct PolygonVertex {
  std::uint32_t point = 0;  ///< A position in the list of points.
  /// Whether the side from here to the next vertex is a wall even if another polygon shares it.
  bool wall_follows = false;
};

/// The mesh of polygons that are neighbours where they share two points. Those that are clockwise
/// or not convex are repaired.
Result<Mesh> mesh_from_polygons(std::span<const Point> points,
                                std::span<const std::vector<PolygonVertex>> polygons,
                                const Job& job = {});

/// Where the centre of a raster's first cell is, and the change from one column and row to the
/// next.
struct CellPlacement {
  Point origin;        ///< The centre of cell 0,0.
  Point across{1, 0};  ///< From a cell to the next in its row.
  Point down{0, 1};    ///< From a cell to the next in its column.

  /// Where a point that is given in cells lies on the mesh.
  Point place_of(Point cells) const { return origin + across * cells.x + down * cells.y; }
};

/// A rectangle of cells to make a mesh of.
struct CellRaster {
  std::int32_t width = 0;           ///< In cells, and at least 1.
  std::int32_t height = 0;          ///< In cells, and at least 1.
  std::vector<Area> areas{Area{}};  ///< The kinds of ground that the rows refer to.
  /// Whether cells that meet only at a corner are joined, by a gap far narrower than a cell.
  bool joins_corners = false;
  CellPlacement placement;  ///< By default the mesh's coordinates are the cells' own.
};

/// The mesh of a raster. `read_row(y, row)` gives each cell's position in the areas, or
/// `no_id` for a wall.
Result<Mesh> mesh_from_cells(CellRaster raster,
                             FunctionRef<void(std::int32_t y, std::span<AreaId> row)> read_row);

/// The part of a flat mesh that the centre of a disc can be on, erring on the small side by at most
/// 2% of `radius`. Areas whose entry in `costs` is infinite count as walls.
Result<Mesh> eroded_mesh(const Mesh& mesh, double radius, std::span<const double> costs,
                         const Job& job = {});

}  // namespace cairnway
