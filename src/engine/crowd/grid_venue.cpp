#include <algorithm>
#include <cmath>

#include "engine/crowd/grid_country.hpp"

namespace cairnway::crowds {
namespace {

class GridVenue final : public Venue {
 public:
  explicit GridVenue(const GridMap& map) : map_(map) {}

  std::uint64_t revision() const override { return map_.revision(); }
  Box bounds() const override {
    return {{-0.5, -0.5}, {map_.grid().width() - 0.5, map_.grid().height() - 0.5}};
  }
  const MeshFrame& frame() const override { return frame_; }
  bool holds(MeshPoint place) const override { return bounds().contains(place.at); }
  std::int32_t size_of(double radius) const override {
    return static_cast<std::int32_t>(std::ceil(std::min<double>(2 * radius, max_grid_side)));
  }

  std::uint64_t fingerprint() const override {
    const Grid& grid = map_.grid();
    Fingerprint print;
    print.add(bounds().high);
    for (std::int32_t y = 0; y < grid.height(); ++y) {
      for (std::int32_t x = 0; x < grid.width(); ++x) {
        print.add(grid.tile_at({x, y}));
      }
    }
    for (const Link& link : grid.links()) {
      print.add(centre_of(link.from));
      print.add(centre_of(link.to));
      print.add(link.two_way ? -link.cost - 1 : link.cost);
    }
    return print.value();
  }

  std::unique_ptr<Country> country_for(const Kind& kind) const override {
    return std::make_unique<GridCountry>(map_, kind);
  }

 private:
  const GridMap& map_;
  MeshFrame frame_{MeshCoordinates::cells};
};

}  // namespace

Result<std::unique_ptr<Venue>> venue_of(const GridMap& map) {
  if (const Topology topology = map.grid().shape().topology; topology != Topology::square) {
    return Error{"a crowd needs a square grid or a mesh, not " + std::string(name_of(topology))};
  }
  return {std::make_unique<GridVenue>(map)};
}

}  // namespace cairnway::crowds
