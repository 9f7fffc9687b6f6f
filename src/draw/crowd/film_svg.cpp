#include <fmt/core.h>

#include <optional>

#include "cairnway/draw/crowd_film.hpp"

// The animation is SMIL, which browsers play without a script.

namespace cairnway {
namespace {

/// Steps an attribute through `values`, each of which ends in a semicolon.
std::string animation(std::string_view attribute, std::string_view values, double seconds,
                      std::string_view mode) {
  values.remove_suffix(1);
  return fmt::format(
      R"(<animate attributeName="{}" values="{}" dur="{:.2f}s" calcMode="{}" repeatCount="indefinite"/>)",
      attribute, values, seconds, mode);
}

}  // namespace

/// `cursors` holds how far each frame's dots have been read, as ids are asked for in rising order.
std::string CrowdFilm::svg_track(AgentId id, std::vector<std::size_t>& cursors) const {
  std::vector<std::optional<Canvas::Circle>> circles(frames_.size());
  std::optional<Canvas::Circle> first;
  for (std::size_t index = 0; index < frames_.size(); ++index) {
    const Frame& frame = frames_[index];
    if (cursors[index] < frame.dots.size() && frame.dots[cursors[index]].id == id) {
      circles[index] = circle_of(frame.dots[cursors[index]++], *frame.backdrop);
      first = first ? first : circles[index];
    }
  }
  if (!first) {
    return {};
  }
  std::string xs;
  std::string ys;
  std::string shown;
  Point centre = first->centre;
  for (const auto& circle : circles) {
    centre = circle ? circle->centre : centre;
    xs += fmt::format("{:.1f};", centre.x);
    ys += fmt::format("{:.1f};", centre.y);
    shown += circle ? "1;" : "0;";
  }
  const double seconds = frame_seconds() * static_cast<double>(frames_.size());
  const bool comes_or_goes = shown.find('0') != std::string::npos;
  const Colour fill = first->style.fill;
  return fmt::format(
      "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.2f}\" "
      "fill=\"#{:02x}{:02x}{:02x}\">{}{}{}</circle>\n",
      first->centre.x, first->centre.y, first->radius, fill.red, fill.green, fill.blue,
      animation("cx", xs, seconds, "linear"), animation("cy", ys, seconds, "linear"),
      comes_or_goes ? animation("opacity", shown, seconds, "discrete") : "");
}

Result<std::string> CrowdFilm::svg() const {
  const Canvas& size = frames_.front().backdrop->picture;
  std::string document = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\">\n",
      size.width(), size.height());
  const auto count = static_cast<double>(frames_.size());
  for (std::size_t index = 0; index < frames_.size(); ++index) {
    if (index > 0 && frames_[index].backdrop == frames_[index - 1].backdrop) {
      continue;
    }
    const auto picture = frames_[index].backdrop->picture.svg();
    CAIRNWAY_TRY(picture);
    // Each later state of the map covers the one before, from its frame on.
    document +=
        index == 0
            ? *picture
            : fmt::format(R"(<g opacity="0"><animate attributeName="opacity" values="0;1" )"
                          R"(keyTimes="0;{:.4f}" dur="{:.2f}s" calcMode="discrete" )"
                          R"(repeatCount="indefinite"/>{}</g>)",
                          static_cast<double>(index) / count, frame_seconds() * count, *picture);
  }
  std::vector<std::size_t> cursors(frames_.size());
  for (AgentId id = 0; id < colours_.size(); ++id) {
    document += svg_track(id, cursors);
  }
  return document + "</svg>\n";
}

}  // namespace cairnway
