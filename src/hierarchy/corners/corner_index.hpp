#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "grid/route.hpp"
#include "hierarchy/corners/block_labels.hpp"
#include "hierarchy/corners/core_labels.hpp"
#include "hierarchy/index_budget.hpp"

namespace cairnway {

/// The exact index for a grid on which jump point search applies.
class CornerIndex {
 public:
  /// One thread's memory for queries on any index.
  struct Search {
    BlockLabels::Search blocks;
    CoreLabels::Search core;

    std::size_t bytes() const;
  };

  /// Labels for each block if the budget allows, and otherwise for a core of the corners. Fails
  /// with `out_of_budget`, `overflow` or `cancelled`.
  static Result<CornerIndex> build(const CompiledGrid& grid, IndexBudget budget, const Job& job);

  /// Between two open sites. `error` means that a forged file contradicts itself.
  Status find_path(const CompiledGrid& grid, Site start, Site goal, Search& search, Route& route,
                   std::uint64_t& looked_at) const;

  bool labels_every_block() const { return std::holds_alternative<BlockLabels>(labels_); }
  std::size_t bytes() const;
  void save(ByteWriter& writer) const;
  static Result<CornerIndex> load(ByteReader& reader, const CompiledGrid& grid, bool every_block);

 private:
  using Labels = std::variant<BlockLabels, CoreLabels>;

  CornerIndex(StepLengths lengths, Labels labels) : lengths_(lengths), labels_(std::move(labels)) {}

  StepLengths lengths_;
  Labels labels_;
};

}  // namespace cairnway
