#include "engine/grid/rules_cache.hpp"

#include <algorithm>

namespace cairnway {

RulesCache::~RulesCache() {
  for (const auto& entry : entries_) {
    if (entry->rules) {
      entry->rules->owner = nullptr;
    }
  }
}

Result<std::shared_ptr<GridRules>> RulesCache::get(const Grid& grid, const Movement& movement,
                                                   Labelling labelling) {
  const std::shared_ptr<Entry> entry = entry_for(movement);
  const std::lock_guard compiling(entry->mutex);
  CAIRNWAY_TRY(entry->rules ? entry->rules->compiled.catch_up() : compile(entry, grid));
  GridRules& rules = *entry->rules;
  if (labelling == Labelling::now || !rules.compiled.can_jump()) {
    rules.compiled.label_parts();
    rules.has_parts.store(true, std::memory_order_release);
  }
  entry->compiled_bytes.store(rules.compiled.bytes(), std::memory_order_relaxed);
  return entry->rules;
}

Result<> RulesCache::compile(const std::shared_ptr<Entry>& entry, const Grid& grid) {
  auto compiled = CompiledGrid::make(grid, entry->movement);
  const std::lock_guard lock(mutex_);
  if (!compiled) {
    std::erase(entries_, entry);
    return compiled.error();
  }
  entry->compiled_bytes = compiled->bytes();
  entry->rules = std::make_shared<GridRules>(*std::move(compiled));
  entry->rules->owner = this;
  drop_oldest();
  return {};
}

std::shared_ptr<RulesCache::Entry> RulesCache::entry_for(const Movement& movement) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(entries_.begin(), entries_.end(),
                                  [&](const auto& entry) { return entry->movement == movement; });
  if (found == entries_.end()) {
    entries_.push_back(std::make_shared<Entry>(movement));
  } else {
    std::rotate(found, found + 1, entries_.end());
  }
  return entries_.back();
}

std::vector<std::shared_ptr<GridRules>> RulesCache::all() {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<GridRules>> compiled;
  for (const auto& entry : entries_) {
    if (entry->rules) {
      compiled.push_back(entry->rules);
    }
  }
  return compiled;
}

void RulesCache::drop_oldest() {
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (std::size_t index = entries_.size(); index-- > 0;) {
    GridRules* const rules = entries_[index]->rules.get();
    if (rules == nullptr || rules->is_kept) {
      continue;
    }
    bytes += entries_[index]->compiled_bytes + rules->index_bytes;
    ++count;
    if (count > most_rules || (count > 2 && bytes > most_bytes)) {
      rules->owner = nullptr;
      entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
}

}  // namespace cairnway
