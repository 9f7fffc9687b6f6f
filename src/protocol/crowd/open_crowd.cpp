#include "protocol/crowd/open_crowd.hpp"

#include "protocol/mesh/options.hpp"

namespace cairnway {
namespace {

Result<std::string> name_in(const Request& request) {
  std::string name = "crowd";
  CAIRNWAY_TRY(request.read("crowd", name));
  return name;
}

}  // namespace

Result<CrowdCoordinates> CrowdCoordinates::of(const MapFile& file, const Request& request) {
  CrowdCoordinates coordinates(file);
  if (file.kind() == MapKind::grid) {
    const auto grid = GridCoordinates::of(file, request);
    CAIRNWAY_TRY(grid);
    coordinates.grid_ = *grid;
  }
  return coordinates;
}

Result<Position> CrowdCoordinates::position(Json place, std::string_view what) const {
  if (!grid_) {
    return read_position(*file_, place, what);
  }
  const auto point = grid_->point(place, what);
  CAIRNWAY_TRY(point);
  return Position{point->x, point->y};
}

Result<Point> CrowdCoordinates::velocity(Json pair) const {
  const auto x = pair.at(0).number();
  const auto y = pair.at(1).number();
  if (!x || !y || pair.size() != 2) {
    return pair.mismatch("'velocity'", "two numbers");
  }
  return units().velocity_in({*x, *y});
}

Point CrowdCoordinates::velocity_out(Point velocity) const {
  return units().velocity_out(velocity);
}

Result<> CrowdCoordinates::read_length(const Request& fields, std::string_view name,
                                       std::optional<double>& length) const {
  CAIRNWAY_TRY(fields.read(name, length));
  if (fields.has(name) && grid_ && *length > 0) {
    length = units().cost_in(*length);
  }
  return {};
}

bool CrowdCoordinates::has_heights() const {
  return !grid_ && file_->mesh().mesh().frame().is_level();
}

Position CrowdCoordinates::position_out(Position position) const {
  if (units().are_cells()) {
    return position;
  }
  const Point point = units().point_out({position.x, position.y});
  return {point.x, point.y};
}

void CrowdCoordinates::write(Position position, JsonWriter& out) const {
  position = position_out(position);
  if (grid_) {
    out.value(Point{position.x, position.y});
  } else {
    write_position(file_->mesh().mesh(), position, out);
  }
}

Result<> OpenCrowds::put(const Request& request, std::shared_ptr<OpenCrowd> crowd) {
  const auto name = name_in(request);
  CAIRNWAY_TRY(name);
  const std::lock_guard lock(mutex_);
  if (crowds_.size() == most_crowds && !crowds_.contains(*name)) {
    return Error{"a map can have at most " + std::to_string(most_crowds) +
                 " crowds: drop one with 'crowd-drop'"};
  }
  crowds_[*name] = std::move(crowd);
  return {};
}

Result<std::shared_ptr<OpenCrowd>> OpenCrowds::find(const Request& request) {
  const auto name = name_in(request);
  CAIRNWAY_TRY(name);
  const std::lock_guard lock(mutex_);
  if (const auto found = crowds_.find(*name); found != crowds_.end()) {
    return found->second;
  }
  if (crowds_.empty()) {
    return Error{"this map has no crowd: make one with a 'crowd' request"};
  }
  std::vector<std::string_view> names;
  names.reserve(crowds_.size());
  for (const auto& entry : crowds_) {
    names.emplace_back(entry.first);
  }
  return Error{unknown_name_message("crowd", *name, names)};
}

Result<> OpenCrowds::drop(const Request& request) {
  CAIRNWAY_TRY(find(request));
  const std::lock_guard lock(mutex_);
  crowds_.erase(*name_in(request));
  return {};
}

}  // namespace cairnway
