// A map that Python threads share. Its lock is only ever taken without the GIL.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <new>
#include <shared_mutex>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/grid_units.hpp"
#include "cairnway/io/map_file.hpp"
#include "cairnway/io/places.hpp"
#include "python/work.hpp"

namespace cairnway::python {

/// Lets searches run side by side and edits alone. A waiting edit goes before later searches.
class MapLock {
 public:
  void lock() {
    const std::lock_guard queue(gate_);
    mutex_.lock();
  }
  void lock_shared() {
    const std::lock_guard queue(gate_);
    mutex_.lock_shared();
  }
  void unlock() { mutex_.unlock(); }
  void unlock_shared() { mutex_.unlock_shared(); }

 private:
  std::mutex gate_;
  std::shared_mutex mutex_;
};

/// What a call that ran out of memory may have left half made.
enum class Damage : std::uint8_t { none, caches, content };

/// The object behind a GridMap, GraphMap or MeshMap. Copies share the map.
class Map {
 public:
  explicit Map(MapFile file);

  /// What no edit changes: a file's facts, and a graph's header. The rest needs the lock.
  const MapFile& facts() const { return shared_->file; }
  GridUnits units() const { return GridUnits(facts().frame); }
  /// For a grid.
  GridShape shape() const { return shared_->shape; }
  /// For a mesh: whether its points have three coordinates.
  bool is_level() const { return shared_->is_level; }
  /// For a graph: the node nearest to a point.
  NodeId snap(Point point) const;

  /// The most steps of one search.
  double search_steps() const { return shared_->search_steps; }
  /// The same for a path by `method`, which may find an index or have to build one.
  double path_steps(Method method) const;
  /// Notes which method has answered, as a hint to `path_steps`.
  void note_method(Method method) const {
    shared_->is_indexed.store(method == Method::indexed, std::memory_order_relaxed);
  }

  /// The answer of `work(file)`, which is brief.
  template <class Work>
  auto read(Work&& work) const {
    const ReleasedGil released;
    const std::shared_lock lock(shared_->lock);
    return shared_->guarded(Damage::caches, [&] { return work(facts()); });
  }

  /// The answer of `work(file, job)`, which must own all that it uses.
  template <class Work>
  auto read(Effort effort, Work work) const {
    return run(effort, [shared = shared_, work = std::move(work)](const Job& job) {
      const std::shared_lock lock(shared->lock);
      return shared->guarded(Damage::caches, [&] { return work(shared->file, job); });
    });
  }

  /// The same for work that changes the map, or with `Damage::caches` only its indexes.
  template <class Work>
  auto write(Effort effort, Work work, Damage at_stake = Damage::content) const {
    return run(effort, [shared = shared_, at_stake, work = std::move(work)](const Job& job) {
      const std::unique_lock lock(shared->lock);
      auto answer = shared->guarded(at_stake, [&] { return work(shared->file, job); });
      shared->measure();
      return answer;
    });
  }

  /// The bytes of its `.cairn` file, from which even a map with damaged caches can be made again.
  std::string saved() const;

 private:
  struct Shared {
    void measure();
    [[noreturn]] void refuse_damaged() const;

    template <class Work>
    auto guarded(Damage at_stake, Work work) {
      if (damage.load(std::memory_order_relaxed) != Damage::none) {
        refuse_damaged();
      }
      try {
        return work();
      } catch (const std::bad_alloc&) {
        // Graphs and meshes keep no cache until it is whole.
        if (at_stake == Damage::content || file.kind() == MapKind::grid) {
          damage = at_stake;
        }
        throw;
      }
    }

    MapFile file;
    MapLock lock;
    GridShape shape;
    bool is_level = false;
    std::atomic<double> search_steps = 0;
    std::atomic<bool> is_indexed = false;
    std::atomic<Damage> damage = Damage::none;
    std::once_flag finder_built;
    std::optional<NodeFinder> finder;
  };

  std::shared_ptr<Shared> shared_;
};

/// An object that one thread uses at a time, together with the map that it refers to.
template <class Object>
class OnMap {
 public:
  OnMap(Map map, Object object)
      : map_(std::move(map)), held_(std::make_shared<Held>(map_, std::move(object))) {}

  const Map& map() const { return map_; }

  /// The answer of `work(object)`, which is brief.
  template <class Work>
  auto use(Work&& work) const {
    return map_.read([&](const MapFile& /*file*/) {
      const std::lock_guard lock(held_->mutex);
      return work(held_->object);
    });
  }

  /// The answer of `work(object, file, job)`, which must own all that it uses.
  template <class Work>
  auto use(Effort effort, Work work) const {
    return map_.read(effort,
                     [held = held_, work = std::move(work)](const MapFile& file, const Job& job) {
                       const std::lock_guard lock(held->mutex);
                       return work(held->object, file, job);
                     });
  }

 private:
  struct Held {
    Held(Map owner, Object made) : map(std::move(owner)), object(std::move(made)) {}

    /// Outlives the object, whichever thread lets go last.
    Map map;
    Object object;
    std::mutex mutex;
  };

  Map map_;
  std::shared_ptr<Held> held_;
};

/// The steps to allow for work whose size is not known ahead.
inline constexpr double unknown_steps = 1e12;

}  // namespace cairnway::python
