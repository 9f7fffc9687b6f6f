// The parts of cairnway._core, which python/cairnway/_core.pyi describes and the package wraps.
#pragma once

#include <nanobind/nanobind.h>

/// None reaches the readers, whose messages name the argument, as nanobind's own does not.
template <>
struct nanobind::detail::has_arg_defaults<nanobind::handle> : std::true_type {};

namespace cairnway::python {

namespace nb = nanobind;

void bind_places(nb::module_& module);
void bind_maps(nb::module_& module);
void bind_grid_edits(nb::module_& module);
void bind_grid_paths(nb::module_& module);
void bind_grid_fields(nb::module_& module);
void bind_nodes(nb::module_& module);
void bind_graph_edits(nb::module_& module);
void bind_graph_queries(nb::module_& module);
void bind_implicit_graphs(nb::module_& module);
void bind_mesh_edits(nb::module_& module);
void bind_mesh_queries(nb::module_& module);
void bind_crowds(nb::module_& module);
void bind_exports(nb::module_& module);
void bind_pictures(nb::module_& module);

}  // namespace cairnway::python
