#include <algorithm>
#include <cmath>

#include "engine/crowd/grid_country.hpp"

namespace cairnway::crowds {
namespace {

class GridVenue final : public Venue {
 public:
  explicit GridVenue(const GridMap& map)
      : map_(map), layout_(map.grid().shape().topology), bounds_(bounds_of(map.grid().shape())) {}

  std::uint64_t revision() const override { return map_.revision(); }
  Box bounds() const override { return bounds_; }
  const MeshFrame& frame() const override { return frame_; }
  Spot to_plane(Position position) const override {
    return {layout_.centre({position.x, position.y})};
  }
  Position from_plane(Spot spot) const override {
    const Point cells = layout_.is_square() ? spot.at : layout_.to_cells(spot.at);
    return {cells.x, cells.y};
  }
  double default_radius() const override {
    return layout_.is_square() ? Venue::default_radius() : 0.25;
  }
  /// A route may lead across one side of a cell, between two walls.
  Result<> check_width(double radius) const override {
    const double side = distance(layout_.outline()[0], layout_.outline()[1]);
    const double widest = std::floor(side / 2 * 1000) / 1000;
    if (!layout_.is_square() && radius > widest) {
      return Error{"on a " + std::string(name_of(map_.grid().shape().topology)) +
                   " grid an agent must fit through the side of a cell: the radius can be up to " +
                   number_text(widest) + ", not " + number_text(radius)};
    }
    return {};
  }
  bool holds(MeshPoint place) const override { return bounds().contains(place.at); }
  std::int32_t size_of(double radius) const override {
    return static_cast<std::int32_t>(std::ceil(std::min<double>(2 * radius, max_grid_side)));
  }

  std::uint64_t fingerprint() const override {
    const Grid& grid = map_.grid();
    Fingerprint print;
    print.add(bounds().high);
    print.add(static_cast<int>(grid.shape().topology));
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
  GridLayout layout_;
  Box bounds_;
  MeshFrame frame_{MeshCoordinates::cells};
};

}  // namespace

Result<std::unique_ptr<Venue>> venue_of(const GridMap& map) {
  return {std::make_unique<GridVenue>(map)};
}

}  // namespace cairnway::crowds
