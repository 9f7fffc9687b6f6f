#include "cli/serve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <variant>

#include "cairnway/io/file.hpp"
#include "cli/invocation.hpp"
#include "cli/own_terrain.hpp"
#include "protocol/open_map.hpp"
#include "server/server.hpp"

namespace cairnway::cli {
namespace {

using server::Limits;
using server::ServerOptions;

/// An option that sets one of the limits.
struct LimitOption {
  std::string_view name;
  std::variant<std::uint64_t Limits::*, double Limits::*> member;
  std::string_view help;
};

constexpr auto limit_options = std::to_array<LimitOption>({
    {"max_body_bytes", &Limits::max_body_bytes, "The longest request or batch"},
    {"max_batch", &Limits::max_batch, "The most requests in a batch"},
    {"max_answer_bytes", &Limits::max_answer_bytes, "The longest answer to a request or batch"},
    {"max_matrix_entries", &Limits::max_matrix_entries, "The largest matrix"},
    {"max_places", &Limits::max_places, "The most goals of a path, or points of one to check"},
    {"max_seconds", &Limits::max_seconds, "How long a request or batch may run, or wait to"},
    {"max_maps", &Limits::max_maps, "The number of maps past which clients can add none"},
    {"max_map_size", &Limits::max_map_size,
     "The most cells, nodes, edges or polygons of a client's map"},
    {"max_indexes", &Limits::max_indexes, "The most indexes that clients may prepare on a map"},
    {"max_agents", &Limits::max_agents, "The most agents in all the crowds of a map"},
    {"max_memory_bytes", &Limits::max_memory_bytes,
     "The most memory for everything (default: three quarters of the machine's)"},
    {"max_connections", &Limits::max_connections, "The most open connections"},
    {"max_running", &Limits::max_running, "The most requests that run at once in each lane"},
    {"max_waiting", &Limits::max_waiting, "The most requests that wait in each lane"},
    {"max_buffered_bytes", &Limits::max_buffered_bytes,
     "The most bytes of requests and answers to hold"},
    {"max_backlog_bytes", &Limits::max_backlog_bytes,
     "The bytes of unsent events after which a subscriber is dropped"},
    {"client_timeout", &Limits::client_timeout,
     "The seconds in which a client must move 64 KiB or finish"},
    {"idle_timeout", &Limits::idle_timeout,
     "The seconds after which an idle client is closed or, on a WebSocket, pinged"},
});

/// These keep sums and products of limits in range.
constexpr double largest_count = 1e15;
constexpr double most_seconds = 1e6;

template <class Number>
Result<> read_limit(const Request& given, std::string_view name, Number& limit) {
  constexpr bool is_whole = std::is_integral_v<Number>;
  constexpr double most = is_whole ? largest_count : most_seconds;
  if (given.has(name) && !(given.read(name, limit) && limit > 0 && limit <= most)) {
    return given[name].mismatch(option_name(name), fmt::format("a {}number above 0 and up to {:g}",
                                                               is_whole ? "whole " : "", most));
  }
  return {};
}

std::vector<std::string> texts_in(Json list) {
  std::vector<std::string> texts;
  for (const Json item : list.items()) {
    texts.emplace_back(*item.text());
  }
  return texts;
}

Result<ServerOptions> read_server_options(const Request& given) {
  ServerOptions options;
  CAIRNWAY_TRY(given.read("host", options.host));
  CAIRNWAY_TRY(given.read("port", options.port));
  if (const char* const token = std::getenv("CAIRNWAY_TOKEN")) {
    options.token = token;
  }
  CAIRNWAY_TRY(given.read("token", options.token));
  options.data = given["data"].text().value_or("");
  // An unset shell variable must not quietly turn either of these off.
  for (const std::string_view name : {"token", "data"}) {
    if (given[name].text() == "") {
      return Error{option_name(name) + " is empty"};
    }
  }
  options.allowed_hosts = texts_in(given["allow_host"]);
  options.allowed_origins = texts_in(given["allow_origin"]);
  options.discard_saved = texts_in(given["discard_saved"]);
  if (options.data.empty() && !options.discard_saved.empty()) {
    return Error{"--discard-saved needs --data"};
  }
  for (const LimitOption& option : limit_options) {
    CAIRNWAY_TRY(std::visit(
        [&](auto member) { return read_limit(given, option.name, options.limits.*member); },
        option.member));
  }
  return options;
}

Result<> add_maps(Invocation& invocation, const ServerOptions& options, server::Server& server) {
  const std::vector<std::string> paths = texts_in(invocation.options()["map"]);
  for (const std::string& name : options.discard_saved) {
    if (std::ranges::none_of(paths, [&](const auto& path) { return stem_of(path) == name; })) {
      return Error{"--discard-saved " + quote(name) + " is not the name of a MAP that is given"};
    }
  }
  if (paths.empty()) {
    CAIRNWAY_TRY(apply_own_terrain(invocation));
    return invocation.check_no_map_options();
  }
  for (const std::string& path : paths) {
    if (const auto loaded = invocation.load(path); !loaded) {
      const bool is_saved = server.has_map(stem_of(path));
      return Error{loaded.error().message +
                   (is_saved ? "; leave it out to serve the copy in the data folder" : "")};
    }
    CAIRNWAY_TRY(apply_own_terrain(invocation));
    CAIRNWAY_TRY(server.add_map(invocation.open_map().name, invocation.take_file()));
  }
  return {};
}

void announce(Invocation& invocation, const ServerOptions& options, const std::string& address) {
  Console& console = invocation.console();
  console.clear_progress();
  invocation.print(address + "\n");
  JsonWriter json;
  json.begin_object().field("status", "ok").field("address", address).end_object();
  // Nobody needs to be reading: the server runs on without its output.
  static_cast<void>(invocation.give_json(json.text()));
  static_cast<void>(console.flush());
  if (options.data.empty()) {
    console.complain(
        "edits last until the server stops: add --data DIR to keep them, or download "
        "a map from " +
        address + "/v1/maps/NAME");
  }
}

Result<Status> serve(Invocation& invocation) {
  const auto options = read_server_options(invocation.options());
  CAIRNWAY_TRY(options);
  auto server = server::Server::open(*options, *invocation.job().executor);
  CAIRNWAY_TRY(server);
  CAIRNWAY_TRY(add_maps(invocation, *options, *server));
  CAIRNWAY_TRY(server->run([&] { announce(invocation, *options, server->address()); }));
  return Status::ok;
}

std::vector<Field> serve_options() {
  std::vector<Field> options = {
      own_terrain_option,
      {"host", Syntax::text, "ADDRESS",
       "Where to listen (default: 127.0.0.1). Any but loopback needs a token"},
      {"port", Syntax::number, "N", "The port (default: 8080); 0 picks a free one"},
      {"data", Syntax::text, "DIR", "Keep every change in this folder"},
      {"discard_saved", Syntax::texts, "NAME",
       "If this map's file has changed, serve the file and delete the saved edits"},
      {"token", Syntax::text, "TEXT",
       "What clients must present. CAIRNWAY_TOKEN keeps it off the command line"},
      {"allow_host", Syntax::texts, "NAME", "A further name by which clients reach the server"},
      {"allow_origin", Syntax::texts, "ORIGIN", "Another site whose pages may use the server"}};
  for (const LimitOption& limit : limit_options) {
    options.push_back({limit.name, Syntax::number, "N", limit.help});
  }
  return options;
}

}  // namespace

void add_serve_command(Program& program) {
  program.commands.push_back(
      {.name = "serve",
       .summary = "Answer requests over HTTP and WebSocket, and serve the playground",
       .examples = "cairnway serve level.tmx --terrain Water=wall\n"
                   "cairnway serve arena.cairn roads.cairn --data saved --port 9000\n"
                   "CAIRNWAY_TOKEN=$(cat token.txt) cairnway serve level.tmx --host 0.0.0.0",
       .arguments = {{{"map", Syntax::texts, "MAP", "The maps' files"}, false}},
       .options = serve_options(),
       .run = serve});
}

}  // namespace cairnway::cli
