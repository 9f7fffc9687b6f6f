#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/status.hpp"
#include "mesh/search/route.hpp"

namespace cairnway {

/// Lets a path request that has run out of budget go on when it is made again. A request is a
/// series of searches: those that it has finished are answered from here, and the last is resumed.
class SearchJournal {
 public:
  enum class Stage : std::uint8_t { corridor, leg, disc };

  /// Forgets what it holds, and records from now on. The map must not change until the next call.
  void start() {
    is_recording_ = true;
    is_paused_ = false;
    count_ = 0;
  }

  /// Fills `route`, if need be by calling `search`, which is told whether to resume.
  Status run(Stage stage, const RouteEnd& start, const RouteEnd& goal, MeshRoute& route,
             FunctionRef<Status(bool resumes)> search);

 private:
  struct Entry {
    Stage stage = Stage::corridor;
    /// The polygons tell the floors of a 3D level apart.
    MeshPoint start;
    MeshPoint goal;
    Status status = Status::ok;
    MeshRoute route;
  };

  bool is_recording_ = false;
  bool is_paused_ = false;
  /// Those from `count_` on are kept for their memory.
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

}  // namespace cairnway
