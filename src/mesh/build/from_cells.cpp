#include <algorithm>
#include <array>
#include <cmath>

#include "cairnway/mesh/build.hpp"
#include "mesh/build/draft.hpp"

namespace cairnway {
namespace {

/// A distance in cells that is well above the mesh's tolerance.
double gap_for(const CellRaster& raster) {
  const auto [origin, across, down] = raster.placement;
  const double offset = length(origin) / std::min(length(across), length(down));
  return 0x1p-36 * (offset + std::max({raster.width, raster.height, 256}));
}

/// Traces the borders between areas as few long segments, one row at a time. Rows have a wall added
/// at both ends, so position `index` in one is the cell `index - 1`.
class BorderTracer {
 public:
  explicit BorderTracer(const CellRaster& raster)
      : gap_region_(static_cast<std::uint32_t>(raster.areas.size())),
        gap_(raster.joins_corners ? gap_for(raster) : 0),
        began_(raster.width + 1) {}

  /// Takes in the line at `y` between two rows.
  void add_line(std::span<const AreaId> above, std::span<const AreaId> below, double y) {
    std::size_t first = 0;
    for (std::size_t index = 0; index < began_.size(); ++index) {
      const std::array around = {above[index], above[index + 1], below[index], below[index + 1]};
      const Point vertex{static_cast<double>(index) - 0.5, y};
      if (around[0] != around[1] || around[2] != around[3]) {
        add_border({static_cast<double>(first) - 0.5, y}, vertex, around[0], around[2]);
        first = index;
      }
      if (around[0] != around[2] || around[1] != around[3]) {
        add_border({vertex.x, began_[index]}, vertex, around[0], around[1]);
        began_[index] = y;
        open_pinch(vertex, around);
      }
    }
  }

  std::span<const Segment> place_segments(const CellPlacement& placement) {
    for (Segment& segment : segments_) {
      for (Point* end : {&segment.from, &segment.to}) {
        *end = placement.place_of(*end);
      }
    }
    return segments_;
  }
  /// A gap takes the area of one of the cells that it joins.
  AreaId area_of(std::uint32_t region) const {
    return region < gap_region_ ? region : region - gap_region_;
  }

 private:
  void add_border(Point from, Point to, AreaId one_side, AreaId other_side) {
    for (const AreaId area : {one_side, other_side}) {
      if (area != no_id && one_side != other_side) {
        segments_.push_back({from, to, area});
      }
    }
  }

  void open_pinch(Point vertex, const std::array<AreaId, 4>& around) {
    const bool is_pinch = (around[0] == no_id) == (around[3] == no_id) &&
                          (around[1] == no_id) == (around[2] == no_id) &&
                          (around[0] == no_id) != (around[1] == no_id);
    if (gap_ > 0 && is_pinch) {
      const std::array diamond = {vertex + Point{gap_, 0}, vertex + Point{0, gap_},
                                  vertex - Point{gap_, 0}, vertex - Point{0, gap_}};
      add_ring(diamond, gap_region_ + std::min(around[0], around[1]), segments_);
    }
  }

  std::uint32_t gap_region_;
  double gap_;
  /// Where the present piece of each border between columns began.
  std::vector<double> began_;
  std::vector<Segment> segments_;
};

}  // namespace

Result<Mesh> mesh_from_cells(CellRaster raster,
                             FunctionRef<void(std::int32_t y, std::span<AreaId> row)> read_row) {
  if (raster.width <= 0 || raster.height <= 0) {
    return Error{"a raster needs at least one cell"};
  }
  BorderTracer tracer(raster);
  std::vector<AreaId> above(static_cast<std::size_t>(raster.width) + 2, no_id);
  std::vector<AreaId> below = above;
  for (std::int32_t y = 0; y <= raster.height; ++y) {
    if (y < raster.height) {
      read_row(y, std::span(below).subspan(1, raster.width));
    } else {
      std::ranges::fill(below, no_id);
    }
    tracer.add_line(above, below, y - 0.5);
    above.swap(below);
  }
  const bool y_is_up = cross(raster.placement.across, raster.placement.down) < 0;
  MeshData data{.areas = std::move(raster.areas),
                .frame = MeshFrame(y_is_up ? MeshCoordinates::planar : MeshCoordinates::cells)};
  return mesh_from_segments(std::move(data), tracer.place_segments(raster.placement),
                            [&](std::span<const std::uint32_t> regions) {
                              return regions.empty() ? no_id : tracer.area_of(regions.front());
                            });
}

}  // namespace cairnway
