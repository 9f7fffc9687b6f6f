#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "cairnway/mesh/build.hpp"
#include "cairnway/mesh/local.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

Result<> check_ring(const Ring& ring, MeshCoordinates coordinates) {
  for (const Point point : ring) {
    CAIRNWAY_TRY(check_point(point));
    if (coordinates == MeshCoordinates::geographic &&
        (std::abs(point.x) > 360 || std::abs(point.y) > 90)) {
      return Error{"the point " + MeshFrame().describe(point) + " is not a longitude and latitude"};
    }
  }
  return {};
}

/// The area of each shape, or `no_id` for one that is cut out.
Result<std::vector<AreaId>> number_areas(std::span<const Shape> shapes, std::vector<Area>& areas) {
  std::map<std::string_view, AreaId> numbers;
  std::vector<AreaId> area_of;
  areas.clear();
  for (const Shape& shape : shapes) {
    const Area& area = shape.area;
    if (!(area.cost > 0)) {
      return Error{"the cost of " + quote(area.name) + " must be above 0"};
    }
    if (area.cost == endless) {
      area_of.push_back(no_id);
      continue;
    }
    const auto [entry, is_new] = numbers.emplace(area.name, static_cast<AreaId>(areas.size()));
    if (is_new) {
      areas.push_back(area);
    } else if (areas[entry->second].cost != area.cost) {
      return Error{"the terrain " + quote(area.name) + " has two costs, " +
                   number_text(areas[entry->second].cost) + " and " + number_text(area.cost)};
    }
    area_of.push_back(entry->second);
  }
  return area_of;
}

}  // namespace

Result<Mesh> mesh_from_segments(MeshData data, std::span<const Segment> segments,
                                SurfaceChoice area_of, const Job& job) {
  Box bounds;
  for (const Segment& segment : segments) {
    bounds.include(segment.from);
    bounds.include(segment.to);
  }
  const Triangles triangles = triangulate(segments, 0, tolerance_for(bounds), area_of, job);
  if (job.cancelled()) {
    return Error{"cancelled", Status::cancelled};
  }
  if (triangles.fault) {
    return Error{"the outlines cross too often or too finely near " +
                 data.frame.describe(*triangles.fault)};
  }
  data.draft = merge_faces(triangles.draft);
  data.surfaces.clear();
  for (AreaId area = 0; area < data.areas.size(); ++area) {
    data.surfaces.push_back({area});
  }
  return Mesh::assemble(std::move(data));
}

Result<Mesh> mesh_from_shapes(std::span<const Shape> shapes, MeshCoordinates coordinates,
                              const Job& job) {
  if (coordinates == MeshCoordinates::level) {
    return Error{"polygons make a flat mesh, so their coordinates cannot be 'level'"};
  }
  std::vector<Box> boxes;
  for (const Shape& shape : shapes) {
    CAIRNWAY_TRY(check_ring(shape.outline, coordinates));
    for (const Ring& hole : shape.holes) {
      CAIRNWAY_TRY(check_ring(hole, coordinates));
    }
    if (!shape.outline.empty()) {
      boxes.push_back(box_of(shape.outline));
    }
  }
  MeshData data;
  data.frame = MeshFrame(coordinates, boxes);
  const auto area_of = number_areas(shapes, data.areas);
  CAIRNWAY_TRY(area_of);

  // Each ring is a region. A shape's holes follow its outline.
  std::vector<Segment> segments;
  std::vector<std::uint32_t> shape_of;
  const auto add_region = [&](const Ring& ring, std::uint32_t shape) {
    std::vector<Position> outline;
    for (const Point point : ring) {
      outline.push_back({point.x, point.y});
    }
    add_ring(data.frame.to_plane(outline), static_cast<std::uint32_t>(shape_of.size()), segments);
    shape_of.push_back(shape);
  };
  for (std::uint32_t shape = 0; shape < shapes.size(); ++shape) {
    add_region(shapes[shape].outline, shape);
    for (const Ring& hole : shapes[shape].holes) {
      add_region(hole, shape);
    }
  }
  const auto area_in = [&](std::span<const std::uint32_t> regions) {
    std::uint32_t holed = no_id;
    for (auto region = regions.rbegin(); region != regions.rend(); ++region) {
      const std::uint32_t shape = shape_of[*region];
      if (*region > 0 && shape_of[*region - 1] == shape) {
        holed = shape;
      } else if (shape != holed) {
        return (*area_of)[shape];
      }
    }
    return no_id;
  };
  auto mesh = mesh_from_segments(std::move(data), segments, area_in, job);
  if (mesh && mesh->walkable_count() == 0) {
    const std::string place = boxes.empty() ? "" : " near " + MeshFrame().describe(boxes[0].low);
    return Error{"the polygons" + place + " enclose no walkable area"};
  }
  return mesh;
}

Result<Mesh> eroded_mesh(const Mesh& mesh, double radius, std::span<const double> costs,
                         const Job& job) {
  // Region 0 is the open ground, and the others are the margins of its walls.
  std::vector<Segment> segments;
  std::uint32_t margins = 0;
  for (const MeshPolygon& polygon : mesh.polygons()) {
    for (EdgeId edge = polygon.first; edge < polygon.end() && is_open(polygon, costs); ++edge) {
      if (!is_open(mesh, mesh.edges()[edge], costs)) {
        const Point from = mesh.edges()[edge].from;
        const Point to = mesh.edges()[polygon.after(edge)].from;
        segments.push_back({from, to, 0});
        add_ring(capsule_around(from, to, radius), ++margins, segments);
      }
    }
  }
  MeshData data;
  data.frame = mesh.frame();
  return mesh_from_segments(
      std::move(data), segments,
      [](std::span<const std::uint32_t> regions) {
        return regions.size() == 1 && regions.front() == 0 ? 0 : no_id;
      },
      job);
}

}  // namespace cairnway
