#pragma once

#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/load.hpp"
#include "protocol/named_maps.hpp"
#include "server/maps/served_map.hpp"

namespace cairnway::server {

/// A set of served maps, with one limit on their number and at most one store.
class Shelf {
 public:
  /// A scratch shelf never gives away its maps' names, and keeps a map only while it has users.
  enum class Kind : std::uint8_t { lasting, scratch };

  Shelf(const Surroundings& surroundings, Kind kind) : surroundings_(surroundings), kind_(kind) {}

  // These two are called before the server runs.

  /// Keeps changes in the folder from now on, and adds the maps that it holds.
  Result<> open_store(const std::filesystem::path& folder);
  /// Adds a map that was read from a file, unless the store holds its edited form. If the store has
  /// edits of another map of that name, this fails or, with `discard_saved`, deletes them.
  Result<> add_file(const std::string& name, MapFile file, bool discard_saved);

  Result<std::shared_ptr<ServedMap>> find(std::optional<std::string_view> name) const;
  std::vector<std::shared_ptr<ServedMap>> all() const { return maps_.all(); }

  /// Adds or replaces a map for a client, and answers as `info` does.
  Result<Status> load(const LoadOrder& order, MapFile file, JsonWriter& answer, Caller& caller);
  Result<Status> unload(std::optional<std::string_view> name, Caller& caller);
  Result<Status> subscribe(std::optional<std::string_view> name, Topics topics, JsonWriter& answer,
                           Subscriber& subscriber);
  /// Ends a client's use of every map. It never waits for a change, so the loop may call it.
  void forget(Subscriber& subscriber);

 private:
  class Claim;
  /// What the store knew of a map's file at the start.
  struct SavedOrigin {
    std::string fingerprint;
    bool has_changes = false;
  };

  /// The map stays on the shelf until the user, if there is one, is forgotten.
  Result<std::shared_ptr<ServedMap>> find_for(Subscriber* user,
                                              std::optional<std::string_view> name);
  Result<> take_place(const Claim& claim, Caller& caller);
  Result<> restore(const std::string& name);
  void put(std::shared_ptr<Replica> replica, Journal journal);
  Result<> install(const Claim& claim, const std::shared_ptr<Replica>& replica, ServedMap* old,
                   Caller& caller);

  const Surroundings& surroundings_;
  const Kind kind_;
  std::unique_ptr<Store> store_;
  std::map<std::string, SavedOrigin> saved_origins_;
  /// The fingerprints of the files that the server was given.
  std::map<std::string, std::string> fingerprints_;

  /// Held briefly, so that an audience that can still be told is always on the shelf for `forget`.
  std::mutex membership_;
  /// The names that are being loaded or unloaded, which may wait for an edit or the disk.
  std::set<std::string> claimed_;
  std::condition_variable claim_ended_;
  /// The claims whose new maps have been promised a place, and are being saved.
  std::set<const Claim*> arriving_;
  NamedMaps<ServedMap> maps_;
};

}  // namespace cairnway::server
