#include "python/module.hpp"

#include "python/arrays.hpp"
#include "python/values.hpp"

NB_MODULE(_core, module) {
  using namespace cairnway::python;
  // Maps that a daemon thread or a cache still holds at exit are no leak.
  nb::set_leak_warnings(false);
  import_numpy();
  translate_refusals();
  module.attr("version") = CAIRNWAY_VERSION;
  bind_places(module);
  bind_maps(module);
  bind_grid_edits(module);
  bind_grid_paths(module);
  bind_grid_fields(module);
  bind_nodes(module);
  bind_graph_edits(module);
  bind_graph_queries(module);
  bind_implicit_graphs(module);
  bind_mesh_edits(module);
  bind_mesh_queries(module);
  bind_crowds(module);
  bind_exports(module);
  bind_pictures(module);
}
