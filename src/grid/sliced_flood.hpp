#pragma once

#include <cstdint>
#include <optional>

#include "cairnway/grid/cost_field.hpp"
#include "grid/search/step_search.hpp"

namespace cairnway {

/// The field of one open source, made a slice at a time. The grid must not change meanwhile.
class SlicedFlood {
 public:
  SlicedFlood(const GridView& view, Site source);

  /// Expands at most `budget` nodes, and returns the field once it is whole. If its costs
  /// overflow, it reaches no cell.
  std::optional<CostField> run(std::uint64_t budget);
  std::uint64_t expanded() const { return expanded_; }

 private:
  GridView view_;
  StepSearch search_;
  SearchMemory memory_;
  std::uint64_t expanded_ = 0;
};

}  // namespace cairnway
