#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "cairnway/draw/crowd_film.hpp"
#include "cairnway/draw/tile_colours.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "draw/grid/painter.hpp"

namespace cairnway {
namespace {

constexpr double picture_side = 800;
constexpr std::size_t most_frames = 320;
/// A large crowd gets fewer frames.
constexpr std::size_t most_dots = 1'000'000;
constexpr std::size_t still_count = 6;
constexpr double still_zoom = 0.65;
constexpr double smallest_dot = 1.2;

Colour colour_of_trip(Point trip) {
  constexpr std::array hues = {rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7)};
  if (std::abs(trip.x) >= std::abs(trip.y)) {
    return hues[trip.x >= 0 ? 0 : 1];
  }
  return hues[trip.y >= 0 ? 2 : 3];
}

/// Dearer ground is drawn greener.
void paint_polygons(const Mesh& mesh, const Viewport& viewport, Canvas& canvas) {
  std::vector<std::vector<std::vector<Point>>> rings(mesh.areas().size());
  for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
    if (const MeshPolygon& record = mesh.polygons()[polygon]; record.walkable) {
      std::vector<Point>& ring = rings[record.area].emplace_back();
      for (const MeshEdge& edge : mesh.edges_of(polygon)) {
        ring.push_back(viewport(edge.from));
      }
    }
  }
  for (std::size_t area = 0; area < rings.size(); ++area) {
    const double dearness = std::max(0.0, 1 - 1 / mesh.areas()[area].cost);
    const Colour colour = mix(colours::ground, rgb(0x9db87a), dearness);
    if (!mesh.frame().is_level()) {
      canvas.polygons(std::move(rings[area]), {colour});
      continue;
    }
    // Floors that lie above one another would cancel out in one shape.
    for (std::vector<Point>& ring : rings[area]) {
      canvas.polygon(std::move(ring), {colour, colour, 0.5});
    }
  }
}

}  // namespace

CrowdFilm::Backdrop CrowdFilm::paint_map() const {
  if (grid_ != nullptr) {
    const Movement movement;
    const GridScene scene = {grid_->grid(), movement, {}};
    const GridPainter painter(scene, CellWindow::whole(scene.grid.shape()), picture_side);
    return {painter.paint(TileColours(scene.grid, movement)),
            painter.at(Point()),
            {painter.scale(), painter.scale()},
            grid_->revision()};
  }
  const Mesh& mesh = mesh_->mesh();
  const bool y_up =
      mesh.frame().coordinates() != MeshCoordinates::cells && !mesh.frame().is_level();
  const Viewport viewport(mesh.bounds().low, mesh.bounds().high, picture_side, 8, y_up);
  Canvas canvas = viewport.canvas(colours::obstacle);
  paint_polygons(mesh, viewport, canvas);
  return {std::move(canvas),
          viewport(Point()),
          {viewport.scale(), y_up ? -viewport.scale() : viewport.scale()},
          mesh_->revision()};
}

void CrowdFilm::shoot(const Crowd& crowd, double time) {
  const std::uint64_t revision = grid_ != nullptr ? grid_->revision() : mesh_->revision();
  const bool is_unchanged = !frames_.empty() && frames_.back().backdrop->revision == revision;
  Frame frame = {time, crowd.summary().arrived,
                 is_unchanged ? frames_.back().backdrop : std::make_shared<Backdrop>(paint_map())};
  const GridLayout layout(grid_ != nullptr ? grid_->grid().shape().topology : Topology::square);
  for (const Agent& agent : crowd.agents()) {
    const Point cell = {agent.position.x, agent.position.y};
    const Point centre = grid_ != nullptr ? layout.centre(cell) - layout.centre({})
                                          : mesh_->mesh().frame().to_plane(agent.position).at;
    frame.dots.push_back(
        {centre, static_cast<float>(agent.radius), agent.id, agent.state == AgentState::obstacle});
  }
  frames_.push_back(std::move(frame));
}

void CrowdFilm::offer(const Crowd& crowd, double time) {
  if (offers_++ % offers_per_frame_ != 0) {
    return;
  }
  shoot(crowd, time);
  const std::size_t limit =
      std::clamp(most_dots / (crowd.size() + 1), 2 * still_count, most_frames);
  if (frames_.size() > limit && frames_.size() % 2 == 1) {
    for (std::size_t index = 2; index < frames_.size(); index += 2) {
      frames_[index / 2] = std::move(frames_[index]);
    }
    frames_.resize(frames_.size() / 2 + 1);
    offers_per_frame_ *= 2;
  }
}

void CrowdFilm::end(const Crowd& crowd, double time) {
  if (frames_.empty() || frames_.back().time != time) {
    shoot(crowd, time);
  }
  std::vector<std::optional<Point>> starts;
  for (const Frame& frame : frames_) {
    for (const Dot& dot : frame.dots) {
      starts.resize(std::max<std::size_t>(starts.size(), dot.id + 1));
      colours_.resize(starts.size());
      const Point start = starts[dot.id].value_or(dot.centre);
      starts[dot.id] = start;
      colours_[dot.id] = dot.is_obstacle ? colours::faint_ink : colour_of_trip(dot.centre - start);
    }
  }
}

double CrowdFilm::frame_seconds() const {
  // In real time if that is smooth, and otherwise faster.
  return frames_.size() > 1 ? std::clamp(frames_[1].time - frames_[0].time, 0.03, 0.08) : 1;
}

Canvas::Circle CrowdFilm::circle_of(const Dot& dot, const Backdrop& backdrop, double zoom) const {
  const Point centre = {dot.centre.x * backdrop.scale.x, dot.centre.y * backdrop.scale.y};
  return {(backdrop.origin + centre) * zoom,
          std::max(dot.radius * backdrop.scale.x * zoom, smallest_dot),
          {colours_[dot.id]}};
}

Canvas CrowdFilm::picture_of(const Frame& frame, Image backdrop, double zoom) const {
  const Point size = {std::ceil(backdrop.width * zoom), std::ceil(backdrop.height * zoom)};
  Canvas canvas(static_cast<int>(size.x), static_cast<int>(size.y));
  canvas.raster({}, size, std::move(backdrop));
  for (const Dot& dot : frame.dots) {
    const Canvas::Circle circle = circle_of(dot, *frame.backdrop, zoom);
    // An obstacle can drift any distance off the map.
    if (Box{{}, size}.grown(circle.radius).contains(circle.centre)) {
      canvas.circle(circle.centre, circle.radius, circle.style);
    }
  }
  return canvas;
}

Figure CrowdFilm::stills() const {
  Figure figure = {.title = fmt::format("A crowd of {}", frames_.back().dots.size()), .columns = 3};
  const std::size_t count = std::min(still_count, frames_.size());
  for (std::size_t index = 0; index < count; ++index) {
    const Frame& frame =
        frames_[index * (frames_.size() - 1) / std::max<std::size_t>(count - 1, 1)];
    // No backdrop is too large for pixels.
    figure.panels.push_back({picture_of(frame, *frame.backdrop->picture.pixels(), still_zoom),
                             fmt::format("time {:.4g}", frame.time),
                             fmt::format("{} arrived", frame.arrived)});
  }
  return figure;
}

}  // namespace cairnway
