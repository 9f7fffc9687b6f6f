#include "mesh/edit/patch.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace cairnway {

MeshPatch::MeshPatch(Mesh& mesh, std::vector<PolygonId> polygons)
    : mesh_(mesh), polygons_(std::move(polygons)) {
  std::ranges::sort(polygons_);
  polygons_.erase(std::unique(polygons_.begin(), polygons_.end()), polygons_.end());
  for (const PolygonId polygon : polygons_) {
    ground_numbers_.push_back(number_ground(polygon));
  }
}

MeshPatch::Side MeshPatch::after(Side side) const {
  return {side.polygon, mesh_.polygons_[side.polygon].after(side.edge)};
}

std::uint32_t MeshPatch::ground_of(PolygonId polygon) const {
  const auto place = std::ranges::lower_bound(polygons_, polygon);
  return place != polygons_.end() && *place == polygon ? ground_numbers_[place - polygons_.begin()]
                                                       : no_id;
}

std::uint32_t MeshPatch::number_ground(PolygonId polygon) {
  Ground ground{mesh_.surfaces_[polygon], mesh_.polygons_[polygon].part};
  const auto number =
      static_cast<std::uint32_t>(std::ranges::find(grounds_, ground) - grounds_.begin());
  if (number == grounds_.size()) {
    grounds_.push_back(std::move(ground));
  }
  return number;
}

bool MeshPatch::is_outline(Side side) const {
  return ground_of(edge_of(side).neighbour) != ground_of(side.polygon);
}

MeshPatch::Side MeshPatch::next_outline(Side side) const {
  Side next = after(side);
  while (!is_outline(next)) {
    next = after(twin_of(next));
  }
  return next;
}

/// Whether the vertex between two sides of an outline can go: they are in line, and nothing else
/// ends there.
bool MeshPatch::runs_on(Side side, Side next) const {
  const Point back = edge_of(side).from - edge_of(next).from;
  const Point on = edge_of(after(next)).from - edge_of(next).from;
  if (dot(back, on) >= 0 || std::abs(cross(back, on)) > mesh_.tolerance_ * length(on - back)) {
    return false;
  }
  const PolygonId beside_first = edge_of(side).neighbour;
  const PolygonId beside_second = edge_of(next).neighbour;
  if (beside_first == no_id && beside_second == no_id) {
    return true;
  }
  return ground_of(beside_first) != no_id && ground_of(beside_first) == ground_of(beside_second) &&
         next_outline(twin_of(next)) == twin_of(side);
}

std::vector<Segment> MeshPatch::outline() const {
  std::vector<Side> sides;
  std::vector<EdgeId> continuations;
  for (const PolygonId polygon : polygons_) {
    const MeshPolygon& record = mesh_.polygons_[polygon];
    for (Side side{polygon, record.first}; side.edge < record.end(); ++side.edge) {
      if (is_outline(side)) {
        sides.push_back(side);
        if (const Side next = next_outline(side); runs_on(side, next)) {
          continuations.push_back(next.edge);
        }
      }
    }
  }
  std::ranges::sort(continuations);
  std::vector<Segment> segments;
  for (const Side side : sides) {
    if (std::ranges::binary_search(continuations, side.edge)) {
      continue;
    }
    Side next = next_outline(side);
    while (std::ranges::binary_search(continuations, next.edge)) {
      next = next_outline(next);
    }
    const bool is_border = ground_of(edge_of(side).neighbour) == no_id;
    segments.push_back({edge_of(side).from, edge_of(next).from, ground_of(side.polygon),
                        is_border ? side.edge : no_id});
  }
  return segments;
}

