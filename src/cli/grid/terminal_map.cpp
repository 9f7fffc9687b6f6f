#include "cli/grid/terminal_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cairnway/draw/tile_colours.hpp"

namespace cairnway::cli {
namespace {

/// A map may be this tall whatever the screen's height, since terminals scroll.
constexpr int rows_always_allowed = 64;
constexpr std::string_view reset_colours = "\x1b[0m";

/// One cell of the drawing.
struct Glyph {
  std::string_view symbol;
  Colour colour;
  /// Whether the symbol is shown in colour too, where plain ground needs none.
  bool is_mark = false;
};

std::string_view ground_symbol(double cost) {
  constexpr std::string_view digits = "0.23456789";
  if (!std::isfinite(cost)) {
    return cost == wall ? "#" : "?";
  }
  const bool is_digit = cost == std::floor(cost) && cost < 10;
  return is_digit ? digits.substr(static_cast<std::size_t>(cost), 1) : "+";
}

/// The escape that sets the text's colour (38) or the background's (48).
std::string set_colour(int layer, Colour colour) {
  return fmt::format("\x1b[{};2;{};{};{}m", layer, colour.red, colour.green, colour.blue);
}

class TextPicture {
 public:
  static bool fits(const Screen& screen, GridShape shape) {
    const int rows = std::max(screen.rows, rows_always_allowed);
    return shape.width <= screen.columns && shape.height <= (screen.colour ? 2 * rows : rows);
  }

  explicit TextPicture(const GridScene& scene) : shape_(scene.grid.shape()) {
    const TileColours tiles(scene.grid, scene.movement);
    for (std::int32_t y = 0; y < shape_.height; ++y) {
      for (std::int32_t x = 0; x < shape_.width; ++x) {
        glyphs_.push_back({ground_symbol(tiles.cost({x, y})), tiles({x, y})});
      }
    }
    for (const Cell cell : scene.blocked) {
      mark(cell, "x", category_colour(1));
    }
  }

  void mark(Cell cell, std::string_view symbol, Colour colour) {
    if (cell.x >= 0 && cell.y >= 0 && cell.x < shape_.width && cell.y < shape_.height) {
      glyphs_[cell.y * shape_.width + cell.x] = {symbol, colour, true};
    }
  }

  std::string text(const Screen& screen) const {
    const bool has_room = 2 * shape_.width < screen.columns;
    if (screen.colour && !(has_room && shape_.height <= rows_always_allowed)) {
      return in_half_blocks();
    }
    const std::string_view layout = name_of(shape_.topology);
    const bool offsets_rows = layout.ends_with("rows") && has_room;
    const int offset_parity = layout.ends_with("odd-rows") ? 1 : 0;
    std::string text;
    for (std::int32_t y = 0; y < shape_.height; ++y) {
      text += offsets_rows && y % 2 == offset_parity ? " " : "";
      text += screen.colour ? coloured_row(y) : plain_row(y, offsets_rows);
      text += '\n';
    }
    return text + '\n';
  }

 private:
  const Glyph& at(std::int32_t x, std::int32_t y) const { return glyphs_[y * shape_.width + x]; }

  std::string plain_row(std::int32_t y, bool spaced) const {
    std::string row;
    for (std::int32_t x = 0; x < shape_.width; ++x) {
      row.append(spaced && x > 0 ? " " : "").append(at(x, y).symbol);
    }
    return row;
  }

  std::string coloured_row(std::int32_t y) const {
    std::string row = set_colour(38, colours::ink);
    for (std::int32_t x = 0; x < shape_.width; ++x) {
      const Glyph& glyph = at(x, y);
      row += x > 0 && glyph.colour == at(x - 1, y).colour ? "" : set_colour(48, glyph.colour);
      row.append(glyph.is_mark && glyph.symbol != "*" ? glyph.symbol : " ").append(" ");
    }
    return row.append(reset_colours);
  }

  /// Two rows of cells on each line: the upper half block shows one and its background the other.
  std::string in_half_blocks() const {
    std::string text;
    for (std::int32_t y = 0; y < shape_.height; y += 2) {
      for (std::int32_t x = 0; x < shape_.width; ++x) {
        text += set_colour(38, at(x, y).colour);
        text += y + 1 < shape_.height ? set_colour(48, at(x, y + 1).colour) : "";
        text += "▀";
      }
      text.append(reset_colours).append("\n");
    }
    return text + '\n';
  }

  GridShape shape_;
  std::vector<Glyph> glyphs_;
};

bool is_link(const Grid& grid, Point from, Point to) {
  return std::any_of(grid.links().begin(), grid.links().end(), [&](const Link& link) {
    const Point first = centre_of(link.from);
    const Point last = centre_of(link.to);
    return (first == from && last == to) || (link.two_way && first == to && last == from);
  });
}

void mark_segment(TextPicture& picture, Point from, Point to) {
  const int steps =
      static_cast<int>(std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))));
  for (int step = 1; step <= steps; ++step) {
    const Point point = from + (to - from) * (static_cast<double>(step) / steps);
    picture.mark(cell_under(point), "*", colours::route);
  }
}

std::string_view arrow_symbol(Cell from, Cell to) {
  constexpr std::array<std::string_view, 9> arrows = {"↖", "↑", "↗", "←", "·", "→", "↙", "↓", "↘"};
  return arrows[3 * (std::clamp(to.y - from.y, -1, 1) + 1) + std::clamp(to.x - from.x, -1, 1) + 1];
}

}  // namespace

std::string terminal_map(const Screen& screen, const GridScene& scene) {
  return TextPicture::fits(screen, scene.grid.shape()) ? TextPicture(scene).text(screen) : "";
}

std::string terminal_path(const Screen& screen, const GridScene& scene, Cell start,
                          std::span<const Cell> goals, const GridPath& path) {
  if (!TextPicture::fits(screen, scene.grid.shape())) {
    return "";
  }
  TextPicture picture(scene);
  const std::vector<Point> points = points_of(path);
  for (std::size_t index = 1; index < points.size(); ++index) {
    picture.mark(cell_under(points[index]), "*", colours::route);
    if (scene.grid.lattice().is_square() &&
        !is_link(scene.grid, points[index - 1], points[index])) {
      mark_segment(picture, points[index - 1], points[index]);
    }
  }
  for (const Cell goal : goals) {
    picture.mark(goal, "G", category_colour(6));
  }
  picture.mark(start, "S", category_colour(4));
  return picture.text(screen);
}

std::string terminal_field(const Screen& screen, const GridScene& scene, const CostField& field,
                           FieldKind kind) {
  if (!TextPicture::fits(screen, scene.grid.shape())) {
    return "";
  }
  TextPicture picture(scene);
  const std::vector<ReachedCell> reached = field.reached();
  double dearest = 0;
  for (const ReachedCell& one : reached) {
    dearest = std::max(dearest, one.cost);
  }
  const bool flows = kind == FieldKind::towards_goals;
  for (const auto& [cell, cost] : reached) {
    if (const auto next = field.next(cell)) {
      picture.mark(cell, flows ? arrow_symbol(cell, *next) : arrow_symbol(*next, cell),
                   heat(cost / dearest));
    } else {
      picture.mark(cell, flows ? "G" : "S", colours::goal);
    }
  }
  return picture.text(screen);
}

}  // namespace cairnway::cli
