#include "protocol/grid/planners.hpp"

#include <algorithm>

namespace cairnway {

void Planners::use(std::string_view name, FunctionRef<void(GridSearch&)> plan) {
  const std::shared_ptr<Planner> planner = find_or_add(name);
  const std::lock_guard lock(planner->mutex);
  plan(planner->search);
  account(name, name.size() + planner->search.bytes());
}

std::shared_ptr<Planners::Planner> Planners::find_or_add(std::string_view name) {
  const std::lock_guard lock(mutex_);
  auto entry = entries_.find(name);
  if (entry == entries_.end()) {
    entry = entries_.emplace(name, Entry{std::make_shared<Planner>()}).first;
  }
  entry->second.last_use = ++uses_;
  return entry->second.planner;
}

void Planners::account(std::string_view name, std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = entries_.find(name); entry != entries_.end()) {
    bytes_ += bytes - entry->second.bytes;
    entry->second.bytes = bytes;
  }
  while (entries_.size() > 1 && (entries_.size() > most_planners || bytes_ > most_bytes)) {
    const auto oldest = std::min_element(
        entries_.begin(), entries_.end(),
        [](const auto& a, const auto& b) { return a.second.last_use < b.second.last_use; });
    bytes_ -= oldest->second.bytes;
    entries_.erase(oldest);
  }
}

}  // namespace cairnway
