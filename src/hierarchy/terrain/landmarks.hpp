#pragma once

#include <cstddef>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/core/large_vector.hpp"
#include "grid/compiled_grid.hpp"
#include "grid/search/landmark_bounds.hpp"
#include "hierarchy/index_budget.hpp"

namespace cairnway {

/// The lightest exact index, for any grid: eight flood fills that give A* far better estimates.
class Landmarks {
 public:
  /// Fails with `cancelled`, or with `out_of_budget` if they do not fit or would not help.
  static Result<Landmarks> build(const CompiledGrid& grid, IndexBudget budget, const Job& job);

  LandmarkBounds bounds(const CompiledGrid& grid) const;

  std::size_t bytes() const { return bytes_of(rows_); }
  void save(ByteWriter& writer) const;
  static Result<Landmarks> load(ByteReader& reader, const CompiledGrid& grid);

 private:
  LargeVector<LandmarkBounds::Row> rows_;
  Cost unit_ = 0;
};

}  // namespace cairnway
