#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/io/network_options.hpp"
#include "cairnway/io/read_limits.hpp"

namespace cairnway {

/// The agent that a 3D level is baked for. `BakeOptions` has the meanings and the defaults.
struct BakingAgent {
  ///@{
  /// As in `BakeOptions`. What is unset takes its default.
  std::optional<double> height;
  std::optional<double> radius;
  std::optional<double> step;
  std::optional<double> slope;
  std::optional<double> voxel_size;
  std::optional<double> voxel_height;
  ///@}
};

/// How to read a map. An option that the file's format has no use for is refused by name.
struct ReadOptions {
  /// Overrides the extension.
  std::string format;

  /// For a grid whose file does not say: the name of a `Topology`.
  std::string topology;
  /// Which of a file's levels to read, by name or by number.
  std::string level;
  /// Links each edge of a grid to the opposite one.
  bool wrap = false;
  /// Maps to lay over a grid: their walls are added, and their costs multiply its own.
  std::vector<std::string> masks;

  /// For a raster of classes: a table that gives each its cost.
  std::string classes;
  /// Reads a raster as a graph whose steps have their true lengths on the ground.
  bool ground = false;
  /// Implies `ground`, on a raster of heights: the steepest step, in percent.
  std::optional<double> max_slope;
  std::optional<double> climb;  ///< Likewise: what each unit of height gained adds to the distance.

  NetworkOptions network;  ///< For graphs; `coordinates` also applies to shapes.
  TableOptions table;      ///< For CSV files and their like.
  BakingAgent agent;       ///< For 3D levels.
  /// The axis that points up in a 3D level, "y" or "z". It is needed only if z seems to.
  std::string up;
  /// Set by the program that reads. They are no field of a request, so its users cannot raise them.
  ReadLimits limits;

  /// The names of the options that are set, apart from `format`.
  std::vector<std::string_view> given() const;
};

/// A read option as users see it.
struct ReadOption {
  std::string_view name;  ///< As a request spells it; the command line has hyphens.
  /// What `--help` calls its value. Empty for a flag.
  std::string_view value_name;
  std::string_view help;  ///< One line, without a full stop.
};

/// Calls `visit(ReadOption, member)` for each member of `options`.
template <class Options, class Visit>
void for_each_read_option(Options& options, Visit&& visit) {
  const auto option = [&visit](auto& member, std::string_view name, std::string_view value_name,
                               std::string_view help) {
    visit(ReadOption{name, value_name, help}, member);
  };
  option(options.format, "format", "FORMAT", "The map's format, if its extension does not say");

  option(options.topology, "topology", "LAYOUT",
         "How a text grid's cells lie: square, or hex- or staggered- followed by odd-rows, "
         "even-rows, odd-columns or even-columns");
  option(options.level, "level", "LEVEL", "One of the file's levels, by name or number");
  option(options.wrap, "wrap", "", "Join each edge of a grid to the opposite one");
  option(options.masks, "mask", "FILE", "A map whose walls and costs are laid over the grid");
  option(options.classes, "classes", "FILE", "A table of a raster's classes and their costs");
  option(options.ground, "ground", "", "Measure a raster's steps by their length on the ground");
  option(options.max_slope, "max_slope", "PERCENT", "On a raster of heights: the steepest step");
  option(options.climb, "climb", "FACTOR",
         "On a raster of heights: what each unit of height gained adds to the distance");

  auto& network = options.network;
  option(network.weight, "weight", "COLUMN",
         "The column of weights, by name or number; none counts edges; straight-line or "
         "great-circle measures between nodes");
  option(network.transform, "transform", "HOW", "Make weights by reciprocal or negative-log");
  option(network.zeros, "zeros", "WHAT", "Whether a weight of 0 is an edge or no-edge");
  option(network.undirected, "undirected", "", "Every edge runs both ways");
  option(network.directed, "directed", "", "Every edge runs only as it is written");
  option(network.from_column, "from_column", "COLUMN", "The column where edges start");
  option(network.to_column, "to_column", "COLUMN", "The column where edges end");
  option(network.skip_missing, "skip_missing", "",
         "Leave out edges that lack an end, a weight or coordinates");
  option(network.node_table, "node_table", "FILE",
         "A table, or a DIMACS .co file, with the nodes' names and coordinates");
  option(network.id_column, "id_column", "COLUMN", "The node table's column of ids");
  option(network.name_column, "name_column", "COLUMN", "The nodes' names");
  option(network.x_column, "x_column", "COLUMN", "The nodes' x or longitude");
  option(network.y_column, "y_column", "COLUMN", "The nodes' y or latitude");
  option(network.coordinates, "coordinates", "KIND", "Whether they are planar or geographic");

  option(options.table.header, "header", "yes|no", "Whether a table's first row names its columns");
  option(options.table.comments, "comments", "yes|no",
         "Whether a table's rows that begin with # are comments");
  option(options.table.decimal, "decimal", "MARK", "A table's decimal mark: point or comma");

  auto& agent = options.agent;
  option(agent.height, "agent_height", "LENGTH", "On a 3D level: the headroom needed (2)");
  option(agent.radius, "agent_radius", "LENGTH", "The distance from walls (0.3 of the height)");
  option(agent.step, "agent_step", "LENGTH", "The highest step (0.45 of the height)");
  option(agent.slope, "agent_slope", "DEGREES", "The steepest slope (45)");
  option(agent.voxel_size, "voxel_size", "LENGTH", "The side of a voxel (half the radius)");
  option(agent.voxel_height, "voxel_height", "LENGTH", "Its height (1/20 of the agent's)");
  option(options.up, "up", "y|z", "The axis that points up in the level's file (y)");
}

}  // namespace cairnway
