#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "bake/tiles.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

/// A stretch of a polygon's side that it shares with another, in that side's direction.
struct Seam {
  Cell from;
  Cell to;
  /// The same for both polygons.
  std::uint32_t number;
};

struct SideOf {
  std::uint32_t polygon;
  std::uint32_t side;
};

/// A side that lies on the line between two tiles, from `low` to `high` along it.
struct BorderSide {
  SideOf place;
  int low;
  int high;
  bool rises;
};

class Stitcher {
 public:
  Stitcher(const VoxelPlan& plan, std::vector<BakedTile> tiles) : plan_(plan) {
    for (BakedTile& tile : tiles) {
      const auto first = static_cast<std::uint32_t>(polygons_.size());
      for (TilePolygon& polygon : tile) {
        for (std::uint32_t& neighbour : polygon.neighbours) {
          neighbour += neighbour == no_id ? 0 : first;
        }
        seams_.emplace_back(polygon.corners.size());
        polygons_.push_back(std::move(polygon));
      }
    }
  }

  void stitch(MeshData& data) && {
    for (TilePolygon& polygon : polygons_) {
      // Recast can leave a polygon that is folded or has no floor where an outline touches itself.
      if (!is_sound(polygon)) {
        polygon.corners.clear();
      }
    }
    for (std::uint32_t polygon = 0; polygon < polygons_.size(); ++polygon) {
      for (std::uint32_t side = 0; side < polygons_[polygon].corners.size(); ++side) {
        sew_within_tile({polygon, side});
      }
    }
    for (const auto& [line, sides] : borders_) {
      sew_border(line.first, line.second, sides);
    }
    data.surfaces.clear();
    first_sides_.assign(seam_count_, no_id);
    for (std::uint32_t polygon = 0; polygon < polygons_.size(); ++polygon) {
      if (!polygons_[polygon].corners.empty()) {
        add_face(polygon, data);
      }
    }
  }

 private:
  Cell start_of(SideOf place) const { return polygons_[place.polygon].corners[place.side]; }
  Cell end_of(SideOf place) const {
    const auto& corners = polygons_[place.polygon].corners;
    return corners[(place.side + 1) % corners.size()];
  }

  static bool is_sound(const TilePolygon& polygon) {
    std::vector<MeshDraft::Side> sides;
    sides.reserve(polygon.corners.size());
    for (const Cell corner : polygon.corners) {
      sides.push_back({centre_of(corner)});
    }
    return sides.size() >= 3 && is_convex(sides, 0) &&
           std::ranges::any_of(polygon.floor, [](const auto& triangle) {
             return cross(triangle[1].at - triangle[0].at, triangle[2].at - triangle[0].at) != 0;
           });
  }

  void sew(SideOf first, SideOf second, Cell from, Cell to) {
    seams_[first.polygon][first.side].push_back({from, to, seam_count_});
    seams_[second.polygon][second.side].push_back({to, from, seam_count_++});
  }

  void sew_within_tile(SideOf place) {
    const Cell from = start_of(place);
    const Cell to = end_of(place);
    const std::uint32_t neighbour = polygons_[place.polygon].neighbours[place.side];
    if (neighbour == no_id && from.x == to.x && from.x % plan_.tile_size.x == 0) {
      borders_[{true, from.x}].push_back(
          {place, std::min(from.y, to.y), std::max(from.y, to.y), from.y < to.y});
    } else if (neighbour == no_id && from.y == to.y && from.y % plan_.tile_size.y == 0) {
      borders_[{false, from.y}].push_back(
          {place, std::min(from.x, to.x), std::max(from.x, to.x), from.x < to.x});
    }
    if (neighbour >= place.polygon) {
      return;
    }
    for (SideOf other{neighbour, 0}; other.side < polygons_[neighbour].corners.size();
         ++other.side) {
      if (start_of(other) == to && end_of(other) == from && seams_[neighbour][other.side].empty()) {
        sew(place, other, from, to);
        return;
      }
    }
  }

  /// Floors above one another are at least the agent's height apart.
  bool is_same_floor(SideOf first, SideOf second, Point at) const {
    const double gap = height_on(polygons_[first.polygon].floor, at) -
                       height_on(polygons_[second.polygon].floor, at);
    return std::abs(gap) <= (plan_.agent_step + plan_.agent_height) / 2.0 * plan_.voxel_height;
  }

  void sew_border(bool is_column, int line, std::vector<BorderSide> sides) {
    const auto corner_at = [&](int along) {
      return is_column ? Cell{line, along} : Cell{along, line};
    };
    std::ranges::stable_sort(sides, {}, &BorderSide::low);
    for (auto first = sides.begin(); first != sides.end(); ++first) {
      for (auto second = first + 1; second != sides.end() && second->low < first->high; ++second) {
        const Cell low = corner_at(second->low);
        const Cell high = corner_at(std::min(first->high, second->high));
        const Point middle = (plan_.place_of(low) + plan_.place_of(high)) * 0.5;
        if (first->rises != second->rises && first->place.polygon != second->place.polygon &&
            is_same_floor(first->place, second->place, middle)) {
          sew(first->place, second->place, first->rises ? low : high, first->rises ? high : low);
        }
      }
    }
  }

  /// Each seam becomes a side of its own, with walls between them.
  void add_side(SideOf place, std::vector<MeshDraft::Side>& sides) {
    Cell reached = start_of(place);
    const auto along = [&](Cell corner) {
      return std::abs(corner.x - start_of(place).x) + std::abs(corner.y - start_of(place).y);
    };
    std::vector<Seam>& seams = seams_[place.polygon][place.side];
    std::ranges::stable_sort(seams, {}, [&](const Seam& seam) { return along(seam.from); });
    for (const Seam& seam : seams) {
      if (along(seam.from) < along(reached)) {
        continue;
      }
      if (seam.from != reached) {
        sides.push_back({plan_.place_of(reached)});
      }
      const auto side = static_cast<std::uint32_t>(sides.size());
      const std::uint32_t twin = std::exchange(first_sides_[seam.number], side);
      sides.push_back({plan_.place_of(seam.from), twin});
      if (twin != no_id) {
        sides[twin].twin = side;
      }
      reached = seam.to;
    }
    if (reached != end_of(place)) {
      sides.push_back({plan_.place_of(reached)});
    }
  }

  void add_face(std::uint32_t polygon, MeshData& data) {
    const auto first = static_cast<std::uint32_t>(data.draft.sides.size());
    for (std::uint32_t side = 0; side < polygons_[polygon].corners.size(); ++side) {
      add_side({polygon, side}, data.draft.sides);
    }
    const auto number = static_cast<std::uint32_t>(data.floors.size());
    data.draft.faces.push_back(
        {first, static_cast<std::uint32_t>(data.draft.sides.size()) - first, number});
    data.surfaces.push_back({polygons_[polygon].area, number});
    data.floors.push_back(std::move(polygons_[polygon].floor));
  }

  const VoxelPlan& plan_;
  std::vector<TilePolygon> polygons_;
  /// By polygon and side.
  std::vector<std::vector<std::vector<Seam>>> seams_;
  std::uint32_t seam_count_ = 0;
  /// For each seam, the first side that was made of it.
  std::vector<std::uint32_t> first_sides_;
  /// By whether the line lies between columns of tiles, and by its place.
  std::map<std::pair<bool, int>, std::vector<BorderSide>> borders_;
};

}  // namespace

void stitch_tiles(const VoxelPlan& plan, std::vector<BakedTile> tiles, MeshData& data) {
  Stitcher(plan, std::move(tiles)).stitch(data);
}

}  // namespace cairnway
