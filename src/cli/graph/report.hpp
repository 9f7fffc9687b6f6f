#pragma once

#include <span>
#include <string>
#include <vector>

#include "cairnway/core/stopwatch.hpp"
#include "cairnway/draw/figure.hpp"
#include "cairnway/draw/graph_picture.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cli/invocation.hpp"

namespace cairnway::cli {

/// Longer results are summarised, unless `--out` or `--json` takes them whole.
inline constexpr std::size_t most_printed_rows = 200;
inline constexpr std::string_view where_the_rest_is = "--out FILE.csv or --json lists them all";

/// The parts that every command's result on a graph has in common.
class GraphReport {
 public:
  explicit GraphReport(Invocation& invocation);

  const GraphMap& map() const { return map_; }
  const Graph& graph() const { return map_.graph(); }
  /// The time from `begin` to `print_status`.
  double elapsed_us() const { return elapsed_us_; }

  /// Fails before any work is done if `--out` asks for a picture that cannot be drawn.
  Result<> begin();
  /// Prints the status and any cycle, or returns the error of an answer that has nothing to show.
  Result<> print_status(const GraphAnswer& answer);
  /// Prints the method, the time, where the weights came from and what else the reader noted.
  void print_method(const GraphAnswer& answer);
  void print_source();
  /// Prints how many of `total` entries, which `noun` names, are finite, and their sum and maximum.
  void print_summary(const GraphCostSummary& summary, std::uint64_t total, std::string_view noun);

  /// The names of some nodes with arrows between them. The middle of a long list is left out.
  std::string route_text(std::span<const NodeId> nodes) const;
  /// The name of one node, or how many there are.
  std::string ends_text(std::span<const NodeId> nodes) const;
  /// A row for each step of some routes, numbered by route if `ranked`.
  std::string routes_csv(std::span<const GraphRoute> routes, bool ranked) const;

  /// The graph under an overlay, with any negative cycle of `answer` as a route.
  Canvas draw(GraphOverlay overlay, const GraphAnswer& answer, double longest_side = 1000) const;
  /// Saves that as the one panel of `figure`.
  Result<> save_picture(Figure figure, GraphOverlay overlay, const GraphAnswer& answer);

 private:
  Invocation& invocation_;
  const GraphMap& map_;
  std::vector<Point> places_;
  Stopwatch watch_;
  double elapsed_us_ = 0;
};

/// A cost for people. Whole costs are exact.
std::string cost_text(GraphCost cost);

}  // namespace cairnway::cli
