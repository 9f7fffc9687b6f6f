#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "cairnway/engine/crowd.hpp"
#include "cairnway/io/grid_units.hpp"
#include "protocol/grid/coordinates.hpp"
#include "protocol/handler.hpp"

namespace cairnway {

/// Converts between a crowd's points and lengths and those of its map's file.
class CrowdCoordinates {
 public:
  static Result<CrowdCoordinates> of(const MapFile& file, const Request& request);

  Result<Position> position(Json place, std::string_view what) const;
  Result<Point> velocity(Json pair) const;
  /// Reads a length, a speed or an acceleration, if it is given.
  Result<> read_length(const Request& fields, std::string_view name,
                       std::optional<double>& length) const;

  bool has_heights() const;
  Position position_out(Position position) const;
  Point velocity_out(Point velocity) const;
  void write(Position position, JsonWriter& out) const;

 private:
  explicit CrowdCoordinates(const MapFile& file) : file_(&file) {}
  GridUnits units() const { return grid_ ? GridUnits(*grid_) : GridUnits(); }

  const MapFile* file_;
  /// Only on a grid, which has a frame unless its points are cells.
  std::optional<GridCoordinates> grid_;
};

/// A crowd in a session. A request holds its mutex, so different crowds move side by side.
struct OpenCrowd {
  OpenCrowd(Crowd agents, const CrowdCoordinates& frame)
      : crowd(std::move(agents)), coordinates(frame) {}

  Crowd crowd;
  CrowdCoordinates coordinates;
  std::mutex mutex;
};

/// The crowds of one map, by name.
class OpenCrowds {
 public:
  static constexpr std::size_t most_crowds = 256;

  /// Each of these takes the name from the request's field `crowd`, which may be left out.
  Result<> put(const Request& request, std::shared_ptr<OpenCrowd> crowd);
  Result<std::shared_ptr<OpenCrowd>> find(const Request& request);
  Result<> drop(const Request& request);

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<OpenCrowd>, std::less<>> crowds_;
};

}  // namespace cairnway
