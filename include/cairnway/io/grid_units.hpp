#pragma once

#include <cmath>
#include <optional>

#include "cairnway/io/grid_frame.hpp"

namespace cairnway {

/// Converts what users give (`in`) and get (`out`) between a grid's cells and its file's own
/// coordinates. Without a frame it changes nothing.
class GridUnits {
 public:
  GridUnits() = default;
  /// The frame must outlive this.
  explicit GridUnits(const std::optional<GridFrame>& frame) : frame_(frame ? &*frame : nullptr) {}

  /// Whether there is no frame, so that users count in cells.
  bool are_cells() const { return frame_ == nullptr; }

  /// For costs, lengths and speeds.
  double cost_in(double cost) const { return are_cells() ? cost : cost / frame_->cell_length; }
  /// The inverse of `cost_in`.
  double cost_out(double cost) const { return are_cells() ? cost : cost * frame_->cell_length; }

  /// For places, which may lie between cell centres.
  Point point_in(Point point) const { return are_cells() ? point : frame_->to_cells(point); }
  /// The inverse of `point_in`.
  Point point_out(Point point) const { return are_cells() ? point : frame_->to_file(point); }

  /// For vectors, which are turned and scaled but not moved.
  Point velocity_in(Point velocity) const {
    if (are_cells()) {
      return velocity;
    }
    const Point along_cells = turned(velocity, {frame_->heading.x, -frame_->heading.y});
    return {along_cells.x / signed_step().x, along_cells.y / signed_step().y};
  }
  /// The inverse of `velocity_in`.
  Point velocity_out(Point velocity) const {
    return are_cells() ? velocity
                       : turned({velocity.x * signed_step().x, velocity.y * signed_step().y},
                                frame_->heading);
  }

 private:
  /// Turns a vector anticlockwise by the angle whose cosine and sine are `heading`.
  static Point turned(Point vector, Point heading) {
    return heading * vector.x + Point{-heading.y, heading.x} * vector.y;
  }
  Point signed_step() const {
    return {std::copysign(frame_->cell_length, frame_->step.x),
            std::copysign(frame_->cell_length, frame_->step.y)};
  }

  const GridFrame* frame_ = nullptr;
};

}  // namespace cairnway
