#include "server/maps/shelf.hpp"

#include <utility>

#include "cairnway/io/file.hpp"
#include "protocol/answering.hpp"
#include "server/maps/size_checks.hpp"
#include "server/memory.hpp"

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
  return {.text = std::string(event.end_object().text()), .revision = revision};
}

}  // namespace

/// Has a name to itself, so that loads and unloads of other names need not wait.
class Shelf::Claim {
 public:
  Claim(Shelf& shelf, const std::string& name) : shelf_(shelf) {
    std::unique_lock lock(shelf_.membership_);
    shelf_.claim_ended_.wait(lock, [&] { return !shelf_.claimed_.contains(name); });
    entry_ = shelf_.claimed_.insert(name).first;
  }
  Claim(const Claim&) = delete;

  ~Claim() {
    const std::lock_guard lock(shelf_.membership_);
    shelf_.claimed_.erase(entry_);
    shelf_.arriving_.erase(this);
    shelf_.claim_ended_.notify_all();
  }

 private:
  Shelf& shelf_;
  std::set<std::string>::iterator entry_;
};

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
  for (const auto& map : maps_.all()) {
    map->fold_log();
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
  put(*std::move(replica), std::move(journal));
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
                   " (its file, its options or this release's reading of it differs): leave the "
                   "file out to serve that one, or add --discard-saved " +
                   quote(name)};
    }
    CAIRNWAY_TRY(store_->remove(name));
  }
  auto replica = first_replica(name, std::move(file));
  Journal journal(store_.get(), *fingerprint, static_cast<std::int64_t>(replica->map.revision()));
  put(std::move(replica), std::move(journal));
  return {};
}

void Shelf::put(std::shared_ptr<Replica> replica, Journal journal) {
  auto audience = std::make_shared<Audience>(replica->map.revision());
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
    (*map)->audience()->join(*user);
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

  const Claim claim(*this, order.name);
  const auto old = find_for(caller.subscriber, order.name);
  if (old && !order.replaces) {
    answer.rewind(description_start);
    CAIRNWAY_TRY((*old)->answer("info", Json(), answer, caller));
    answer.field("created", false);
    return Status::ok;
  }
  if (!order.replaces) {
    answer.field("created", true);
  }
  if (!old) {
    CAIRNWAY_TRY(take_place(claim, caller));
  }
  CAIRNWAY_TRY(install(claim, replica, old ? old->get() : nullptr, caller));
  return Status::ok;
}

Result<> Shelf::take_place(const Claim& claim, Caller& caller) {
  const std::uint64_t most = surroundings_.limits.max_maps;
  const std::lock_guard lock(membership_);
  if (maps_.all().size() + arriving_.size() >= most) {
    return caller.refuse(HttpCode::too_large, past_limit("the number of maps", most, "--max-maps"));
  }
  arriving_.insert(&claim);
  return {};
}

Result<> Shelf::install(const Claim& claim, const std::shared_ptr<Replica>& replica, ServedMap* old,
                        Caller& caller) {
  const OpenMap& map = replica->map;
  const auto given = fingerprints_.find(map.name);
  Journal journal(store_.get(), given != fingerprints_.end() ? given->second : "", -1);
  const auto save = [&] {
    require_reserve();
    return journal.save_whole(map);
  };
  if (const auto saved = old != nullptr ? old->retire(save) : save(); !saved) {
    return not_saved(saved.error(), caller);
  }
  finish_with_reserve([&] {
    const auto audience =
        old != nullptr ? old->audience() : std::make_shared<Audience>(map.revision());
    const auto served =
        std::make_shared<ServedMap>(replica, std::move(journal), audience, surroundings_);
    // Its first edit must not be told before its arrival is.
    served->between_changes([&] {
      const std::lock_guard lock(membership_);
      maps_.put(map.name, served);
      arriving_.erase(&claim);
      audience->tell(Topics().set(), map_event("load", map.name, map.revision()));
      if (caller.subscriber != nullptr) {
        audience->join(*caller.subscriber);
      }
    });
  });
  return {};
}

Result<Status> Shelf::unload(std::optional<std::string_view> name, Caller& caller) {
  auto found = find(name);
  CAIRNWAY_TRY(found);
  const std::string own_name = (*found)->name();
  const Claim claim(*this, own_name);
  // It may have been replaced meanwhile.
  found = find(own_name);
  CAIRNWAY_TRY(found);
  ServedMap& map = **found;
  const auto removed = map.retire([&] { return store_ ? store_->remove(own_name) : Result<>(); });
  if (!removed) {
    return not_saved(removed.error(), caller);
  }
  finish_with_reserve([&] {
    const std::lock_guard nobody_leaves(membership_);
    maps_.remove(own_name);
    map.audience()->tell(Topics().set(), map_event("unload", own_name, {}));
  });
  return Status::ok;
}

Result<Status> Shelf::subscribe(std::optional<std::string_view> name, Topics topics,
                                JsonWriter& answer, Subscriber& subscriber) {
  const std::lock_guard lock(membership_);
  const auto map = find(name);
  CAIRNWAY_TRY(map);
  answer.field("map", (*map)->name());
  answer.field("revision", (*map)->audience()->subscribe(subscriber, topics));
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
