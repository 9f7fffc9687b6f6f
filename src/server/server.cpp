#include "server/server.hpp"

#include <algorithm>
#include <csignal>
#include <set>
#include <utility>

#include "server/memory.hpp"
#include "server/net/network.hpp"
#include "server/request_types.hpp"
#include "server/service.hpp"
#include "server/site.hpp"

namespace cairnway::server {
namespace {

std::vector<std::string_view> request_type_names() {
  std::vector<std::string_view> names;
  for (const RequestType& type : request_types()) {
    names.push_back(type.name);
  }
  return names;
}

}  // namespace

struct Server::State {
  State(ServerOptions given, std::unique_ptr<Network> opened, Access access, Executor& executor)
      : options(std::move(given)),
        scheduler(*opened, executor.worker_count(), options.limits),
        service(options.limits, scheduler, metrics, &executor),
        site(std::move(access), service, metrics, options.limits),
        network(std::move(opened)) {}

  const ServerOptions options;
  const std::uint64_t bytes_without_maps = mapped_bytes();
  Metrics metrics{request_type_names()};
  Scheduler scheduler;
  Service service;
  Site site;
  /// It goes first, since its connections use the rest.
  std::unique_ptr<Network> network;
  std::set<std::string> file_names;
};

Result<Server> Server::open(const ServerOptions& options, Executor& executor) {
#ifdef SIGXFSZ
  // A limit on the size of files must fail one change, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  keep_heaps_small(options.limits.max_memory_bytes);
  auto network = Network::create(options.host, options.port);
  CAIRNWAY_TRY(network);
  auto access = Access::create(options, (*network)->is_loopback(), (*network)->machine_name());
  CAIRNWAY_TRY(access);
  CAIRNWAY_TRY((*network)->listen());
  auto state = std::make_unique<State>(options, *std::move(network), *std::move(access), executor);
  if (!options.data.empty()) {
    CAIRNWAY_TRY(state->service.lasting_maps().open_store(options.data));
  }
  return Server(std::move(state));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}
Server::Server(Server&&) noexcept = default;
Server::~Server() = default;

Result<> Server::add_map(const std::string& name, MapFile file) {
  if (is_scratch(name)) {
    return Error{"a served map's name cannot begin with '~': rename " + quote(name)};
  }
  if (!state_->file_names.insert(name).second) {
    return Error{"two files would both be the map " + quote(name) + ": rename one"};
  }
  const bool discards = std::ranges::count(state_->options.discard_saved, name) > 0;
  return state_->service.lasting_maps().add_file(name, std::move(file), discards);
}

bool Server::has_map(const std::string& name) const {
  return static_cast<bool>(state_->service.lasting_maps().find(name));
}

std::string Server::address() const {
  return state_->network->address();
}

Result<> Server::run(FunctionRef<void()> on_ready) {
  CAIRNWAY_TRY(limit_memory(state_->options.limits.max_memory_bytes, state_->bytes_without_maps));
  state_->network->serve(state_->site);
  on_ready();
  finish_with_reserve([this] {
    state_->scheduler.run();
    for (const auto& map : state_->service.lasting_maps().all()) {
      map->fold_log();
    }
  });
  return {};
}

}  // namespace cairnway::server
