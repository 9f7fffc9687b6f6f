#include "cairnway/draw/graph_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "cairnway/draw/figure.hpp"

namespace cairnway {
namespace {

/// Up to these sizes every node is named, every weight is written, and the whole graph is shown.
constexpr std::size_t most_named_nodes = 80;
constexpr std::size_t most_written_weights = 60;
constexpr std::size_t most_uncut_nodes = 2000;
constexpr std::size_t most_named_stops = 12;

using Line = std::vector<Point>;

/// The nodes' places that the picture must show.
Line extent_of(const Graph& graph, std::span<const Point> places, const GraphOverlay& overlay) {
  Line shown;
  if (graph.node_count() > most_uncut_nodes && overlay.heat.empty()) {
    for (const GraphRoute& route : overlay.routes) {
      for (const NodeId node : route.nodes) {
        shown.push_back(places[node]);
      }
    }
    std::erase_if(shown, std::not_fn(is_known));
  }
  if (shown.size() < 2) {
    shown.assign(places.begin(), places.end());
    std::erase_if(shown, std::not_fn(is_known));
    return shown;
  }
  const auto [left, right] = std::ranges::minmax(shown, {}, &Point::x);
  const auto [low, high] = std::ranges::minmax(shown, {}, &Point::y);
  const double border = std::max(right.x - left.x, high.y - low.y) / 5;
  return {{left.x - border, low.y - border}, {right.x + border, high.y + border}};
}

/// What longitudes are multiplied by, so that shapes look as they do on the ground.
double x_scale_of(const Graph& graph, const Line& extent) {
  if (!graph.header().geographic || extent.empty()) {
    return 1;
  }
  const auto [low, high] = std::ranges::minmax(extent, {}, &Point::y);
  return std::max(0.2, std::cos((low.y + high.y) / 2 * std::numbers::pi / 180));
}

Viewport viewport_of(Line extent, double x_scale, double longest_side, double margin) {
  for (Point& point : extent) {
    point.x *= x_scale;
  }
  return Viewport::around(extent, longest_side, margin, true);
}

/// Whether a route takes the short way over the 180th meridian.
bool crosses_the_pacific(std::span<const Point> places, const GraphOverlay& overlay) {
  const auto crosses = [places](NodeId a, NodeId b) {
    return std::abs(places[a].x - places[b].x) > 180;
  };
  return std::ranges::any_of(overlay.routes, [&](const GraphRoute& route) {
    return std::ranges::adjacent_find(route.nodes, crosses) != route.nodes.end();
  });
}

class GraphPainter {
 public:
  GraphPainter(const Graph& graph, std::span<const Point> places, const GraphOverlay& overlay,
               const Line& extent, double longest_side)
      : graph_(graph),
        places_(places),
        overlay_(overlay),
        edges_(graph.edges()),
        small_(graph.node_count() <= most_named_nodes),
        x_scale_(x_scale_of(graph, extent)),
        view_(viewport_of(extent, x_scale_, longest_side, 60)),
        canvas_(view_.canvas()) {}

  Canvas paint() && {
    paint_edges();
    if (small_ && graph_.directed()) {
      paint_arrowheads();
    }
    const bool dots = graph_.node_count() <= most_uncut_nodes;
    if (!dots && !overlay_.heat.empty()) {
      paint_tint();
    }
    for (std::size_t position = overlay_.routes.size(); position-- > 0;) {
      paint_route(overlay_.routes[position], position);
    }
    if (small_ && edges_.size() <= most_written_weights) {
      paint_weights();
    }
    if (dots) {
      paint_dots();
    }
    paint_ends_and_names();
    return std::move(canvas_);
  }

 private:
  static constexpr double node_radius = 6;

  Point pixel(Point place) const { return view_({place.x * x_scale_, place.y}); }
  Point pixel(NodeId node) const { return pixel(places_[node]); }
  bool is_visible(Point at) const {
    return at.x >= 0 && at.y >= 0 && at.x < canvas_.width() && at.y < canvas_.height();
  }
  bool is_drawn(const Edge& edge) const {
    return edge.weight.is_finite() && is_known(places_[edge.from]) && is_known(places_[edge.to]);
  }

