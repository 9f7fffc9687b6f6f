#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "cairnway/core/method.hpp"
#include "cairnway/grid/movement.hpp"

namespace cairnway {

/// What `GridMap::prepare` builds, and what it may spend. With neither limit given, those of the
/// last call for this movement still hold.
struct GridPrepareOptions {
  /// `indexed` (or `automatic`) for the exact index, `hpa` for clusters.
  Method method = Method::indexed;
  /// An index serves only the rules that it was built for.
  Movement movement;
  /// The largest exact index to keep. The default grows with the map.
  std::optional<std::uint64_t> max_bytes;
  /// The most work to spend on each kind of exact index before trying a lighter one, in steps of
  /// roughly a nanosecond. The default grows with the map.
  std::optional<std::uint64_t> max_work;
};

/// The kinds of exact index, heaviest and fastest first, and then that of `hpa`.
enum class GridIndexKind : std::uint8_t {
  block_labels,  ///< Hub labels for every block of cells, on ground of one cost.
  core_labels,   ///< Hub labels for a core of the corners, on ground of one cost.
  hierarchy,     ///< A contraction hierarchy, for terrain, hexagons and links.
  landmarks,     ///< Better estimates for A*.
  search,        ///< None that fits the budget would beat the plain search, which answers.
  clusters,
};

template <>
struct EnumNames<GridIndexKind> {
  static constexpr std::string_view what = "kind of index";
  static constexpr auto values = std::to_array<std::string_view>(
      {"block-labels", "core-labels", "hierarchy", "landmarks", "search", "clusters"});
};

/// What has been prepared.
struct GridIndexInfo {
  GridIndexKind kind = GridIndexKind::search;  ///< The fastest that fitted the limits.
  /// The memory of the index and of the compiled rules that it serves.
  std::size_t bytes = 0;
  /// For `hpa`: how many clusters this call searched, which after an edit is those that it touched.
  std::size_t rebuilt_clusters = 0;
};

}  // namespace cairnway
