#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>

#include "peers.hpp"

namespace cairnway::bench {
namespace {

constexpr int most_corners = DT_VERTS_PER_POLYGON;
constexpr int longest_path = 8192;
constexpr unsigned short unused = 0xffff;

/// The arrays that Detour builds a tile from.
struct Tile {
  std::vector<Point> points;
  std::vector<std::vector<unsigned short>> polygons;

  explicit Tile(const Mesh& mesh) {
    std::map<std::pair<double, double>, unsigned short> numbers;
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
      std::vector<unsigned short> ring;
      for (const MeshEdge& edge : mesh.edges_of(polygon)) {
        const auto [entry, is_new] =
            numbers.emplace(std::pair(edge.from.x, edge.from.y), points.size());
        if (is_new) {
          points.push_back(edge.from);
        }
        ring.insert(ring.begin(), entry->second);
      }
      while (ring.size() > most_corners) {
        polygons.emplace_back(ring.begin(), ring.begin() + most_corners);
        ring.erase(ring.begin() + 1, ring.begin() + most_corners - 1);
      }
      polygons.push_back(ring);
    }
  }

  /// The corners of each polygon, and then its neighbours.
  std::vector<unsigned short> records() const {
    std::vector<unsigned short> all(2 * most_corners * polygons.size(), unused);
    std::map<std::pair<int, int>, std::size_t> sides;
    for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
      const auto& ring = polygons[polygon];
      for (std::size_t corner = 0; corner < ring.size(); ++corner) {
        const std::size_t slot = 2 * most_corners * polygon + corner;
        const int next = ring[(corner + 1) % ring.size()];
        all[slot] = ring[corner];
        sides[{ring[corner], next}] = slot;
        if (const auto twin = sides.find({next, ring[corner]}); twin != sides.end()) {
          all[slot + most_corners] = twin->second / (2 * most_corners);
          all[twin->second + most_corners] = polygon;
        }
      }
    }
    return all;
  }
};

std::array<float, 3> on_floor(Point point) {
  return {static_cast<float>(point.x), 0, static_cast<float>(point.y)};
}

}  // namespace

DetourPeer::DetourPeer(const Mesh& mesh)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh),
      query_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery),
      corridor_(longest_path),
      points_(3 * longest_path) {
  const Tile tile(mesh);
  const Box box = mesh.bounds();
  const double step = std::max(box.size().x, box.size().y) / 65000;
  std::vector<unsigned short> steps;
  for (const Point point : tile.points) {
    for (const double offset : {point.x - box.low.x, 0.0, point.y - box.low.y}) {
      steps.push_back(static_cast<unsigned short>(std::lround(offset / step)));
    }
  }
  const std::vector<unsigned short> records = tile.records();
  const std::vector<unsigned short> flags(tile.polygons.size(), 1);
  const std::vector<unsigned char> areas(tile.polygons.size(), 0);
  dtNavMeshCreateParams settings{};
  settings.verts = steps.data();
  settings.vertCount = static_cast<int>(tile.points.size());
  settings.polys = records.data();
  settings.polyFlags = flags.data();
  settings.polyAreas = areas.data();
  settings.polyCount = static_cast<int>(tile.polygons.size());
  settings.nvp = most_corners;
  std::ranges::copy(on_floor(box.low), settings.bmin);
  std::ranges::copy(on_floor(box.high), settings.bmax);
  settings.cs = settings.ch = static_cast<float>(step);
  settings.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&settings, &data, &size) ||
      dtStatusFailed(mesh_->init(data, size, DT_TILE_FREE_DATA)) ||
      dtStatusFailed(query_->init(mesh_.get(), 65535))) {
    std::abort();
  }
  // Its builder takes whole steps, which would move the walls.
  float* exact = std::as_const(*mesh_).getTile(0)->verts;
  for (const Point point : tile.points) {
    exact = std::ranges::copy(on_floor(point), exact).out;
  }
}

double DetourPeer::find_path(Point start, Point goal) {
  const dtQueryFilter filter;
  constexpr std::array<float, 3> reach = {0.01F, 0.01F, 0.01F};
  const auto from = on_floor(start);
  const auto to = on_floor(goal);
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  query_->findNearestPoly(from.data(), reach.data(), &filter, &first, nullptr);
  query_->findNearestPoly(to.data(), reach.data(), &filter, &last, nullptr);
  int polygons = 0;
  const dtStatus status = query_->findPath(first, last, from.data(), to.data(), &filter,
                                           corridor_.data(), &polygons, longest_path);
  if (status != DT_SUCCESS) {
    return 0;
  }
  int count = 0;
  query_->findStraightPath(from.data(), to.data(), corridor_.data(), polygons, points_.data(),
                           nullptr, nullptr, &count, longest_path);
  double total = 0;
  for (int index = 3; index < 3 * count; index += 3) {
    total +=
        distance({points_[index - 3], points_[index - 1]}, {points_[index], points_[index + 2]});
  }
  return total;
}

}  // namespace cairnway::bench