bool MeshPatch::rebuild(std::span<const Ring> rings, ObstacleId obstacle, const Job& job) && {
  std::vector<Segment> segments = outline();
  const std::size_t fixed = segments.size();
  // The regions are the grounds and then the rings. Each ground gets a covered copy.
  const auto bare_count = static_cast<std::uint32_t>(grounds_.size());
  for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
    add_ring(rings[ring], bare_count + ring, segments);
  }
  for (std::uint32_t ground = 0; ground < bare_count && !rings.empty(); ++ground) {
    grounds_.push_back(grounds_[ground]);
    grounds_.back().surface.obstacles.push_back(obstacle);
  }
  bool overlaps = false;
  const auto ground_in = [&](std::span<const std::uint32_t> regions) {
    if (regions.empty() || regions[0] >= bare_count) {
      return no_id;
    }
    overlaps |= regions.size() > 1 && regions[1] < bare_count;
    return regions.size() > 1 ? regions[0] + bare_count : regions[0];
  };
  const Triangles triangles = triangulate(segments, fixed, mesh_.tolerance_, ground_in, job);
  if (triangles.fault || overlaps || triangles.draft.faces.empty()) {
    return false;
  }
  draft_ = merge_faces(triangles.draft);
  if (!fit_neighbours()) {
    return false;
  }
  commit();
  return true;
}

void MeshPatch::refresh() && {
  for (const PolygonId polygon : polygons_) {
    copy_face(polygon);
  }
  list_pieces();
  commit();
}

void MeshPatch::list_pieces() {
  pieces_.clear();
  for (const MeshDraft::Face& face : draft_.faces) {
    for (std::uint32_t index = face.first; index < face.first + face.count; ++index) {
      const MeshDraft::Side& side = draft_.sides[index];
      if (side.label != no_id) {
        const double along = squared_distance(mesh_.edges_[side.label].from, side.from);
        pieces_.push_back({side.label, along, index, draft_.sides[face.after(index)].from});
      }
    }
  }
  std::ranges::sort(pieces_, {}, [](const Piece& piece) {
    return std::tuple(piece.edge, piece.along, piece.side);
  });
}

std::span<const MeshPatch::Piece> MeshPatch::pieces_of(EdgeId edge) const {
  return {std::ranges::lower_bound(pieces_, edge, {}, &Piece::edge),
          std::ranges::upper_bound(pieces_, edge, {}, &Piece::edge)};
}

bool MeshPatch::covers(Side side, std::span<const Piece> pieces) const {
  Point reached = edge_of(side).from;
  for (const Piece& piece : pieces) {
    if (draft_.sides[piece.side].from != reached) {
      return false;
    }
    reached = piece.to;
  }
  return reached == edge_of(after(side)).from;
}

/// Takes in each neighbour along whose side there is a new vertex, and gives it that vertex too.
bool MeshPatch::fit_neighbours() {
  list_pieces();
  std::vector<PolygonId> neighbours;
  for (const PolygonId polygon : polygons_) {
    const MeshPolygon& record = mesh_.polygons_[polygon];
    for (Side side{polygon, record.first}; side.edge < record.end(); ++side.edge) {
      const PolygonId neighbour = edge_of(side).neighbour;
      if (neighbour == no_id || ground_of(neighbour) != no_id) {
        continue;
      }
      const std::span<const Piece> pieces = pieces_of(side.edge);
      if (!covers(side, pieces)) {
        return false;
      }
      if (pieces.size() > 1 && std::ranges::count(neighbours, neighbour) == 0) {
        neighbours.push_back(neighbour);
      }
    }
  }
  if (!neighbours.empty()) {
    for (const PolygonId neighbour : neighbours) {
      copy_face(neighbour);
      polygons_.push_back(neighbour);
    }
    list_pieces();
  }
  return true;
}

