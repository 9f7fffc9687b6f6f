#include "engine/grid/rules_cache.hpp"

#include <algorithm>

namespace cairnway {

RulesCache::~RulesCache() {
  for (const auto& rules : rules_) {
    rules->owner = nullptr;
  }
}

Result<std::shared_ptr<GridRules>> RulesCache::get(const Grid& grid, const Movement& movement) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(rules_.begin(), rules_.end(), [&](const auto& rules) {
    return rules->compiled.movement() == movement;
  });
  if (found != rules_.end()) {
    CAIRNWAY_TRY((*found)->compiled.catch_up());
    std::rotate(found, found + 1, rules_.end());
    return rules_.back();
  }
  auto compiled = CompiledGrid::make(grid, movement);
  CAIRNWAY_TRY(compiled);
  rules_.push_back(std::make_shared<GridRules>(*std::move(compiled)));
  rules_.back()->owner = this;
  drop_oldest();
  return rules_.back();
}

std::vector<std::shared_ptr<GridRules>> RulesCache::all() {
  const std::lock_guard lock(mutex_);
  return rules_;
}

void RulesCache::drop_oldest() {
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (auto rules = rules_.rbegin(); rules != rules_.rend(); ++rules) {
    if ((*rules)->is_kept) {
      continue;
    }
    bytes += (*rules)->compiled.bytes() + (*rules)->index_bytes;
    ++count;
    if (count > most_rules || (count > 2 && bytes > most_bytes)) {
      (*rules)->owner = nullptr;
    }
  }
  std::erase_if(rules_, [](const auto& rules) { return rules->owner == nullptr; });
}

}  // namespace cairnway
