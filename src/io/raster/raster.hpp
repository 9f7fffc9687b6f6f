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

/// How the numbers of a raster are stored.
struct SampleType {
  enum class Kind : std::uint8_t { unsigned_integer, signed_integer, real };
  Kind kind = Kind::unsigned_integer;
  std::size_t bytes = 1;
  /// Whether their bytes are in the other order than this machine's.
  bool is_swapped = false;

  bool is_supported() const;
  /// The number at position `x` of a row.
  double read(const char* row, std::size_t x) const;
  /// Stores a number in this machine's order, or 0 if the type cannot hold it.
  void write(double value, char* sample) const;
};

/// What a raster's file says about it.
struct RasterHeader {
  std::int32_t width = 0;
  std::int32_t height = 0;
  SampleType type{SampleType::Kind::real, sizeof(double)};
  std::optional<double> no_data;
  /// Without its unit and `cell_length`, which follow from `geographic`.
  std::optional<GridFrame> frame;
  /// Unset if the file does not say.
  std::optional<bool> geographic;
  /// Whether the values are codes for classes, which are no costs.
  bool has_classes = false;
  /// Whether a negative value is a wall, as it is in the library's arrays.
  bool negative_is_wall = false;
  /// A sample stands for itself times `scale`, plus `offset`.
  double scale = 1;
  double offset = 0;

  /// What the sample at position `x` of a row stands for. NaN for no data.
  double value_at(const char* row, std::size_t x) const;
};

/// Gives the samples of the next row, from the top. They last until it is called again.
using RasterRows = FunctionRef<Result<const char*>()>;

/// Makes a grid of costs or classes, or a graph if the options measure steps on the ground.
Result<MapFile> map_of_raster(const Source& source, RasterHeader header, RasterRows rows);

/// The graph of a raster's cells, each joined to its eight neighbours by true distances.
Result<MapFile> ground_graph(const Source& source, const RasterHeader& header, RasterRows rows);

}  // namespace cairnway::io
