#pragma once

#include <vector>

#include "cairnway/engine/grid_path.hpp"
#include "protocol/grid/coordinates.hpp"

namespace cairnway {

namespace field {

inline constexpr Field diagonal{"diagonal", Syntax::text, "RULE",
                                "never, no-corner-cutting (default), one-side-open or always"};
inline constexpr Field metric{"metric", Syntax::text, "METRIC",
                              "Step lengths: octile (default), 10-14 or uniform"};
inline constexpr Field size{"size", Syntax::number, "N", "The side of a square unit, in cells"};
inline constexpr Field unit_radius{"radius", Syntax::number, "LENGTH",
                                   "How far a round unit keeps from walls, in the map's units"};
inline constexpr Field blocked{"blocked", Syntax::places, "PLACES",
                               "Cells that are walls this once, such as other units"};
inline constexpr Field smooth{"smooth", Syntax::text, "HOW",
                              "taut for straight segments, or curve for a spline"};

}  // namespace field

/// Appends the entries of a `terrain` object, which may be absent.
Result<> read_terrain(Json table, std::vector<TerrainCost>& terrain);

/// The fields that `read_movement` reads.
std::vector<Field> movement_fields();
Result<Movement> read_movement(const MapFile& file, const Request& request);

/// What every request that searches a grid has.
struct GridRequest {
  GridCoordinates coordinates;
  Movement movement;
  std::vector<Cell> blocked;
};

/// The fields that `read_grid_request` reads.
std::vector<Field> grid_request_fields();
Result<GridRequest> read_grid_request(const MapFile& file, const Request& request);

/// The cells of whichever is given, a field with one place or a field with a list of them.
Result<std::vector<Cell>> read_one_or_many(const GridCoordinates& coordinates,
                                           const Request& request, std::string_view one,
                                           std::string_view many);

/// The engine's refusal as an error, if the answer is one.
template <class Answer>
Result<> check_answered(const Answer& answer) {
  if (answer.status == Status::error || answer.status == Status::out_of_bounds ||
      answer.status == Status::overflow) {
    return Error{answer.message.empty() ? std::string(name_of(answer.status)) : answer.message,
                 answer.status};
  }
  return {};
}

}  // namespace cairnway
