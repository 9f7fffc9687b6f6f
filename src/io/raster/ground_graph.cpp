#include <algorithm>
#include <cmath>

#include "cairnway/io/geography.hpp"
#include "io/graph_files.hpp"
#include "io/raster/class_table.hpp"
#include "io/raster/raster.hpp"

namespace cairnway::io {
namespace {

/// A graph takes about 200 bytes for each cell.
constexpr std::int64_t max_ground_cells = std::int64_t{1} << 24;
constexpr std::int64_t edges_per_cell = 8;
constexpr double blocked = std::numeric_limits<double>::quiet_NaN();

class GroundBuilder {
 public:
  GroundBuilder(const RasterHeader& header, const ReadOptions& options)
      : header_(header),
        options_(options),
        frame_(header.frame.value_or(GridFrame())),
        has_heights_(options.max_slope || options.climb) {}

  /// Keeps heights, or else costs, with NaN for a cell that cannot be entered.
  Result<> read_values(const Source& source, RasterRows rows) {
    const auto classes = read_class_table(source);
    CAIRNWAY_TRY(classes);
    if (has_heights_ ? *classes || header_.has_classes : header_.has_classes && !*classes) {
      return Error{has_heights_ ? "--max-slope and --climb need heights, not classes"
                                : "--ground needs --classes to give this raster's classes costs"};
    }
    for (std::int32_t y = 0; y < header_.height; ++y) {
      const auto samples = rows();
      CAIRNWAY_TRY(samples);
      for (std::int32_t x = 0; x < header_.width; ++x) {
        const auto kept = value_of(header_.value_at(*samples, x), *classes);
        CAIRNWAY_TRY(kept);
        values_.push_back(*kept);
      }
    }
    if (!has_heights_ && !*classes && are_land_cover_codes(values_)) {
      return Error{
          "the values are codes of land cover; --ground needs --classes to give them costs"};
    }
    return {};
  }

  Network build() const {
    Network network;
    network.header.node_count = values_.size();
    network.header.geographic = frame_.geographic;
    network.header.weight_source = describe();
    network.crs = frame_.projection;
    for (std::int32_t y = 0; y < header_.height; ++y) {
      for (std::int32_t x = 0; x < header_.width; ++x) {
        network.header.coordinates.push_back(frame_.to_file(centre_of({x, y})));
      }
      for (const std::int32_t down : {-1, 0, 1}) {
        for (const std::int32_t across : {-1, 0, 1}) {
          add_steps(y, {across, down}, network.edges);
        }
      }
    }
    return network;
  }

 private:
  Result<double> value_of(double value, const std::optional<ClassTable>& classes) const {
    if (!std::isfinite(value)) {
      return blocked;
    }
    if (classes) {
      if (!classes->contains(value)) {
        return Error{"the table gives no cost for the class " + number_text(value)};
      }
      return classes->at(value).cost == wall ? blocked : *classes->at(value).cost;
    }
    if (has_heights_ || value > 0) {
      return value;
    }
    if (value < 0 && header_.negative_is_wall) {
      return blocked;
    }
    return Error{"a cost must be above 0, but the raster has " + number_text(value)};
  }

  NodeId node_at(Cell cell) const { return static_cast<NodeId>(cell.y * header_.width + cell.x); }

  bool is_open(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < header_.width && cell.y < header_.height &&
           !std::isnan(values_[node_at(cell)]);
  }

  /// Adds the steps in one direction from a row, which all have one length. None cuts a corner.
  void add_steps(std::int32_t y, Cell step, EdgeList& edges) const {
    const double run = frame_.geographic
                           ? great_circle_distance({0, frame_.origin.y + y * frame_.step.y},
                                                   {step.x * frame_.step.x,
                                                    frame_.origin.y + (y + step.y) * frame_.step.y})
                           : length({step.x * frame_.step.x, step.y * frame_.step.y});
    for (std::int32_t x = 0; x < header_.width && step != Cell(); ++x) {
      const Cell to{x + step.x, y + step.y};
      if (!is_open({x, y}) || !is_open(to) || !is_open({to.x, y}) || !is_open({x, to.y})) {
        continue;
      }
      const double value = values_[node_at(to)];
      const double rise = value - values_[node_at({x, y})];
      if (!has_heights_) {
        edges.add(node_at({x, y}), node_at(to), run * value);
      } else if (!options_.max_slope || 100 * std::abs(rise) <= *options_.max_slope * run) {
        edges.add(node_at({x, y}), node_at(to),
                  run + options_.climb.value_or(0) * std::max(rise, 0.0));
      }
    }
  }

  std::string describe() const {
    std::string text = frame_.geographic ? "distance in metres" : "distance";
    if (!has_heights_) {
      return text + " times the cost of the cell entered";
    }
    if (options_.climb) {
      text += " plus " + number_text(*options_.climb) + " times the height gained";
    }
    if (options_.max_slope) {
      text += ", on slopes of up to " + number_text(*options_.max_slope) + "%";
    }
    return text;
  }

  const RasterHeader& header_;
  const ReadOptions& options_;
  GridFrame frame_;
  bool has_heights_;
  std::vector<double> values_;
};

}  // namespace

Result<MapFile> ground_graph(const Source& source, const RasterHeader& header, RasterRows rows) {
  const ReadOptions& options = source.options;
  const std::int64_t most_cells =
      std::min(max_ground_cells, options.limits.max_cells / edges_per_cell);
  if (std::int64_t{header.width} * header.height > most_cells) {
    return Error{"--ground, --max-slope and --climb take rasters of up to " +
                 std::to_string(most_cells) + " cells"};
  }
  if (!(options.max_slope.value_or(0) >= 0) || !(options.climb.value_or(0) >= 0)) {
    return Error{"--max-slope and --climb must be 0 or more"};
  }
  GroundBuilder builder(header, options);
  CAIRNWAY_TRY(builder.read_values(source, rows));
  Network network = builder.build();
  auto file = graph_file(network, {});
  if (file) {
    file->frame = header.frame.value_or(GridFrame{.unit = "cells"});
  }
  return file;
}

}  // namespace cairnway::io
