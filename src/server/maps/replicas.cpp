#include "server/maps/replicas.hpp"

#include <algorithm>
#include <utility>

#include "protocol/answering.hpp"
#include "protocol/damage.hpp"
#include "protocol/load.hpp"
#include "server/memory.hpp"

namespace cairnway::server {
namespace {

/// A spare that falls this far behind is not needed: a fresher one has always been idle.
constexpr std::size_t most_missed_edits = 256;
constexpr std::size_t most_missed_bytes = std::size_t{64} << 20;

bool is_far_behind(const Replica& replica) {
  return replica.missed.size() > most_missed_edits || replica.missed_bytes > most_missed_bytes;
}

}  // namespace

void Replica::assign(std::string name, MapFile file, std::optional<std::uint64_t> revision) {
  map.name = std::move(name);
  map.file = std::move(file);
  map.always_names_revision = true;
  map.revision_offset = revision ? *revision - map.revision() : 0;
}

Result<> replay(OpenMap& map, std::string_view request, Executor* executor) {
  JsonParser parser;
  const auto json = parser.parse(request);
  CAIRNWAY_TRY(json);
  const auto handler = checked_handler((*json)["type"].text().value_or(""), *json, map.file.kind());
  CAIRNWAY_TRY(handler);
  JsonWriter unheard;
  const Job job{executor};
  const auto status = run_handler(**handler, {Request(*json), map, unheard, job});
  // A map is whole without an index that this version declines to build.
  return status || (*handler)->type == "prepare" ? Result<>() : status.error();
}

Replicas::Lease Replicas::read() const {
  const std::lock_guard lock(mutex_);
  return Lease(current_);
}

Result<std::shared_ptr<Replica>> Replicas::follow() {
  return follow([](const MapFile& file) { return copy_of(file); });
}

Result<std::shared_ptr<Replica>> Replicas::follow(
    FunctionRef<Result<MapFile>(const MapFile&)> copy) {
  auto follower = std::make_shared<Replica>();
  std::unique_lock lock(mutex_);
  const Lease original(current_);
  std::erase_if(all_, [](const auto& replica) { return replica.expired(); });
  all_.push_back(follower);
  lock.unlock();

  auto file = copy(original->file);
  CAIRNWAY_TRY(file);
  follower->assign(original->name, *std::move(file), original->revision());
  return follower;
}

std::size_t Replicas::edits_missed_by(const Replica& replica) const {
  const std::lock_guard lock(mutex_);
  return replica.missed.size();
}

Result<> Replicas::catch_up(Replica& replica) {
  std::unique_lock lock(mutex_);
  for (std::size_t left = replica.missed.size(); left > 0; --left) {
    const std::shared_ptr<const std::string> edit = replica.missed.front();
    lock.unlock();
    CAIRNWAY_TRY(replay(replica.map, *edit, executor_));
    lock.lock();
    replica.missed.pop_front();
    replica.missed_bytes -= edit->size();
  }
  return {};
}

std::size_t Replicas::count() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count_if(all_, [](const auto& replica) { return !replica.expired(); });
}

std::shared_ptr<Replica> Replicas::take_idle_spare() {
  const auto idle = std::find_if(spares_.rbegin(), spares_.rend(),
                                 [](const auto& spare) { return spare->readers == 0; });
  if (idle == spares_.rend()) {
    return nullptr;
  }
  std::shared_ptr<Replica> spare = std::move(*idle);
  spares_.erase(std::next(idle).base());
  return spare;
}

Result<std::shared_ptr<Replica>> Replicas::draft() {
  if (std::shared_ptr<Replica> spare = take_idle_spare();
      spare && spare->map.damage == Damage::none && catch_up(*spare)) {
    return spare;
  }
  return follow();
}

void Replicas::put_back(std::shared_ptr<Replica> draft) {
  spares_.push_back(std::move(draft));
}

void Replicas::publish_edit(std::shared_ptr<Replica> draft, std::string edit) {
  const auto text = std::make_shared<const std::string>(std::move(edit));
  std::vector<std::shared_ptr<Replica>> freed_after_unlocking;
  const std::lock_guard lock(mutex_);
  spares_.push_back(std::exchange(current_, std::move(draft)));
  for (const std::weak_ptr<Replica>& known : all_) {
    if (auto replica = known.lock(); replica && replica != current_) {
      replica->missed.push_back(text);
      replica->missed_bytes += text->size();
      freed_after_unlocking.push_back(std::move(replica));
    }
  }
  std::erase_if(spares_, [](const auto& spare) { return is_far_behind(*spare); });
}

void Replicas::replace_all(std::shared_ptr<Replica> follower) {
  // Copying the index at the next edit is far quicker than building it again for each spare.
  spares_.clear();
  const std::lock_guard lock(mutex_);
  current_.swap(follower);
}

void Replicas::repair() {
  if (read()->damage != Damage::none) {
    drop_spares();
    replace_all(
        *follow([](const MapFile& file) -> Result<MapFile> { return with_whole_caches(file); }));
  }
}

void Anchor::drop_if_damaged() {
  if (replica_ && replica_->map.damage != Damage::none) {
    replica_.reset();
    finish_with_reserve(on_loss_);
  }
}

Result<> Anchor::bring_up_to_date() {
  const std::unique_lock writing(mutex_);
  drop_if_damaged();
  if (!replica_) {
    auto follower = replicas_->follow();
    CAIRNWAY_TRY(follower);
    replica_ = *std::move(follower);
  }
  return replicas_->catch_up(*replica_);
}

Result<Status> Anchor::use(FunctionRef<Result<Status>(OpenMap&)> use) {
  std::shared_lock reading(mutex_);
  bool is_behind = replica_ && replicas_->edits_missed_by(*replica_) > 0;
  while (std::exchange(is_behind, false) || !replica_ || replica_->map.damage != Damage::none) {
    reading.unlock();
    CAIRNWAY_TRY(bring_up_to_date());
    reading.lock();
  }
  return use(replica_->map);
}

void Anchor::keep_up() {
  constexpr std::size_t edits_left_unread = 16;
  const std::unique_lock writing(mutex_, std::try_to_lock);
  if (!writing) {
    return;
  }
  drop_if_damaged();
  if (replica_ && replicas_->edits_missed_by(*replica_) > edits_left_unread) {
    // If this fails, the next request tries again and reports it.
    fits_in_memory([this] { return static_cast<bool>(replicas_->catch_up(*replica_)); });
  }
}

void Anchor::let_go() {
  if (const std::unique_lock writing(mutex_, std::try_to_lock); writing) {
    replica_.reset();
    on_loss_();
  }
}

}  // namespace cairnway::server
