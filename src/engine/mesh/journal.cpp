#include "engine/mesh/journal.hpp"

#include <span>

namespace cairnway {

Status SearchJournal::run(Stage stage, const RouteEnd& start, const RouteEnd& goal,
                          MeshRoute& route, FunctionRef<Status(bool resumes)> search) {
  const auto is_at = [](const RouteEnd& end, MeshPoint point) {
    return end.at == point.at && end.polygons.front() == point.polygon;
  };
  for (const Entry& entry : std::span(entries_).first(count_)) {
    if (entry.stage == stage && is_at(start, entry.start) && is_at(goal, entry.goal)) {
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
    entry.start = {start.at, start.polygons.front()};
    entry.goal = {goal.at, goal.polygons.front()};
    entry.status = status;
    entry.route = route;
  }
  return status;
}

}  // namespace cairnway
