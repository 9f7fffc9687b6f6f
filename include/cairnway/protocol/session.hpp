#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "cairnway/core/job.hpp"
#include "cairnway/core/pool.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/io/json.hpp"
#include "cairnway/io/json_writer.hpp"
#include "cairnway/io/map_file.hpp"
#include "cairnway/io/read_limits.hpp"

namespace cairnway {

struct OpenMap;
template <class Map>
class NamedMaps;

/// What a session's clients may do.
struct SessionOptions {
  /// Whether `load` may name a file. A server turns this off.
  bool allow_files = true;
  /// The longest request.
  std::size_t max_request_bytes = std::size_t{1} << 30;
  /// What a map that is loaded by a request may expand to.
  ReadLimits limits;
  /// How long requests run.
  Job job;
};

/// Named maps that answer requests in JSON. Any number of threads may use it at once: requests that
/// only read a map run side by side, and one that changes a map has it to itself.
class Session {
 public:
  /// It starts without maps.
  explicit Session(SessionOptions options = {});
  ~Session();

  /// Adds a map, or replaces the one that has the name.
  std::shared_ptr<OpenMap> add_map(std::string name, MapFile file);
  /// The map of that name or, without a name, the only map.
  Result<std::shared_ptr<OpenMap>> find_map(std::optional<std::string_view> name) const;

  ///@{
  /// Answers one request by appending one object to `answer`, and returns its status.
  Status answer(std::string_view request, JsonWriter& answer);
  Status answer(Json request, JsonWriter& answer);
  ///@}
  /// The same, returning the answer's text.
  std::string answer(std::string_view request);

  /// As they were given. They never change.
  const SessionOptions& options() const { return options_; }

 private:
  Result<Status> dispatch(Json request, JsonWriter& answer);
  Result<Status> load(Json request, JsonWriter& answer);
  Result<Status> list_maps(Json request, JsonWriter& answer) const;

  SessionOptions options_;
  std::unique_ptr<NamedMaps<OpenMap>> maps_;
  /// Held from seeing that a name is free until it is taken.
  std::mutex loading_;
  Pool<JsonParser> parsers_;
};

}  // namespace cairnway
