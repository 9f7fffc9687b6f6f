#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "cli/invocation.hpp"
#include "protocol/crowd/open_crowd.hpp"

namespace cairnway::cli {

/// A scene's file, with its map loaded and its crowd made. Its parts are sent on as requests.
class Scene {
 public:
  explicit Scene(Invocation& invocation) : invocation_(invocation) {}

  Result<> open(const std::filesystem::path& path);

  OpenMap& map() const { return *map_; }
  OpenCrowd& crowd() const { return *crowd_; }
  double dt() const { return dt_; }
  std::uint64_t steps() const { return steps_; }

  /// Sends the events that are due once `step` steps have been taken.
  Result<> send_events(std::uint64_t step);
  bool has_events_left() const { return next_event_ < events_.size(); }

 private:
  struct Event {
    std::uint64_t step = 0;
    std::size_t number = 0;
    Json request;
  };

  Result<> read(Json scene);
  Result<> open_map(const Request& scene);
  Result<> read_events(Json events);
  Result<> add_groups(Json scene);
  /// Sends the members of `source` that are `wanted` as a request of this type, with the agents of
  /// `group` if there is one.
  Result<> send(std::string_view type, Json source, FunctionRef<bool(std::string_view)> wanted,
                Json group = {});

  Invocation& invocation_;
  std::filesystem::path path_;
  JsonParser parser_;
  std::shared_ptr<OpenMap> map_;
  std::shared_ptr<OpenCrowd> crowd_;
  double dt_ = 0.1;
  std::uint64_t steps_ = 10'000;
  std::vector<Event> events_;
  std::size_t next_event_ = 0;
};

}  // namespace cairnway::cli
