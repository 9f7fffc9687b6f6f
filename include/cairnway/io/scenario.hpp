#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/grid/lattice.hpp"
#include "cairnway/grid/palette.hpp"

namespace cairnway {

/// One query of a benchmark scenario.
struct ScenarioQuery {
  ///@{
  /// A cell on a grid, or a point in a mesh's own coordinates.
  Point start;
  Point goal;
  ///@}
  /// The least cost; nothing if there is no path.
  std::optional<double> cost;
  /// How far a right answer may be from `cost`, given the digits in the file.
  double tolerance = 0;
  std::size_t line = 0;  ///< Where the file has it, from 1.
};

/// A change to a dynamic scenario's world: a patch is copied over a rectangle.
struct ScenarioChange {
  /// The position of the first query that sees it.
  std::size_t before_query = 0;
  std::size_t patch = 0;  ///< A position in `Scenario::patches`.
  Cell corner;            ///< Where the patch's top-left cell goes.
};

/// A benchmark scenario of Moving AI, of Polyanya or of the GPPC's dynamic track.
struct Scenario {
  std::vector<ScenarioQuery> queries;  ///< In the file's order.
  /// The map as the file names it. Empty in a dynamic scenario, whose world starts open.
  std::string map;
  /// The size that the file gives for the map.
  GridShape shape;
  /// Rows of Moving AI symbols.
  std::vector<std::vector<std::string>> patches;
  std::vector<ScenarioChange> changes;  ///< In order of time. Only a dynamic scenario has any.
};

/// Reads a scenario and, if it is dynamic, the patches that it names.
Result<Scenario> read_scenario(const std::filesystem::path& path);
/// The same for bytes in memory.
Result<Scenario> parse_scenario(std::string_view bytes, const std::filesystem::path& path);

/// The file of the scenario's map: beside the scenario, or where it says.
Result<std::filesystem::path> find_scenario_map(const Scenario& scenario,
                                                const std::filesystem::path& path);

/// The tiles of Moving AI maps: `.`, `G` and `S` are open; `@`, `O`, `T` and `W` are walls.
Palette moving_ai_palette();

}  // namespace cairnway
