#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cairnway/draw/canvas.hpp"

namespace cairnway {

/// The bytes of the TrueType font that the build embeds.
std::span<const unsigned char> font_bytes();

/// The outlines of a text's letters, to be filled by the non-zero rule.
std::vector<std::vector<Point>> text_outlines(const Canvas::Text& text);

}  // namespace cairnway
