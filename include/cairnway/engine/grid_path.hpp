#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/method.hpp"
#include "cairnway/core/point.hpp"
#include "cairnway/core/status.hpp"
#include "cairnway/grid/movement.hpp"
#include "cairnway/search/best_first.hpp"

namespace cairnway {

/// What is done to a path of cells to make it look natural.
enum class Smooth : std::uint8_t {
  none,   ///< It stays a list of cells.
  taut,   ///< Straight segments wherever they are clear and no dearer.
  curve,  ///< The taut path with its corners rounded by splines.
};

template <>
struct EnumNames<Smooth> {
  static constexpr std::string_view what = "smoothing";
  static constexpr auto values = std::to_array<std::string_view>({"none", "taut", "curve"});
};

/// How to find a path on a grid. The defaults give the shortest path by the fastest method.
struct PathOptions {
  Method method = Method::automatic;  ///< One that cannot honour the other options is refused.
  Movement movement;  ///< By default one cell that moves in eight directions and cuts no corner.
  Smooth smooth = Smooth::none;  ///< It fills `GridPath::points`, and needs a square grid.
  /// For a goal that is blocked or sealed, answer `partial` with a path to the reachable cell that
  /// is nearest to it in a straight line (the cheapest, on a tie).
  bool closest = false;
  /// Cells that are walls for this request only, such as other units. The start is never blocked.
  std::vector<Cell> blocked;
  /// The most nodes to expand before answering `out_of_budget`.
  std::uint64_t budget = unlimited;
  /// List only the ends and the cells where the path may turn, which is quicker on long paths.
  bool turns_only = false;
  /// Fill `GridPath::expanded_cells`.
  bool trace = false;
};

/// The answer to a path request on a grid.
struct GridPath {
  Status status = Status::error;  ///< There is a path with `ok` and with `partial`.
  std::string message;  ///< The cause, when `status` is `error`, `out_of_bounds` or `overflow`.
  /// The cost of `points` if there are any, and otherwise of `cells`.
  double cost = 0;
  /// From the start to the goal, both included. Empty for `any-angle`.
  std::vector<Cell> cells;
  /// The path as straight segments, with `smooth` or `any-angle`.
  std::vector<Point> points;
  /// The method that ran, which is never `automatic`.
  Method method = Method::automatic;
  /// Whether that method promises the cheapest path.
  bool optimal = false;
  std::uint64_t expanded = 0;  ///< The search's work, in the units of `PathOptions::budget`.
  /// The cells that the search expanded, in order, if `trace` asked for them.
  std::vector<Cell> expanded_cells;

  /// Whether the path reaches its goal; a partial path does not.
  explicit operator bool() const { return status == Status::ok; }
};

/// The two ends of one query in a batch.
struct Trip {
  Cell start;  ///< A bad end fails this trip, and no other.
  Cell goal;   ///< It may be the start.
};

/// How to compute a flow field or a distance map.
struct FieldOptions {
  Movement movement;  ///< As for a path.
  /// Cells that cost more are left out, and are not visited.
  double max_cost = std::numeric_limits<double>::infinity();
  /// Cells that are walls for this request only. A start is never blocked.
  std::vector<Cell> blocked;
};

/// Whether a unit can follow a straight line or a path that it holds, and at what cost.
struct Passage {
  /// `ok` if the way is clear and `unreachable` if it is not.
  Status status = Status::error;
  /// The cause, when `status` is `error` or `out_of_bounds`.
  std::string message;
  double cost = 0;  ///< Of the segments that are clear, up to the first that is not.
  /// The first cell that is in the way.
  std::optional<Cell> hit;
  /// How many of the path's points, from the first, can still be reached.
  std::size_t clear_points = 0;

  /// Whether the whole way is clear.
  explicit operator bool() const { return status == Status::ok; }
};

}  // namespace cairnway
