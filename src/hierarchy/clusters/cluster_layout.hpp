#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "cairnway/grid/lattice.hpp"
#include "grid/cell_box.hpp"
#include "grid/moves.hpp"

namespace cairnway {

/// Cuts a lattice into clusters of 64 x 64 sites. Neighbours share the row or column on their
/// border, so every step, a diagonal one too, lies within one cluster.
///
/// Cluster `c` owns border `2c`, to its east, and border `2c + 1`, to its south.
class ClusterLayout {
 public:
  static constexpr std::int32_t side = 64;
  static constexpr std::int32_t stride = side - 1;

  explicit ClusterLayout(const Lattice& lattice)
      : last_({lattice.columns() - 1, lattice.rows() - 1}),
        columns_(std::max(1, (last_.x + stride - 1) / stride)),
        rows_(std::max(1, (last_.y + stride - 1) / stride)) {}

  std::uint32_t cluster_count() const { return static_cast<std::uint32_t>(columns_) * rows_; }
  /// One more than the clusters own. It stands for the lattice's west and north edges.
  std::uint32_t border_count() const { return 2 * cluster_count() + 1; }

  /// One of the clusters that hold the site.
  std::uint32_t cluster_of(Cell cell) const {
    return std::min(cell.y / stride, rows_ - 1) * columns_ +
           std::min(cell.x / stride, columns_ - 1);
  }

  /// Calls `visit` with each cluster that has a site of `box`.
  template <class Visit>
  void for_each_cluster_in(CellBox box, Visit&& visit) const {
    const std::int32_t last_row = std::min(box.high.y / stride, rows_ - 1);
    const std::int32_t last_column = std::min(box.high.x / stride, columns_ - 1);
    for (std::int32_t row = std::max(0, box.low.y - 1) / stride; row <= last_row; ++row) {
      for (auto column = std::max(0, box.low.x - 1) / stride; column <= last_column; ++column) {
        visit(static_cast<std::uint32_t>(row * columns_ + column));
      }
    }
  }

  CellBox box_of(std::uint32_t cluster) const {
    const auto number = static_cast<std::int32_t>(cluster);
    const Cell low = {number % columns_ * stride, number / columns_ * stride};
    return {low, {std::min(low.x + stride, last_.x), std::min(low.y + stride, last_.y)}};
  }

  /// By straight direction.
  std::array<std::uint32_t, 4> borders_of(std::uint32_t cluster) const {
    const auto columns = static_cast<std::uint32_t>(columns_);
    const std::uint32_t edge = border_count() - 1;
    return {2 * cluster, 2 * cluster + 1, cluster % columns != 0 ? 2 * (cluster - 1) : edge,
            cluster >= columns ? 2 * (cluster - columns) + 1 : edge};
  }

  /// The side on which a border lies, as the cluster that owns it sees it.
  static Direction side_of(std::uint32_t border) { return border % 2 == 0 ? east : south; }

  /// Whether there is a cluster on both sides of the border.
  bool is_inner(std::uint32_t border) const {
    const CellBox box = box_of(border / 2);
    return border + 1 < border_count() &&
           (side_of(border) == east ? box.high.x < last_.x : box.high.y < last_.y);
  }

  /// For an inner border: the cluster that owns it, and the other.
  std::array<std::uint32_t, 2> clusters_beside(std::uint32_t border) const {
    return {border / 2, border / 2 + (side_of(border) == east ? 1 : columns_)};
  }

  /// The sites of a border.
  CellBox line_of(std::uint32_t border) const {
    const auto [low, high] = box_of(border / 2);
    return {side_of(border) == east ? Cell{high.x, low.y} : Cell{low.x, high.y}, high};
  }

 private:
  Cell last_;
  std::int32_t columns_;
  std::int32_t rows_;
};

}  // namespace cairnway