  /// The pixels along an edge, starting from its end at `from`.
  Line line_of(EdgeId edge, NodeId from, NodeId to) const {
    const auto shape = overlay_.shape_of ? overlay_.shape_of(edge) : std::span<const Point>();
    if (shape.empty()) {
      return {pixel(from), pixel(to)};
    }
    Line line;
    for (const Point point : shape) {
      line.push_back(pixel(point));
    }
    if (distance(line.back(), pixel(from)) < distance(line.front(), pixel(from))) {
      std::ranges::reverse(line);
    }
    return line;
  }

  /// Edges that join the same two pixels are drawn once, which bounds the size of the picture.
  void paint_edges() {
    std::set<std::array<long, 4>> drawn;
    std::vector<Line> lines;
    for (EdgeId id = 0; id < edges_.size(); ++id) {
      const Edge& edge = edges_[id];
      if (!is_drawn(edge) || (!is_visible(pixel(edge.from)) && !is_visible(pixel(edge.to)))) {
        continue;
      }
      Line line = line_of(id, std::min(edge.from, edge.to), std::max(edge.from, edge.to));
      const std::array key{std::lround(line.front().x), std::lround(line.front().y),
                           std::lround(line.back().x), std::lround(line.back().y)};
      if (drawn.insert(key).second || line.size() > 2) {
        lines.push_back(std::move(line));
      }
    }
    const double width = small_ ? 1.5 : lines.size() > 20000 ? 0.5 : 0.9;
    canvas_.lines(std::move(lines), {.stroke = colours::outline, .width = width});
  }

  void paint_arrowheads() {
    for (EdgeId id = 0; id < edges_.size(); ++id) {
      const Edge& edge = edges_[id];
      const Line line = is_drawn(edge) ? line_of(id, edge.from, edge.to) : Line(2);
      const Point tip = line.back();
      const Point along = tip - line[line.size() - 2];
      if (length(along) > 4 * node_radius) {
        const Point unit = along * (1 / length(along));
        canvas_.arrow(tip - unit * (4 * node_radius), tip - unit * (2 * node_radius), 9,
                      {.stroke = colours::outline, .width = 1.5});
      }
    }
  }

  /// Each weight of a directed graph stands nearer to its edge's start, so opposite edges differ.
  void paint_weights() {
    std::map<std::pair<NodeId, NodeId>, std::string> texts;
    for (const Edge& edge : edges_) {
      if (is_drawn(edge) && edge.from != edge.to) {
        std::string& text = texts[{edge.from, edge.to}];
        const double rounded = std::round(edge.weight.value() * 1000) / 1000;
        const bool is_long = !edge.weight.is_whole() && std::abs(rounded) >= 0.1;
        text += (text.empty() ? "" : ", ") + (is_long ? GraphCost(rounded) : edge.weight).text();
      }
    }
    for (const auto& [ends, text] : texts) {
      const bool two_ways = texts.contains({ends.second, ends.first});
      const Point from = pixel(ends.first);
      canvas_.text(from + (pixel(ends.second) - from) * (two_ways ? 0.3 : 0.5), text,
                   {.size = 12,
                    .colour = colours::faint_ink,
                    .align = Align::centre,
                    .halo = colours::paper});
    }
  }

  void paint_route(const GraphRoute& route, std::size_t position) {
    Line points;
    for (std::size_t step = 0; step < route.nodes.size(); ++step) {
      if (step > 0 && !route.edges.empty()) {
        const Line line = line_of(route.edges[step - 1], route.nodes[step - 1], route.nodes[step]);
        points.insert(points.end(), line.begin() + 1, line.end());
      } else {
        points.push_back(pixel(route.nodes[step]));
      }
    }
    std::erase_if(points, std::not_fn(is_known));
    // Later routes are wider, so that they show where they run beneath earlier ones.
    const double width = 3 + 3 * static_cast<double>(std::min<std::size_t>(position, 3));
    draw_route(canvas_, std::move(points), width, route_colour(position));
  }

