#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cairnway/core/result.hpp"

namespace cairnway {

/// Maps by name, for any number of threads. A map that is replaced or removed lives on until those
/// who found it are done.
template <class Map>
class NamedMaps {
 public:
  /// Adds a map, or replaces the one that has the name.
  void put(const std::string& name, std::shared_ptr<Map> map) {
    const std::lock_guard lock(mutex_);
    maps_[name].swap(map);
  }

  void remove(const std::string& name) {
    typename Maps::node_type freed_after_unlocking;
    const std::lock_guard lock(mutex_);
    freed_after_unlocking = maps_.extract(name);
  }

  /// The map of that name or, without a name, the only map.
  Result<std::shared_ptr<Map>> find(std::optional<std::string_view> name) const {
    const std::shared_lock lock(mutex_);
    if (maps_.empty()) {
      return Error{"no map is loaded"};
    }
    if (!name) {
      if (maps_.size() > 1) {
        return Error{"'map' is missing, and " + std::to_string(maps_.size()) + " maps are loaded"};
      }
      return maps_.begin()->second;
    }
    if (const auto found = maps_.find(*name); found != maps_.end()) {
      return found->second;
    }
    std::vector<std::string_view> names;
    names.reserve(maps_.size());
    for (const auto& entry : maps_) {
      names.emplace_back(entry.first);
    }
    return Error{unknown_name_message("map", *name, names)};
  }

  /// Every map, in the order of their names.
  std::vector<std::shared_ptr<Map>> all() const {
    const std::shared_lock lock(mutex_);
    std::vector<std::shared_ptr<Map>> maps;
    maps.reserve(maps_.size());
    for (const auto& entry : maps_) {
      maps.push_back(entry.second);
    }
    return maps;
  }

 private:
  using Maps = std::map<std::string, std::shared_ptr<Map>, std::less<>>;

  mutable std::shared_mutex mutex_;
  Maps maps_;
};

}  // namespace cairnway
