#pragma once

#include <span>
#include <string>
#include <vector>

#include "cairnway/draw/figure.hpp"
#include "cairnway/engine/grid_path.hpp"
#include "cairnway/grid/cost_field.hpp"
#include "cairnway/grid/grid.hpp"

namespace cairnway {

/// A grid as one unit sees it. Figures of it have a legend, and leave the title to the caller.
struct GridScene {
  const Grid& grid;               ///< Borrowed, as the other two are.
  const Movement& movement;       ///< Its terrain colours the cells, and its size places the path.
  std::span<const Cell> blocked;  ///< Drawn in a colour of their own.
};

/// The path's points if it has any, and otherwise the centres of its cells.
std::vector<Point> points_of(const GridPath& path);

/// A name to write at a point of a map.
struct MapLabel {
  std::string_view text;  ///< Borrowed until the figure is made.
  Point point;            ///< In cells.
};

/// The map, with a colour for each kind of tile. Of several labels at one point, the first is
/// shown.
Figure map_figure(const GridScene& scene, std::span<const MapLabel> labels = {});

/// A path, and the cells that its search expanded if it has them. A short path on a vast map is
/// shown with its surroundings only.
Figure path_figure(const GridScene& scene, Cell start, std::span<const Cell> goals,
                   const GridPath& path);

/// A straight line, and the cell that stops it if one does.
Figure line_figure(const GridScene& scene, Point start, Point goal, const Passage& passage);

/// One method's answer in a comparison.
struct ComparedPath {
  GridPath path;        ///< With its expanded cells. Its method is the panel's title.
  std::string caption;  ///< Written under that title.
};

/// Each method's path and expanded cells, side by side.
Figure comparison_figure(const GridScene& scene, Cell start, std::span<const Cell> goals,
                         std::span<const ComparedPath> answers);

/// Which way a field's arrows point.
enum class FieldKind : std::uint8_t { towards_goals, away_from_starts };

/// A heat map of the costs, with arrows. The legend multiplies costs by `cost_scale`.
Figure field_figure(const GridScene& scene, std::span<const Cell> sources, const CostField& field,
                    FieldKind kind, double cost_scale = 1);

}  // namespace cairnway
