// Turns a canvas into pixels with Anti-Grain Geometry.
#include <agg_conv_dash.h>
#include <agg_conv_stroke.h>
#include <agg_ellipse.h>
#include <agg_path_storage.h>
#include <agg_pixfmt_rgba.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_renderer_base.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_u.h>

#include <algorithm>

#include "cairnway/draw/canvas.hpp"
#include "draw/font.hpp"

namespace cairnway {
namespace {

constexpr std::int64_t most_pixels = std::int64_t{1} << 28;
/// AGG drops whatever does not fit its store of cells, so lines are drawn a batch at a time.
constexpr std::size_t points_in_batch = 4096;
constexpr unsigned most_cell_blocks = 1 << 15;

agg::rgba8 to_agg(Colour colour) {
  return {colour.red, colour.green, colour.blue, colour.alpha};
}

class Painter {
 public:
  explicit Painter(Image& image)
      : rows_(reinterpret_cast<agg::int8u*>(image.pixels.data()), image.width, image.height,
              image.width * static_cast<int>(sizeof(Colour))),
        format_(rows_),
        target_(format_),
        rasteriser_(most_cell_blocks) {
    rasteriser_.clip_box(0, 0, image.width, image.height);
  }

  void operator()(const Canvas::Shape& shape) {
    if (shape.style.fill.alpha > 0) {
      trace(shape.runs, true);
      fill(path_, shape.style.fill, agg::fill_even_odd);
    }
    std::span<const std::vector<Point>> runs = shape.runs;
    while (!runs.empty() && shape.style.stroke.alpha > 0) {
      std::size_t count = 0;
      for (std::size_t points = 0; count < runs.size() && points < points_in_batch; ++count) {
        points += runs[count].size();
      }
      trace(runs.first(count), shape.closed);
      stroke(shape.style);
      runs = runs.subspan(count);
    }
  }

  void operator()(const Canvas::Circle& circle) {
    agg::ellipse outline(circle.centre.x, circle.centre.y, circle.radius, circle.radius);
    path_.remove_all();
    path_.concat_path(outline);
    fill(path_, circle.style.fill);
    stroke(circle.style);
  }

  void operator()(const Canvas::Raster& raster) {
    const Image& image = raster.image;
    const auto nearest = [](double value) { return static_cast<int>(std::lround(value)); };
    const int left = nearest(raster.corner.x);
    const int top = nearest(raster.corner.y);
    const int width = nearest(raster.corner.x + raster.size.x) - left;
    const int height = nearest(raster.corner.y + raster.size.y) - top;
    const auto source = [](std::int64_t pixel, std::int64_t pixels, std::int64_t cells) {
      return static_cast<std::size_t>((2 * pixel + 1) * cells / (2 * pixels));
    };
    for (int y = 0; y < height; ++y) {
      const Colour* row = &image.pixels[source(y, height, image.height) * image.width];
      for (int x = 0; x < width; ++x) {
        target_.blend_pixel(left + x, top + y, to_agg(row[source(x, width, image.width)]), 255);
      }
    }
  }

  void operator()(const Canvas::Text& text) {
    const TextStyle& style = text.style;
    trace(text_outlines(text), true);
    stroke({.stroke = style.halo, .width = style.size / 4});
    fill(path_, style.colour);
    if (style.bold) {
      stroke({.stroke = style.colour, .width = style.size / 22});
    }
  }

 private:
  void trace(std::span<const std::vector<Point>> runs, bool closed) {
    path_.remove_all();
    for (const std::vector<Point>& run : runs) {
      if (run.empty()) {
        continue;
      }
      path_.move_to(run.front().x, run.front().y);
      for (const Point point : std::span(run).subspan(1)) {
        path_.line_to(point.x, point.y);
      }
      if (closed) {
        path_.close_polygon();
      }
    }
  }

  template <class Outline>
  void fill(Outline& outline, Colour colour, agg::filling_rule_e rule = agg::fill_non_zero) {
    if (colour.alpha == 0) {
      return;
    }
    rasteriser_.reset();
    rasteriser_.filling_rule(rule);
    rasteriser_.add_path(outline);
    agg::render_scanlines_aa_solid(rasteriser_, scanline_, target_, to_agg(colour));
  }

  template <class Line>
  void stroke_line(Line& line, const Style& style) {
    agg::conv_stroke<Line> outline(line);
    outline.width(style.width);
    outline.line_cap(agg::round_cap);
    outline.line_join(agg::round_join);
    fill(outline, style.stroke);
  }

  void stroke(const Style& style) {
    if (style.dash > 0) {
      agg::conv_dash<agg::path_storage> dashes(path_);
      dashes.add_dash(style.dash, style.dash);
      stroke_line(dashes, style);
    } else {
      stroke_line(path_, style);
    }
  }

  agg::rendering_buffer rows_;
  agg::pixfmt_rgba32 format_;
  agg::renderer_base<agg::pixfmt_rgba32> target_;
  /// Clips in floating point, so that shapes far outside the picture cannot overflow.
  agg::rasterizer_scanline_aa<agg::rasterizer_sl_clip_dbl> rasteriser_;
  agg::scanline_u8 scanline_;
  agg::path_storage path_;
};

}  // namespace

Result<Image> Canvas::pixels() const {
  const std::int64_t count = std::int64_t{width_} * height_;
  if (width_ < 1 || height_ < 1 || count > most_pixels) {
    return Error{"cannot draw a picture of " + std::to_string(width_) + " x " +
                 std::to_string(height_) + " pixels"};
  }
  Image image{width_, height_, std::vector<Colour>(static_cast<std::size_t>(count), background_)};
  Painter painter(image);
  for (const Item& item : items_) {
    std::visit(painter, item);
  }
  return image;
}

}  // namespace cairnway
