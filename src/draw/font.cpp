#include "draw/font.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb_truetype.h>

#include "core/utf8.hpp"

namespace cairnway {
namespace {

constexpr int pieces_in_curve = 5;
/// The baseline lies this many ems below the middle of a text.
constexpr double baseline_drop = 0.35;
/// Bold letters are thickened with a stroke, and spaced to match the bold face that SVG uses.
constexpr double bold_widening = 1.1;

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo info = [] {
    stbtt_fontinfo opened{};
    stbtt_InitFont(&opened, font_bytes().data(), 0);
    return opened;
  }();
  return info;
}

/// Pixels for each unit of the font, across and down.
Point scale_of(const TextStyle& style) {
  const double scale = stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(style.size));
  return {style.bold ? scale * bold_widening : scale, -scale};
}

int advance_of(char32_t code) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(&font(), static_cast<int>(code), &advance, nullptr);
  return advance;
}

void add_letter(char32_t code, Point origin, Point scale, std::vector<std::vector<Point>>& rings) {
  const auto place = [&](double x, double y) { return origin + Point{x * scale.x, y * scale.y}; };
  stbtt_vertex* vertices = nullptr;
  const int count = stbtt_GetCodepointShape(&font(), static_cast<int>(code), &vertices);
  for (const stbtt_vertex& vertex : std::span(vertices, static_cast<std::size_t>(count))) {
    const Point end = place(vertex.x, vertex.y);
    if (vertex.type == STBTT_vmove) {
      rings.emplace_back();
    } else if (vertex.type == STBTT_vcurve) {
      const Point start = rings.back().back();
      const Point control = place(vertex.cx, vertex.cy);
      for (int piece = 1; piece < pieces_in_curve; ++piece) {
        const double t = static_cast<double>(piece) / pieces_in_curve;
        rings.back().push_back(start * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) +
                               end * (t * t));
      }
    }
    rings.back().push_back(end);
  }
  stbtt_FreeShape(&font(), vertices);
}

}  // namespace

double text_width(std::string_view text, const TextStyle& style) {
  double units = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    units += advance_of(character.code);
    text.remove_prefix(character.size);
  }
  return units * scale_of(style).x;
}

std::vector<std::vector<Point>> text_outlines(const Canvas::Text& text) {
  const Point scale = scale_of(text.style);
  const double share_on_left = static_cast<double>(text.style.align) / 2;
  Point origin{text.position.x - share_on_left * text_width(text.text, text.style),
               std::round(text.position.y + baseline_drop * text.style.size)};
  std::vector<std::vector<Point>> rings;
  for (std::string_view rest = text.text; !rest.empty();) {
    const Character character = first_character(rest);
    add_letter(character.code, origin, scale, rings);
    origin.x += advance_of(character.code) * scale.x;
    rest.remove_prefix(character.size);
  }
  return rings;
}

}  // namespace cairnway
