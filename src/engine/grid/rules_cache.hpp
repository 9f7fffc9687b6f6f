#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "grid/compiled_grid.hpp"

namespace cairnway {

struct GridIndexes;
struct AnyAngleMesh;

/// All that is kept for one kind of unit on one map.
struct GridRules {
  explicit GridRules(CompiledGrid grid) : compiled(std::move(grid)) {}

  CompiledGrid compiled;
  /// Set once its parts are labelled.
  std::atomic<bool> has_parts = false;

  /// What is built on demand. The mutex guards the building and the pointers.
  std::mutex mutex;
  std::shared_ptr<GridIndexes> indexes;
  std::shared_ptr<AnyAngleMesh> any_angle;
  /// Once this is set, `indexes` may be read without the mutex.
  std::atomic<bool> has_indexes = false;
  std::atomic<std::size_t> index_bytes = 0;
  /// Set by `prepare`, after which the cache never drops these rules.
  std::atomic<bool> is_kept = false;

  /// The cache that holds these rules; null once it has dropped them or is gone.
  std::atomic<const void*> owner = nullptr;
};

/// Labelling takes longer than most jump point searches, so one of those may first try without.
enum class Labelling : std::uint8_t { now, unless_jumping };

/// The rules that a workspace used last, which it can use again without taking a lock.
struct RulesTicket {
  std::shared_ptr<GridRules> rules;
  std::uint64_t revision = 0;
};

/// The compiled rules of the movements used most recently, for any number of threads.
class RulesCache {
 public:
  /// Older rules are dropped past either limit, though never the two newest.
  static constexpr std::size_t most_bytes = std::size_t{512} << 20;
  static constexpr std::size_t most_rules = 64;

  RulesCache() = default;
  RulesCache(const RulesCache&) = delete;
  ~RulesCache();

  bool is_current(const RulesTicket& ticket, const Grid& grid, const Movement& movement) const {
    return ticket.rules && ticket.rules->owner.load(std::memory_order_relaxed) == this &&
           ticket.revision == grid.revision() && ticket.rules->compiled.movement() == movement;
  }

  /// The rules of `movement`, compiled or brought up to date. Only threads that want the same
  /// movement wait for that.
  Result<std::shared_ptr<GridRules>> get(const Grid& grid, const Movement& movement,
                                         Labelling labelling = Labelling::now);

  /// All the rules that it holds. They may be behind the grid's edits until `get` is called.
  std::vector<std::shared_ptr<GridRules>> all();

 private:
  struct Entry {
    explicit Entry(Movement wanted) : movement(std::move(wanted)) {}

    const Movement movement;
    /// Held while compiling or catching up. It is taken before the cache's, never after.
    std::mutex mutex;
    /// Null until they are compiled. It is set under both mutexes.
    std::shared_ptr<GridRules> rules;
    std::atomic<std::size_t> compiled_bytes = 0;
  };

  std::shared_ptr<Entry> entry_for(const Movement& movement);
  Result<> compile(const std::shared_ptr<Entry>& entry, const Grid& grid);
  void drop_oldest();

  std::mutex mutex_;
  /// The most recently used are last.
  std::vector<std::shared_ptr<Entry>> entries_;
};

}  // namespace cairnway
