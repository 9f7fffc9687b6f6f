#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"

struct sqlite3;

namespace cairnway::server {

/// A whole map at one moment.
struct Snapshot {
  std::string name;
  /// The format that it was first read as.
  std::string format;
  /// The fingerprint of the file that the server was given under this name, if it was given one.
  std::string origin;
  /// The revision at which it was read from that file, or -1 if a client sent it.
  std::int64_t file_revision = -1;
  std::int64_t revision = 0;
  /// The bytes of a `.cairn` file.
  std::string content;
};

/// A map as the store holds it: a snapshot, and the requests that have changed it since.
struct SavedMap {
  Snapshot snapshot;
  std::vector<std::string> log;
};

/// The SQLite database in a server's data folder. A change is on the disk when its call returns, or
/// else has not been made. Any thread may call it.
class Store {
 public:
  /// Makes the folder if need be, and keeps other servers out of it.
  static Result<std::unique_ptr<Store>> open(const std::filesystem::path& folder);
  explicit Store(sqlite3* database) : database_(database) {}
  Store(const Store&) = delete;
  ~Store();

  Result<std::vector<std::string>> names();
  Result<SavedMap> read(const std::string& name);
  /// Takes the place of all that was kept of the map.
  Result<> save(const Snapshot& snapshot);
  Result<> append(const std::string& name, std::string_view request);
  Result<> remove(const std::string& name);

 private:
  Result<> set_up();

  std::mutex mutex_;
  sqlite3* database_;
};

}  // namespace cairnway::server
