#include "engine/mesh/journal.hpp"

#include <span>

namespace cairnway {

Status SearchJournal::run(Stage stage, const RouteEnd& start, const RouteEnd& goal,
                          MeshRoute& route, FunctionRef<Status(bool resumes)> search) {
  for (const Entry& entry : std::span(entries_).first(count_)) {
    if (entry.stage == stage && entry.start == start.at && entry.goal == goal.at) {
      route = entry.route;
      return entry.status;
    }
  }
  const Status status = search(is_paused_);
  is_paused_ = is_recording_ && status == Status::out_of_budget;
  if (is_recording_ && !is_paused_) {
    Entry& entry = count_ < entries_.size() ? entries_[count_] : entries_.emplace_back();
    ++count_;
    entry.stage = stage;
    entry.start = start.at;
    entry.goal = goal.at;
    entry.status = status;
    entry.route = route;
  }
  return status;
}

}  // namespace cairnway
