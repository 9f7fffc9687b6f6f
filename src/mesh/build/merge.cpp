#include <algorithm>
#include <cmath>
#include <utility>

#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

/// A search looks at every side of each polygon that it enters, so very large ones slow it down.
constexpr std::uint32_t most_merged_sides = 16;

/// The sides of a draft as rings from which shared sides can be taken out.
class FaceMerger {
 public:
  explicit FaceMerger(const MeshDraft& draft)
      : draft_(draft), links_(draft.sides.size()), counts_(draft.faces.size()) {
    for (std::uint32_t index = 0; index < draft.faces.size(); ++index) {
      const MeshDraft::Face& face = draft.faces[index];
      counts_[index] = face.count;
      for (std::uint32_t side = face.first; side < face.first + face.count; ++side) {
        links_[side].face = index;
        connect(side, face.after(side));
      }
    }
  }

  MeshDraft merge() && {
    std::vector<std::pair<double, std::uint32_t>> shared;
    shared.reserve(links_.size() / 2);
    for (std::uint32_t side = 0; side < links_.size(); ++side) {
      const std::uint32_t twin = draft_.sides[side].twin;
      if (twin != no_id && side < twin && surface_of(side) == surface_of(twin)) {
        shared.emplace_back(-squared_distance(start(side), start(twin)), side);
      }
    }
    std::ranges::sort(shared);
    for (const auto& [key, side] : shared) {
      try_to_remove(side, draft_.sides[side].twin);
    }
    return collect();
  }

 private:
  struct Link {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    /// `no_id` once the side has been taken out.
    std::uint32_t face = 0;
  };

  Point start(std::uint32_t side) const { return draft_.sides[side].from; }
  std::uint32_t surface_of(std::uint32_t side) const {
    return draft_.faces[links_[side].face].surface;
  }
  void connect(std::uint32_t first, std::uint32_t second) {
    links_[first].after = second;
    links_[second].before = first;
  }

  /// Whether the vertex at the start of `side` is still convex without that side.
  bool stays_convex(std::uint32_t side, std::uint32_t twin) const {
    const Point before = start(links_[side].before);
    const Point vertex = start(side);
    const Point after = start(links_[links_[twin].after].after);
    const int turn = orientation(before, vertex, after);
    return turn > 0 || (turn == 0 && dot(vertex - before, after - vertex) > 0);
  }

  void try_to_remove(std::uint32_t side, std::uint32_t twin) {
    const std::uint32_t face = links_[side].face;
    const std::uint32_t other = links_[twin].face;
    const std::uint32_t count = counts_[face] + counts_[other] - 2;
    if (face == other || count > most_merged_sides || !stays_convex(side, twin) ||
        !stays_convex(twin, side)) {
      return;
    }
    for (std::uint32_t moved = links_[twin].after; moved != twin; moved = links_[moved].after) {
      links_[moved].face = face;
    }
    connect(links_[side].before, links_[twin].after);
    connect(links_[twin].before, links_[side].after);
    links_[side].face = links_[twin].face = no_id;
    counts_[face] = count;
  }

  MeshDraft collect() const {
    MeshDraft merged;
    merged.sides.reserve(links_.size());
    std::vector<std::uint32_t> renumbered(links_.size(), no_id);
    for (std::uint32_t first = 0; first < links_.size(); ++first) {
      if (links_[first].face == no_id || renumbered[first] != no_id) {
        continue;
      }
      merged.faces.push_back({static_cast<std::uint32_t>(merged.sides.size()),
                              counts_[links_[first].face], surface_of(first)});
      for (std::uint32_t side = first; renumbered[side] == no_id; side = links_[side].after) {
        renumbered[side] = static_cast<std::uint32_t>(merged.sides.size());
        merged.sides.push_back(draft_.sides[side]);
      }
    }
    for (MeshDraft::Side& side : merged.sides) {
      side.twin = side.twin == no_id ? no_id : renumbered[side.twin];
    }
    return merged;
  }

  const MeshDraft& draft_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace

MeshDraft merge_faces(const MeshDraft& draft) {
  return FaceMerger(draft).merge();
}

bool is_convex(std::span<const MeshDraft::Side> sides, double tolerance) {
  const auto turns_left = [tolerance](Point a, Point b) {
    const double reach = std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y);
    return cross(a, b) >= -tolerance * reach;
  };
  const auto next = [&](std::size_t index) { return index + 1 == sides.size() ? 0 : index + 1; };
  for (std::size_t index = 0; index < sides.size(); ++index) {
    const Point vertex = sides[index].from;
    const Point after = sides[next(index)].from;
    const Point beyond = sides[next(next(index))].from;
    // The second test tells a convex polygon from a star.
    if (vertex == after || !turns_left(after - vertex, beyond - after) ||
        !turns_left(vertex - sides[0].from, after - sides[0].from)) {
      return false;
    }
  }
  return true;
}

}  // namespace cairnway
