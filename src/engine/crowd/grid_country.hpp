#pragma once

#include <memory>
#include <optional>
#include <set>

#include "cairnway/engine/grid_map.hpp"
#include "engine/crowd/tiling.hpp"
#include "engine/crowd/venue.hpp"

namespace cairnway::crowds {

/// A grid. Walls are the faces of its cells. Routes are those of a square unit that holds
/// the agent, so an agent's centre is in the middle of `size` by `size` cells.
class GridCountry final : public Country {
 public:
  GridCountry(const GridMap& map, const Kind& kind);

  std::span<const WallSegment> walls_near(MeshPoint point, double range,
                                          GroundScratch& scratch) const override;
  std::optional<MeshPoint> walk(MeshPoint from, Point to, GroundScratch& scratch) const override;
  MeshPoint moved(MeshPoint /*from*/, Point to, GroundScratch& /*scratch*/) const override {
    return {to};
  }
  bool is_clear(MeshPoint from, Point to, double radius, GroundScratch& scratch) const override;
  bool leads_to(MeshPoint from, Spot to, GroundScratch& scratch) const override;
  bool is_shortcut(MeshPoint from, Point via, Spot to, double radius,
                   GroundScratch& scratch) const override;
  std::optional<MeshPoint> nearest(Spot spot, double reach) const override;

  Result<> catch_up() override;
  Result<MeshPoint> locate(Position position, std::string_view role, Status blocked) const override;
  void begin_plan(const Errand& errand) override;
  bool advance_plan(const Errand& errand, std::uint64_t budget, const Job& job,
                    Plan& plan) override;
  std::uint64_t flow_cells() const override;
  std::unique_ptr<Flood> begin_flood(Point goal) const override;

  /// The position of the square unit that stands for an agent, if there is room for it nearby.
  std::optional<Cell> unit_at(Point centre) const;
  bool is_open(Point point) const { return cells_.is_open(cells_.cell_holding(point)); }
  Point centre_of_unit(Cell unit) const { return units_.centre(unit) + to_centre_; }
  bool has_links() const { return !links_.empty(); }
  /// Whether a link joins the centres of two units.
  bool is_link(Point from, Point to) const { return links_.contains({from.x, from.y, to.x, to.y}); }
  /// What the unit pays to go straight, or `wall`. A `radius` above 0 must have room too.
  double line_cost(Point from, Point to, double radius = 0) const;
  bool is_uniform() const { return units_.grid().costs().is_uniform(); }
  /// What a cell of the cheapest ground costs to cross.
  double least_cost() const { return units_.grid().costs().cheapest_multiplier(); }

 private:
  /// Whether going straight is clear, and dearer than by `via` by at most `slack` cells.
  bool saves(Point from, Point via, Point to, double radius, double slack) const;
  /// Adds a point to a route, and drops the turns before it that it makes needless.
  void extend(std::vector<Waypoint>& route, Point point, double radius) const;

  const GridMap& map_;
  PathOptions options_;
  /// From the centre of a unit's top-left cell to its middle.
  Point to_centre_;
  /// The rules of single cells, which give the walls, and those of the unit.
  Tiling cells_;
  Tiling units_;
  std::set<std::array<double, 4>> links_;
  /// Without walls, terrain or links, every route is a straight line.
  bool is_open_field_ = false;
  GridSearch search_;
  /// Whether the errand at hand needs the search.
  bool is_searching_ = false;
};

}  // namespace cairnway::crowds
