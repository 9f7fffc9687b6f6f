#include "protocol/prepare.hpp"

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway {
namespace {

constexpr Field prepared_method{"method", Syntax::text, "METHOD",
                                "What to prepare for: indexed (default) or, on a grid, hpa"};
constexpr Field max_bytes{"max_bytes", Syntax::number, "N",
                          "The largest exact index to keep for a grid"};
constexpr Field max_work{"max_work", Syntax::number, "N",
                         "The work, in about nanoseconds, after which a grid gets a lighter index"};

Result<Status> describe_index(Call& call, std::string_view kind, std::size_t bytes) {
  call.answer.field("index", kind);
  call.answer.field("prepare_s", *call.elapsed_us / 1e6);
  call.answer.field("index_bytes", bytes);
  return Status::ok;
}

/// Graphs and meshes have one index each, so their `prepare` takes no method.
Result<> check_only_indexed(const Call& call) {
  Method wanted = Method::indexed;
  CAIRNWAY_TRY(call.request.read(prepared_method.name, wanted));
  if (wanted != Method::indexed && wanted != Method::automatic) {
    return Error{"a " + std::string(name_of(call.map.file.kind())) +
                 " cannot be prepared for method " + quote(name_of(wanted)) + "; use indexed"};
  }
  return {};
}

Result<Status> prepare_grid(Call& call) {
  GridPrepareOptions options;
  CAIRNWAY_TRY(call.request.read(prepared_method.name, options.method));
  CAIRNWAY_TRY(call.request.read(max_bytes.name, options.max_bytes));
  CAIRNWAY_TRY(call.request.read(max_work.name, options.max_work));
  auto movement = read_movement(call.map.file, call.request);
  CAIRNWAY_TRY(movement);
  options.movement = std::move(*movement);
  const auto built = call.timed([&] { return call.map.file.grid().prepare(options, call.job); });
  CAIRNWAY_TRY(built);
  if (built->kind == GridIndexKind::clusters) {
    call.answer.field("rebuilt_clusters", built->rebuilt_clusters);
  }
  return describe_index(call, name_of(built->kind), built->bytes);
}

Result<Status> prepare_graph(Call& call) {
  CAIRNWAY_TRY(check_only_indexed(call));
  const GraphMap& map = call.map.file.graph();
  const auto bytes = call.timed([&] { return map.prepare(call.job); });
  CAIRNWAY_TRY(bytes);
  return describe_index(call, map.has_hierarchy() ? "hierarchy" : "search", *bytes);
}

Result<Status> prepare_mesh(Call& call) {
  CAIRNWAY_TRY(check_only_indexed(call));
  const auto bytes = call.timed([&] { return call.map.file.mesh().prepare(call.job); });
  CAIRNWAY_TRY(bytes);
  return describe_index(call, "corner-labels", *bytes);
}

}  // namespace

void add_prepare_requests(Registry& registry) {
  registry.handlers.push_back({"prepare", MapKind::grid, prepare_grid,
                               joined({{prepared_method, max_bytes, max_work}, movement_fields()}),
                               true});
  registry.handlers.push_back({"prepare", MapKind::graph, prepare_graph, {prepared_method}});
  registry.handlers.push_back({"prepare", MapKind::mesh, prepare_mesh, {prepared_method}, true});
}

}  // namespace cairnway
