#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "server/maps/replicas.hpp"
#include "server/maps/store.hpp"

namespace cairnway::server {

/// Tells whether a map, as it was read, is the one of an earlier run. It covers the map's other
/// files and the options for reading it, but not where the files are.
Result<std::string> fingerprint_of(MapFile file);

/// Keeps one map's changes in the store: as a log of requests, which a new snapshot replaces before
/// it is larger than one or slow to replay. Without a store it keeps nothing.
class Journal {
 public:
  Journal() = default;
  /// `origin` and `file_revision` are those of `Snapshot`.
  Journal(Store* store, std::string origin, std::int64_t file_revision)
      : store_(store), origin_(std::move(origin)), file_revision_(file_revision) {}

  /// The map that was saved, with its log applied. Later changes go on from there.
  Result<std::shared_ptr<Replica>> restore(const SavedMap& saved, Executor* executor);
  Result<> save_whole(const OpenMap& map);
  /// Saves the request, which took `seconds` to make the map what it is now.
  Result<> record(const OpenMap& map, std::string_view request, double seconds);
  /// Replaces the log by a snapshot, if there is room, so that no other version has to replay it.
  void fold(const OpenMap& map);

 private:
  bool try_to_save_whole(const OpenMap& map);
  void count_entry(std::string_view request, double seconds);

  Store* store_ = nullptr;
  std::string origin_;
  std::int64_t file_revision_ = -1;
  /// 0 until there is a snapshot.
  std::size_t snapshot_bytes_ = 0;
  std::size_t log_bytes_ = 0;
  double log_seconds_ = 0;
};

}  // namespace cairnway::server
