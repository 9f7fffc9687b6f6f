#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <typeindex>

#include "cairnway/io/map_file.hpp"

namespace cairnway {

/// What requests keep with a map from one to the next, such as planners: one object of each type.
class Attachments {
 public:
  /// The object of this type, made on first use. It needs its own lock if reading requests use it.
  template <class State>
  State& get() {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<void>& state = states_[typeid(State)];
    if (!state) {
      state = std::make_shared<State>();
    }
    return *static_cast<State*>(state.get());
  }

  /// Nobody may be using any of them.
  void clear() { states_.clear(); }

 private:
  std::mutex mutex_;
  std::map<std::type_index, std::shared_ptr<void>> states_;
};

/// What a request that ran out of memory may have left half made.
enum class Damage : std::uint8_t { none, caches, content };

/// A map in a session.
struct OpenMap {
  std::string name;
  MapFile file;
  Attachments attachments;
  /// Shared by requests that read the map, and held alone by those that change it.
  std::shared_mutex mutex;
  /// Whether every answer has `revision`, and not only those to `info` and `edit`.
  bool always_names_revision = false;
  /// What a copy, whose own count of edits starts afresh, adds to go on from its original's.
  std::uint64_t revision_offset = 0;
  std::atomic<Damage> damage = Damage::none;

  std::uint64_t revision() const;
};

}  // namespace cairnway
