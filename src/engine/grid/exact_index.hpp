#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include "cairnway/engine/grid_index.hpp"
#include "engine/grid/workspace.hpp"
#include "hierarchy/clusters/cluster_plan.hpp"
#include "hierarchy/corners/corner_index.hpp"
#include "hierarchy/terrain/grid_hierarchy.hpp"
#include "hierarchy/terrain/landmarks.hpp"

namespace cairnway {

/// One workspace's memory for `indexed` and `hpa`. Each part grows when it is first used.
struct IndexScratch {
  CornerIndex::Search corners;
  GridHierarchy::Search hierarchy;
  std::unique_ptr<ClusterPlanner> planner;
  ClusterPlan plan;

  static IndexScratch& of(GridWorkspace& workspace);
  std::size_t bytes() const;
};

/// The limits of `GridPrepareOptions`.
struct IndexLimits {
  std::optional<std::uint64_t> bytes;
  std::optional<std::uint64_t> work;

  friend bool operator==(const IndexLimits&, const IndexLimits&) = default;
};

/// The fastest exact index that a grid's budget allows.
class ExactIndex {
 public:
  /// Fails only with `Status::cancelled`.
  static Result<ExactIndex> build(const CompiledGrid& grid, IndexLimits limits, const Job& job);

  /// Takes in the edits after `revision`, if its kind can. If not, it must be discarded.
  bool repair(const CompiledGrid& grid, std::uint64_t revision, const Job& job);

  /// Between two open sites. `error` means that a forged file contradicts itself.
  Status find_route(GridWorkspace& workspace, Site start, Site goal, Route& route,
                    std::uint64_t& expanded) const;

  GridIndexKind kind() const;
  std::size_t bytes() const;
  void save(ByteWriter& writer) const;
  static Result<ExactIndex> load(ByteReader& reader, const CompiledGrid& grid);

 private:
  /// Stands for `GridIndexKind::search`.
  struct Nothing {
    static std::size_t bytes() { return 0; }
    static void save(ByteWriter& /*writer*/) {}
  };
  using Parts = std::variant<Nothing, CornerIndex, GridHierarchy, Landmarks>;

  explicit ExactIndex(Parts parts) : parts_(std::move(parts)) {}

  template <class Kind>
  static Result<ExactIndex> from(Result<Kind> index) {
    CAIRNWAY_TRY(index);
    return ExactIndex(*std::move(index));
  }

  Parts parts_;
};

}  // namespace cairnway
