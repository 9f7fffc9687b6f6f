#include <fmt/core.h>
#include <yaml-cpp/binary.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cairnway/core/names.hpp"
#include "cairnway/draw/canvas.hpp"

namespace cairnway {
namespace {

/// A hundredth of a pixel is finer than anyone sees, and keeps files small.
std::string pixels(double value) {
  return number_text(std::round(value * 100) / 100);
}

std::string paint(std::string_view property, Colour colour) {
  if (colour.alpha == 0) {
    return fmt::format(R"( {}="none")", property);
  }
  std::string text =
      fmt::format(R"( {}="#{:02x}{:02x}{:02x}")", property, colour.red, colour.green, colour.blue);
  if (colour.alpha < 255) {
    text += fmt::format(R"( {}-opacity="{:.2f}")", property, colour.alpha / 255.0);
  }
  return text;
}

std::string attributes(const Style& style) {
  std::string text = paint("fill", style.fill);
  if (style.stroke.alpha > 0) {
    text +=
        paint("stroke", style.stroke) + fmt::format(R"( stroke-width="{}")", pixels(style.width));
    if (style.dash > 0) {
      text += fmt::format(R"( stroke-dasharray="{}")", pixels(style.dash));
    }
  }
  return text;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += fmt::format("&#{};", int{letter});
    } else {
      safe += letter;
    }
  }
  return safe;
}

Result<std::string> element(const Canvas::Shape& shape) {
  std::string data;
  for (const std::vector<Point>& run : shape.runs) {
    char command = 'M';
    for (const Point point : run) {
      data.append(1, command).append(pixels(point.x)).append(1, ' ').append(pixels(point.y));
      command = 'L';
    }
    if (shape.closed && !run.empty()) {
      data += 'Z';
    }
  }
  return fmt::format(R"(<path d="{}"{}/>)", data, attributes(shape.style));
}

Result<std::string> element(const Canvas::Circle& circle) {
  return fmt::format(R"(<circle cx="{}" cy="{}" r="{}"{}/>)", pixels(circle.centre.x),
                     pixels(circle.centre.y), pixels(circle.radius), attributes(circle.style));
}

Result<std::string> element(const Canvas::Raster& raster) {
  const auto png = encode_png(raster.image);
  CAIRNWAY_TRY(png);
  return fmt::format(
      R"(<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none" )"
      R"(image-rendering="optimizeSpeed" style="image-rendering:pixelated" )"
      R"(xlink:href="data:image/png;base64,{}"/>)",
      pixels(raster.corner.x), pixels(raster.corner.y), pixels(raster.size.x),
      pixels(raster.size.y),
      YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(png->data()), png->size()));
}

Result<std::string> element(const Canvas::Text& text) {
  const TextStyle& style = text.style;
  constexpr std::array anchors = {"start", "middle", "end"};
  return fmt::format(
      R"(<text x="{}" y="{}" dy="0.35em" font-size="{}" text-anchor="{}"{}{}{}>{}</text>)",
      pixels(text.position.x), pixels(text.position.y), pixels(style.size),
      anchors[static_cast<std::size_t>(style.align)], style.bold ? R"( font-weight="bold")" : "",
      style.halo.alpha > 0 ? R"( paint-order="stroke")" : "",
      attributes({style.colour, style.halo, style.size / 4}), escaped(text.text));
}

}  // namespace

Result<std::string> Canvas::svg() const {
  std::string document = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill-rule="evenodd" )"
      R"(stroke-linecap="round" stroke-linejoin="round" )"
      R"(font-family="DejaVu Sans, Verdana, sans-serif">)"
      "\n"
      R"(<rect width="{0}" height="{1}"{2}/>)"
      "\n",
      width_, height_, paint("fill", background_));
  for (const Item& item : items_) {
    const auto markup = std::visit([](const auto& drawn) { return element(drawn); }, item);
    CAIRNWAY_TRY(markup);
    document.append(*markup).append("\n");
  }
  return document + "</svg>\n";
}

}  // namespace cairnway