void MeshPatch::copy_face(PolygonId polygon) {
  const auto first = static_cast<std::uint32_t>(draft_.sides.size());
  const MeshPolygon& record = mesh_.polygons_[polygon];
  for (EdgeId edge = record.first; edge < record.end(); ++edge) {
    draft_.sides.push_back({.from = mesh_.edges_[edge].from, .label = edge});
    const std::span<const Piece> opposite = pieces_of(mesh_.edges_[edge].twin);
    for (std::size_t index = opposite.size(); index > 1; --index) {
      draft_.sides.push_back({.from = opposite[index - 2].to, .label = edge});
    }
  }
  const auto count = static_cast<std::uint32_t>(draft_.sides.size()) - first;
  draft_.faces.push_back({first, count, number_ground(polygon)});
}

/// Returns the side that lay across each of `pieces_`.
std::vector<MeshPatch::Side> MeshPatch::release_old_polygons(std::vector<LinkEnd>& loose_ends) {
  std::vector<Side> across;
  for (const Piece& piece : pieces_) {
    const MeshEdge& edge = mesh_.edges_[piece.edge];
    across.push_back({edge.neighbour, edge.twin});
    if (edge.twin != no_id) {
      mesh_.forget_corner(edge.twin);
      mesh_.forget_corner(after(across.back()).edge);
    }
  }
  for (const PolygonId polygon : polygons_) {
    const MeshPolygon& record = mesh_.polygons_[polygon];
    for (EdgeId edge = record.first; edge < record.end(); ++edge) {
      mesh_.forget_corner(edge);
    }
    mesh_.open_dead_end(polygon);
    if (record.has_links) {
      const auto ends = mesh_.ends_by_polygon_.extract(polygon);
      loose_ends.insert(loose_ends.end(), ends.mapped().begin(), ends.mapped().end());
    }
  }
  for (const PolygonId polygon : polygons_) {
    mesh_.remove_polygon(polygon);
  }
  return across;
}

void MeshPatch::join(Side a, Side b) {
  for (const auto& [side, twin] : {std::pair(a, b), std::pair(b, a)}) {
    mesh_.edges_[side.edge].twin = twin.edge;
    mesh_.edges_[side.edge].neighbour = twin.polygon;
  }
}

void MeshPatch::commit() {
  std::vector<LinkEnd> loose_ends;
  const std::vector<Side> across = release_old_polygons(loose_ends);
  std::vector<Side> made;
  for (const MeshDraft::Face& face : draft_.faces) {
    const Ground& ground = grounds_[face.surface];
    const PolygonId polygon =
        mesh_.add_polygon(std::span(draft_.sides).subspan(face.first, face.count), ground.surface);
    mesh_.polygons_[polygon].part = ground.part;
    mesh_.tree_.insert(polygon, mesh_.box_of_polygon(polygon));
    for (std::uint32_t index = 0; index < face.count; ++index) {
      made.push_back({polygon, mesh_.polygons_[polygon].first + index});
    }
  }
  for (std::uint32_t side = 0; side < draft_.sides.size(); ++side) {
    if (draft_.sides[side].twin < side) {
      join(made[side], made[draft_.sides[side].twin]);
    }
  }
  std::vector<Side> changed = made;
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    const Piece& piece = pieces_[index];
    if (const auto opposite = pieces_of(across[index].edge); !opposite.empty()) {
      const auto rank = static_cast<std::size_t>(&piece - pieces_of(piece.edge).data());
      join(made[piece.side], made[opposite[opposite.size() - 1 - rank].side]);
    } else if (across[index].edge != no_id) {
      join(made[piece.side], across[index]);
      changed.insert(changed.end(), {across[index], after(across[index])});
    }
  }
  for (std::size_t index = 0; index < changed.size(); ++index) {
    if (index == 0 || changed[index].polygon != changed[index - 1].polygon) {
      mesh_.classify_edges(changed[index].polygon);
    }
  }
  for (const Side side : changed) {
    if (mesh_.polygons_[side.polygon].walkable) {
      mesh_.find_corner(side.polygon, side.edge);
    }
  }
  for (const LinkEnd end : loose_ends) {
    mesh_.attach(end);
  }
}

}  // namespace cairnway
