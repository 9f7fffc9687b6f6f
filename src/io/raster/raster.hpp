#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "io/formats.hpp"

namespace cairnway::io {

/// What a raster's file says about it.
struct RasterHeader {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::optional<double> no_data;
  /// Without its unit and `cell_length`, which follow from `geographic`.
  std::optional<GridFrame> frame;
  /// Unset if the file does not say.
  std::optional<bool> geographic;
  /// Whether the values are codes for classes, which are no costs.
  bool has_classes = false;
  /// Whether a negative value is a wall, as it is in the library's arrays.
  bool negative_is_wall = false;
};

/// Fills the next row, from the top.
using RasterRows = FunctionRef<Result<>(std::span<double> row)>;

/// Makes a grid of costs or classes, or a graph if the options measure steps on the ground.
Result<MapFile> map_of_raster(const Source& source, RasterHeader header, RasterRows rows);

/// The graph of a raster's cells, each joined to its eight neighbours by true distances.
Result<MapFile> ground_graph(const Source& source, const RasterHeader& header, RasterRows rows);

/// How the numbers of a binary raster are stored.
struct SampleType {
  enum class Kind : std::uint8_t { unsigned_integer, signed_integer, real };
  Kind kind = Kind::unsigned_integer;
  std::size_t bytes = 1;
  /// Whether their bytes are in the other order than this machine's.
  bool is_swapped = false;

  bool is_supported() const;
};

/// Converts one number for each of `values`, starting at `first` and `stride` bytes apart.
void read_samples(SampleType type, const char* first, std::size_t stride, std::span<double> values);

}  // namespace cairnway::io