  bool has_heat(NodeId node) const {
    return !overlay_.heat.empty() && !std::isnan(overlay_.heat[node]);
  }

  void paint_dots() {
    for (NodeId node = 0; node < graph_.node_count(); ++node) {
      const Colour fill = has_heat(node) ? heat(overlay_.heat[node]) : colours::paper;
      const double radius = has_heat(node) ? 3.5 : 2;
      if (is_visible(pixel(node))) {
        canvas_.circle(pixel(node), small_ ? node_radius : radius,
                       {.fill = fill, .stroke = colours::faint_ink, .width = small_ ? 1.5 : 0.6});
      }
    }
  }

  /// The heat of a large graph, as one image with a spot for each node.
  void paint_tint() {
    constexpr int spot = 3;
    Image tint{canvas_.width() / spot + 1, canvas_.height() / spot + 1};
    tint.pixels.resize(std::size_t{1} * tint.width * tint.height);
    for (NodeId node = 0; node < graph_.node_count(); ++node) {
      if (const Point at = pixel(node); is_visible(at) && has_heat(node)) {
        tint.pixels[static_cast<int>(at.y / spot) * tint.width + static_cast<int>(at.x / spot)] =
            heat(overlay_.heat[node]);
      }
    }
    const Point size{1.0 * spot * tint.width, 1.0 * spot * tint.height};
    canvas_.raster({0, 0}, size, std::move(tint));
  }

  void paint_ends_and_names() {
    std::set<NodeId> named;
    for (NodeId node = 0; small_ && node < graph_.node_count(); ++node) {
      named.insert(node);
    }
    if (!overlay_.routes.empty() && overlay_.routes.front().nodes.size() <= most_named_stops) {
      named.insert(overlay_.routes.front().nodes.begin(), overlay_.routes.front().nodes.end());
    }
    for (const auto& [ends, draw] :
         {std::pair(&overlay_.starts, &draw_start), std::pair(&overlay_.goals, &draw_goal)}) {
      for (const NodeId node : *ends) {
        if (is_visible(pixel(node))) {
          draw(canvas_, pixel(node), 8);
        }
        if (ends->size() <= most_named_stops) {
          named.insert(node);
        }
      }
    }
    for (const NodeId node : named) {
      const std::string value = overlay_.values.empty() ? "" : ": " + overlay_.values[node];
      if (is_visible(pixel(node))) {
        canvas_.text(pixel(node) - Point{0, 18}, display_name(graph_, node) + value,
                     {.size = 13, .align = Align::centre, .bold = true, .halo = colours::paper});
      }
    }
  }

  const Graph& graph_;
  std::span<const Point> places_;
  const GraphOverlay& overlay_;
  std::vector<Edge> edges_;
  bool small_;
  double x_scale_;
  Viewport view_;
  Canvas canvas_;
};

}  // namespace

Canvas draw_graph(const Graph& graph, std::span<const Point> places, const GraphOverlay& overlay,
                  double longest_side) {
  if (!graph.header().geographic || !crosses_the_pacific(places, overlay)) {
    return GraphPainter(graph, places, overlay, extent_of(graph, places, overlay), longest_side)
        .paint();
  }
  // The world is cut along the Atlantic instead, and edges run straight.
  constexpr double mid_atlantic = -30;
  Line turned(places.begin(), places.end());
  for (Point& place : turned) {
    place.x += place.x < mid_atlantic ? 360 : 0;
  }
  GraphOverlay straight = overlay;
  straight.shape_of = nullptr;
  return GraphPainter(graph, turned, straight, extent_of(graph, turned, straight), longest_side)
      .paint();
}

Colour route_colour(std::size_t position) {
  return position == 0 ? colours::route : category_colour(position - 1);
}

std::string display_name(const Graph& graph, NodeId node) {
  const std::vector<std::string>& labels = graph.header().labels;
  return labels.empty() || labels[node].empty() ? graph.name(node) : labels[node];
}

}  // namespace cairnway
