#include "server/maps/journal.hpp"

#include <xxhash.h>

#include <algorithm>

#include "cairnway/core/stopwatch.hpp"
#include "cairnway/io/cairn.hpp"
#include "cairnway/io/load_map.hpp"
#include "server/maps/old_edits.hpp"
#include "server/memory.hpp"

namespace cairnway::server {
namespace {

constexpr std::size_t log_bytes_always_allowed = std::size_t{256} << 10;
constexpr double most_replay_seconds = 2;

}  // namespace

Result<std::string> fingerprint_of(MapFile file) {
  file.notes.clear();
  const auto bytes = cairn_bytes(file);
  CAIRNWAY_TRY(bytes);
  return std::to_string(XXH3_64bits(bytes->data(), bytes->size()));
}

Result<std::shared_ptr<Replica>> Journal::restore(const SavedMap& saved, Executor* executor) {
  const Snapshot& snapshot = saved.snapshot;
  auto file = parse_map(snapshot.content, "snapshot.cairn");
  CAIRNWAY_TRY(file);
  file->format = snapshot.format;
  auto replica = std::make_shared<Replica>();
  replica->assign(snapshot.name, *std::move(file), snapshot.revision);
  snapshot_bytes_ = snapshot.content.size();
  for (const std::string& request : saved.log) {
    const Stopwatch watch;
    Result<> replayed = replay(replica->map, request, executor);
    if (!replayed) {
      const auto rounded = round_for_edit(replica->map, request);
      replayed = rounded ? replay(replica->map, *rounded, executor) : replayed;
    }
    if (!replayed) {
      return Error{"this version refuses one of its edits (" + replayed.error().message +
                   "); download the map from the version that saved it"};
    }
    count_entry(request, watch.seconds());
  }
  return replica;
}

Result<> Journal::save_whole(const OpenMap& map) {
  if (store_ == nullptr) {
    return {};
  }
  auto content = cairn_bytes(map.file);
  CAIRNWAY_TRY(content);
  const std::size_t size = content->size();
  CAIRNWAY_TRY(store_->save({map.name, map.file.format, origin_, file_revision_,
                             static_cast<std::int64_t>(map.revision()), *std::move(content)}));
  snapshot_bytes_ = size;
  log_bytes_ = 0;
  log_seconds_ = 0;
  return {};
}

Result<> Journal::record(const OpenMap& map, std::string_view request, double seconds) {
  if (snapshot_bytes_ == 0) {
    return save_whole(map);
  }
  const bool log_is_long =
      log_bytes_ + request.size() > std::max(snapshot_bytes_, log_bytes_always_allowed) ||
      log_seconds_ + seconds > most_replay_seconds;
  if (log_is_long && try_to_save_whole(map)) {
    return {};
  }
  CAIRNWAY_TRY(store_->append(map.name, request));
  count_entry(request, seconds);
  return {};
}

void Journal::fold(const OpenMap& map) {
  if (log_bytes_ > 0) {
    try_to_save_whole(map);
  }
}

/// A disk or a memory without room for a snapshot may still have room for one more request.
bool Journal::try_to_save_whole(const OpenMap& map) {
  bool is_saved = false;
  fits_in_memory([&] { return is_saved = static_cast<bool>(save_whole(map)); });
  return is_saved;
}

void Journal::count_entry(std::string_view request, double seconds) {
  log_bytes_ += request.size();
  log_seconds_ += seconds;
}

}  // namespace cairnway::server
