#include <algorithm>
#include <cmath>

#include "engine/crowd/venue.hpp"
#include "engine/mesh/rules.hpp"

namespace cairnway::crowds {
namespace {

class MeshCountry final : public Country {
 public:
  MeshCountry(const MeshMap& map, const Kind& kind)
      : map_(map),
        mesh_(map.mesh()),
        options_{.method = Method::corridor, .agent = {.terrain = kind.terrain}, .closest = true} {}

  /// A 3D level has the radius baked in. A trace of one keeps the centre off its edge.
  double wall_distance(double radius) const override {
    return mesh_.frame().is_level() ? radius / 100 : radius;
  }
  std::span<const WallSegment> walls_near(MeshPoint point, double range,
                                          GroundScratch& scratch) const override {
    return scratch.probe.walls_near(mesh_, point, range, rules_.costs);
  }
  std::optional<MeshPoint> walk(MeshPoint from, Point to, GroundScratch& scratch) const override {
    const RayEnd end = scratch.probe.cast_ray(mesh_, from, to, rules_.costs);
    return end.wall ? std::nullopt : std::optional(end.point);
  }
  MeshPoint moved(MeshPoint from, Point to, GroundScratch& scratch) const override {
    return contains(from.polygon, to) ? MeshPoint{to, from.polygon}
                                      : scratch.probe.cast_ray(mesh_, from, to, rules_.costs).point;
  }
  bool is_clear(MeshPoint from, Point to, double radius, GroundScratch& scratch) const override {
    return scratch.probe.is_clear(mesh_, from, to, radius * (1 - 1e-7), rules_.costs);
  }
  bool leads_to(MeshPoint from, Spot to, GroundScratch& scratch) const override {
    return cost_of_line(from, to, scratch) < endless;
  }

  bool is_shortcut(MeshPoint from, Point via, Spot to, double radius,
                   GroundScratch& scratch) const override {
    const double direct = cost_of_line(from, to, scratch);
    if (direct == endless ||
        (!mesh_.frame().is_level() && !is_clear(from, to.at, 0.8 * radius, scratch))) {
      return false;
    }
    if (rules_.even_cost != 0) {
      return true;
    }
    const RayEnd first = scratch.probe.cast_ray(mesh_, from, via, rules_.costs);
    return direct <= 1.02 * (first.cost + cost_of_line(first.point, to, scratch));
  }

  std::optional<MeshPoint> nearest(Spot spot, double reach) const override {
    return nearest_point(mesh_, spot, reach, [&](PolygonId polygon) {
      return is_open(mesh_.polygons()[polygon], rules_.costs);
    });
  }
  double height_at(MeshPoint point) const override { return mesh_.height_at(point); }

  Result<> catch_up() override {
    const auto rules = resolve_rules(map_.state(), {.terrain = options_.agent.terrain}, costs_);
    CAIRNWAY_TRY(rules);
    rules_ = *rules;
    return {};
  }

  Result<MeshPoint> locate(Position position, std::string_view role,
                           Status blocked) const override {
    MeshSearch::State& search = search_.state();
    if (!stand(mesh_, rules_, position, search.probe, search.start)) {
      return cannot_stand(mesh_, rules_, position, role, blocked);
    }
    return MeshPoint{search.start.at, search.start.polygons.front()};
  }

  void begin_plan(const Errand& errand) override {
    if (!mesh_.frame().is_level()) {
      // An agent may touch a wall, and coordinates in degrees do not convert back exactly.
      options_.agent.radius = errand.radius * (1 - 1e-6);
      options_.agent.snap = errand.radius / 2;
    }
    if (!mesh_.obstacles().empty()) {
      // Otherwise the work of a search would depend on what the map had been asked before.
      map_.state().ensure_parts();
    }
    search_.state().journal.start();
  }

  bool advance_plan(const Errand& errand, std::uint64_t budget, const Job& job,
                    Plan& plan) override {
    const MeshFrame& frame = mesh_.frame();
    options_.budget = budget;
    const Status status =
        map_.find_path(position_of(mesh_, errand.start), frame.from_plane(errand.goal), options_,
                       search_, path_, job);
    plan.reaches_goal = status == Status::ok;
    plan.expanded = path_.expanded;
    for (const Position position : path_.points) {
      plan.route.push_back({frame.to_plane(position)});
    }
    for (const LinkStep& step : path_.links) {
      plan.route[step.point].starts_link = 1;
    }
    return status != Status::out_of_budget && status != Status::cancelled;
  }

 private:
  bool contains(PolygonId polygon, Point point) const {
    const std::span<const MeshEdge> edges = mesh_.edges_of(polygon);
    Point from = edges.back().from;
    double least = 0;
    for (const MeshEdge& edge : edges) {
      least = std::min(least, cross(edge.from - from, point - from));
      from = edge.from;
    }
    return least == 0;
  }

  /// Endless if a wall is in the way, or the line ends on another floor.
  double cost_of_line(MeshPoint from, Spot to, GroundScratch& scratch) const {
    const RayEnd end = scratch.probe.cast_ray(mesh_, from, to.at, rules_.costs);
    const double rise = std::abs(mesh_.height_at(end.point) - to.height);
    return !end.wall && rise <= mesh_.agent().height / 2 ? end.cost : endless;
  }

  const MeshMap& map_;
  const Mesh& mesh_;
  MeshPathOptions options_;
  std::vector<double> costs_;
  MeshRules rules_;
  MeshSearch search_;
  MeshPath path_;
};

class MeshVenue final : public Venue {
 public:
  explicit MeshVenue(const MeshMap& map) : map_(map) {}

  std::uint64_t revision() const override { return map_.revision(); }
  Box bounds() const override { return map_.mesh().bounds(); }
  const MeshFrame& frame() const override { return map_.mesh().frame(); }
  BakedAgent baked_agent() const override { return map_.mesh().agent(); }
  double default_radius() const override {
    return baked_agent().radius > 0 ? baked_agent().radius : Venue::default_radius();
  }
  Result<> check_width(double radius) const override {
    if (const double baked = baked_agent().radius;
        frame().is_level() && baked > 0 && radius > baked) {
      return Error{"this 3D level was baked for a radius of " + number_text(baked) +
                   ": bake it again for a radius of " + number_text(radius)};
    }
    return {};
  }
  bool can_approach(Status refusal) const override {
    return refusal == Status::goal_blocked || refusal == Status::out_of_bounds;
  }
  bool holds(MeshPoint place) const override {
    const std::span<const MeshPolygon> polygons = map_.mesh().polygons();
    return place.polygon < polygons.size() && polygons[place.polygon].walkable;
  }

  std::uint64_t fingerprint() const override {
    const Mesh& mesh = map_.mesh();
    Fingerprint print;
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
      const MeshPolygon& record = mesh.polygons()[polygon];
      print.add(record.walkable ? mesh.areas()[record.area].cost : 0);
      for (const MeshEdge& edge : mesh.edges_of(polygon)) {
        print.add(edge.from);
      }
    }
    for (LinkEnd end = 0; end < 2 * mesh.links().size(); ++end) {
      print.add(mesh.link_end(end).at);
    }
    return print.value();
  }

  std::unique_ptr<Country> country_for(const Kind& kind) const override {
    return std::make_unique<MeshCountry>(map_, kind);
  }

 private:
  const MeshMap& map_;
};

}  // namespace

Result<std::unique_ptr<Venue>> venue_of(const MeshMap& map) {
  if (map.mesh().bounds().empty()) {
    return Error{"a crowd needs a mesh with some ground"};
  }
  return {std::make_unique<MeshVenue>(map)};
}

}  // namespace cairnway::crowds
