#include "server/maps/shelf.hpp"

#include <utility>

#include "cairnway/io/file.hpp"
#include "protocol/answering.hpp"
#include "server/maps/size_checks.hpp"

namespace cairnway::server {
namespace {

std::shared_ptr<Replica> first_replica(const std::string& name, MapFile file) {
  auto replica = std::make_shared<Replica>();
  replica->assign(name, std::move(file));
  return replica;
}

Event map_event(std::string_view kind, const std::string& name,
                std::optional<std::uint64_t> revision) {
  JsonWriter event;
  event.begin_object().field("event", kind).field("map", name);
  if (revision) {
    event.field("revision", *revision);
  }
  return {std::string(event.end_object().text())};
}

}  // namespace

Result<> Shelf::open_store(const std::filesystem::path& folder) {
  auto store = Store::open(folder);
  CAIRNWAY_TRY(store);
  store_ = *std::move(store);
  const auto names = store_->names();
  if (!names) {
    return file_error(folder, names.error().message);
  }
  for (const std::string& name : *names) {
    if (const auto restored = restore(name); !restored) {
      return file_error(folder, "cannot restore " + quote(name) + ": " + restored.error().message);
    }
  }
  return {};
}

Result<> Shelf::restore(const std::string& name) {
  const auto saved = store_->read(name);
  CAIRNWAY_TRY(saved);
  const Snapshot& snapshot = saved->snapshot;
  Journal journal(store_.get(), snapshot.origin, snapshot.file_revision);
  auto replica = journal.restore(*saved, surroundings_.executor);
  CAIRNWAY_TRY(replica);
  saved_origins_[name] = {snapshot.origin,
                          std::cmp_not_equal((*replica)->map.revision(), snapshot.file_revision)};
  // A map that replaces this one still stands for the same file, named on this run or not.
  fingerprints_[name] = snapshot.origin;
  put(*std::move(replica), std::move(journal), std::make_shared<Audience>());
  return {};
}

Result<> Shelf::add_file(const std::string& name, MapFile file, bool discard_saved) {
  const Result<std::string> fingerprint = store_ ? fingerprint_of(file) : std::string();
  CAIRNWAY_TRY(fingerprint);
  fingerprints_[name] = *fingerprint;
  if (const auto saved = saved_origins_.find(name); saved != saved_origins_.end()) {
    if (saved->second.fingerprint == *fingerprint) {
      return {};
    }
    if (saved->second.has_changes && !discard_saved) {
      return Error{"the data folder holds changes to another version of " + quote(name) +
                   ": leave the file out to serve that one, or add --discard-saved " + quote(name)};
    }
    CAIRNWAY_TRY(store_->remove(name));
  }
  auto replica = first_replica(name, std::move(file));
  Journal journal(store_.get(), *fingerprint, static_cast<std::int64_t>(replica->map.revision()));
  put(std::move(replica), std::move(journal), std::make_shared<Audience>());
  return {};
}

void Shelf::put(std::shared_ptr<Replica> replica, Journal journal,
                std::shared_ptr<Audience> audience) {
  const auto map = std::make_shared<ServedMap>(std::move(replica), std::move(journal),
                                               std::move(audience), surroundings_);
  maps_.put(map->name(), map);
}

Result<std::shared_ptr<ServedMap>> Shelf::find(std::optional<std::string_view> name) const {
  auto map = maps_.find(name);
  if (!map && kind_ == Kind::scratch) {
    return Error{"there is no scratch map " + quote(name.value_or(""))};
  }
  return map;
}

Result<std::shared_ptr<ServedMap>> Shelf::find_for(Subscriber* user,
                                                   std::optional<std::string_view> name) {
  const std::lock_guard lock(membership_);
  auto map = find(name);
  if (map && user != nullptr) {
    (*map)->audience()->join(*user, {});
  }
  return map;
}

Result<Status> Shelf::load(const LoadOrder& order, MapFile file, JsonWriter& answer,
                           Caller& caller) {
  CAIRNWAY_TRY(check_map_size(file, surroundings_.limits, caller));
  auto replica = first_replica(order.name, std::move(file));
  // Describing it compiles it, which is better done before anybody waits for it.
  const std::size_t description_start = answer.position();
  CAIRNWAY_TRY(describe_map(replica->map, answer, caller.job));

  const std::lock_guard lock(mutex_);
  const auto old = find_for(caller.subscriber, order.name);
  const bool creates = order.replaces || !old;
  if (creates) {
    CAIRNWAY_TRY(install(replica, old ? old->get() : nullptr, caller));
  } else {
    answer.rewind(description_start);
    CAIRNWAY_TRY(describe_map(*(*old)->read(), answer, caller.job));
  }
  if (!order.replaces) {
    answer.field("created", creates);
  }
  CAIRNWAY_TRY(find_for(caller.subscriber, order.name));
  return Status::ok;
}

Result<> Shelf::install(const std::shared_ptr<Replica>& replica, ServedMap* old, Caller& caller) {
  const std::uint64_t most = surroundings_.limits.max_maps;
  if (old == nullptr && maps_.all().size() >= most) {
    return caller.refuse(HttpCode::too_large, past_limit("the number of maps", most, "--max-maps"));
  }
  const OpenMap& map = replica->map;
  const auto given = fingerprints_.find(map.name);
  Journal journal(store_.get(), given != fingerprints_.end() ? given->second : "", -1);
  const auto save = [&] { return journal.save_whole(map); };
  if (const auto saved = old != nullptr ? old->retire(save) : save(); !saved) {
    return not_saved(saved.error(), caller);
  }
  const auto audience = old != nullptr ? old->audience() : std::make_shared<Audience>();
  const auto served =
      std::make_shared<ServedMap>(replica, std::move(journal), audience, surroundings_);
  // Its first edit must not be told before its arrival is.
  served->between_changes([&] {
    maps_.put(map.name, served);
    audience->tell(Topics().set(), map_event("load", map.name, map.revision()));
  });
  return {};
}

Result<Status> Shelf::unload(std::optional<std::string_view> name, Caller& caller) {
  const std::lock_guard lock(mutex_);
  const auto found = find(name);
  CAIRNWAY_TRY(found);
  ServedMap& map = **found;
  const auto removed = map.retire([&] { return store_ ? store_->remove(map.name()) : Result<>(); });
  if (!removed) {
    return not_saved(removed.error(), caller);
  }
  const std::lock_guard nobody_leaves(membership_);
  maps_.remove(map.name());
  map.audience()->tell(Topics().set(), map_event("unload", map.name(), {}));
  return Status::ok;
}

Result<Status> Shelf::subscribe(std::optional<std::string_view> name, Topics topics,
                                JsonWriter& answer, Subscriber& subscriber) {
  const std::lock_guard lock(mutex_);
  const auto found = find_for(&subscriber, name);
  CAIRNWAY_TRY(found);
  ServedMap& map = **found;
  map.between_changes([&] {
    subscriber.hold_events();
    map.audience()->join(subscriber, topics);
    answer.field("map", map.name()).field("revision", map.read()->revision());
  });
  return Status::ok;
}

void Shelf::forget(Subscriber& subscriber) {
  std::vector<std::shared_ptr<ServedMap>> freed_after_unlocking;
  const std::lock_guard lock(membership_);
  freed_after_unlocking = maps_.all();
  for (const auto& map : freed_after_unlocking) {
    if (map->audience()->leave(subscriber) && kind_ == Kind::scratch) {
      maps_.remove(map->name());
    }
  }
}

}  // namespace cairnway::server
