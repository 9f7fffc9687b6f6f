#include "cairnway/draw/figure.hpp"

#include <algorithm>
#include <utility>

namespace cairnway {
namespace {

constexpr int margin = 20;
constexpr int gap = 18;
constexpr int line_height = 22;
constexpr int narrowest = 460;
constexpr double mark_width = 22;
constexpr int ramp_width = 140;
constexpr TextStyle title_style{.size = 19, .bold = true};
constexpr TextStyle subtitle_style{.size = 14, .colour = colours::faint_ink};
constexpr TextStyle heading_style{.size = 15, .bold = true};
constexpr TextStyle small_style{.size = 13, .colour = colours::faint_ink};

int width_of(std::string_view text, const TextStyle& style) {
  return static_cast<int>(std::ceil(text_width(text, style)));
}

/// Stacks lines of text and pictures from the top down, or in rows from the left.
class Sheet {
 public:
  void add_text(std::string_view text, const TextStyle& style) {
    if (!text.empty()) {
      Canvas line(width_of(text, style), static_cast<int>(style.size) + 8);
      line.text({0, line.height() / 2.0}, text, style);
      add_below(std::move(line), 0);
    }
  }

  void add_below(Canvas picture, int space) {
    row_top_ = height_ + (height_ > 0 ? space : 0);
    put(std::move(picture), 0);
  }

  void add_beside(Canvas picture, int space) { put(std::move(picture), row_end_ + space); }

  bool empty() const { return pieces_.empty(); }
  int width() const { return width_; }
  int row_end() const { return row_end_; }

  Canvas finish(int border = 0) && {
    Canvas whole(width_ + 2 * border, height_ + 2 * border);
    for (auto& [corner, picture] : pieces_) {
      whole.place(centre_of({corner.x + border, corner.y + border}), std::move(picture));
    }
    return whole;
  }

 private:
  void put(Canvas picture, int left) {
    row_end_ = left + picture.width();
    width_ = std::max(width_, row_end_);
    height_ = std::max(height_, row_top_ + picture.height());
    pieces_.emplace_back(Cell{left, row_top_}, std::move(picture));
  }

  std::vector<std::pair<Cell, Canvas>> pieces_;
  int width_ = 0;
  int height_ = 0;
  int row_top_ = 0;
  int row_end_ = 0;
};

Canvas labelled(Panel panel) {
  Sheet sheet;
  sheet.add_text(panel.title, heading_style);
  sheet.add_text(panel.caption, small_style);
  sheet.add_below(std::move(panel.picture), 4);
  return std::move(sheet).finish();
}

Canvas key_for(const LegendEntry& entry) {
  Canvas key(static_cast<int>(mark_width) + width_of(entry.label, small_style), line_height);
  const Point middle{8, line_height / 2.0};
  switch (entry.mark) {
    case LegendEntry::Mark::area:
      key.rectangle(middle - Point{6.5, 6.5}, {13, 13}, {entry.colour, colours::outline});
      break;
    case LegendEntry::Mark::line:
      key.line({middle - Point{6, 0}, middle + Point{7, 0}}, {.stroke = entry.colour, .width = 3});
      break;
    case LegendEntry::Mark::start:
      draw_start(key, middle, 6);
      break;
    case LegendEntry::Mark::goal:
      draw_goal(key, middle, 6);
      break;
  }
  key.text({mark_width, middle.y}, entry.label, small_style);
  return key;
}

Canvas key_for(const HeatScale& scale) {
  const std::string before = scale.label + ": " + scale.low;
  const int left = width_of(before, small_style) + 6;
  Canvas key(left + ramp_width + 6 + width_of(scale.high, small_style), line_height);
  Image ramp{ramp_width, 1};
  for (int x = 0; x < ramp_width; ++x) {
    ramp.pixels.push_back(heat(scale.from + (1 - scale.from) * x / (ramp_width - 1)));
  }
  key.text({0, line_height / 2.0}, before, small_style);
  key.raster(centre_of({left, 5}), {ramp_width, line_height - 10}, std::move(ramp));
  key.text({left + ramp_width + 6.0, line_height / 2.0}, scale.high, small_style);
  return key;
}

Canvas legend_of(const Figure& figure, int width) {
  Sheet sheet;
  const auto add = [&](Canvas key) {
    if (sheet.empty() || sheet.row_end() + gap + key.width() > width) {
      sheet.add_below(std::move(key), 0);
    } else {
      sheet.add_beside(std::move(key), gap);
    }
  };
  if (figure.scale) {
    add(key_for(*figure.scale));
  }
  for (const LegendEntry& entry : figure.legend) {
    add(key_for(entry));
  }
  return std::move(sheet).finish();
}

}  // namespace

void draw_route(Canvas& canvas, std::vector<Point> points, double width, Colour colour) {
  canvas.line(points, {.stroke = colours::paper.with_opacity(0.85), .width = width * 1.5 + 1});
  canvas.line(std::move(points), {.stroke = colour, .width = width});
}

void draw_start(Canvas& canvas, Point position, double radius) {
  canvas.circle(position, radius, {colours::start, colours::paper, radius / 3.5});
}

void draw_goal(Canvas& canvas, Point position, double radius) {
  const Point across{radius * 1.3, 0};
  const Point down{0, radius * 1.3};
  canvas.polygon({position - across, position - down, position + across, position + down},
                 {colours::goal, colours::paper, radius / 3.5});
}

Canvas compose(Figure figure) {
  std::vector<Canvas> panels;
  int column_width = 0;
  for (Panel& panel : figure.panels) {
    panels.push_back(labelled(std::move(panel)));
    column_width = std::max(column_width, panels.back().width());
  }
  Sheet sheet;
  sheet.add_text(figure.title, title_style);
  sheet.add_text(figure.subtitle, subtitle_style);
  for (std::size_t index = 0; index < panels.size(); ++index) {
    const int column = static_cast<int>(index) % std::max(1, figure.columns);
    if (column == 0) {
      sheet.add_below(std::move(panels[index]), index == 0 ? gap / 2 : gap);
    } else {
      sheet.add_beside(std::move(panels[index]), column * (column_width + gap) - sheet.row_end());
    }
  }
  if (figure.scale || !figure.legend.empty()) {
    sheet.add_below(legend_of(figure, std::max(sheet.width(), narrowest)), gap / 2);
  }
  return std::move(sheet).finish(margin);
}

}  // namespace cairnway
