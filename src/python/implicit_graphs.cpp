// A* on a graph that exists only as Python functions, so it keeps the GIL.
#include "cairnway/graph/implicit.hpp"
#include "python/values.hpp"

namespace cairnway::python {
namespace {

struct AnyNode {
  nb::object object;
  friend bool operator==(const AnyNode& a, const AnyNode& b) { return a.object.equal(b.object); }
};

struct AnyNodeHash {
  std::size_t operator()(const AnyNode& node) const { return nb::hash(node.object); }
};

nb::tuple implicit_path(nb::handle start, nb::handle neighbours, nb::handle is_goal,
                        const nb::dict& keywords) {
  Options given(keywords);
  const nb::handle estimate = given.take("estimate");
  std::uint64_t budget = unlimited;
  given.read("budget", budget);
  const auto expand = [neighbours](const AnyNode& node, auto step) {
    if (PyErr_CheckSignals() != 0) {
      throw nb::python_error();
    }
    const nb::object moves = neighbours(node.object);
    for (const nb::handle move : moves) {
      if (PySequence_Size(move.ptr()) != 2) {
        mismatch("each neighbour", "a pair of a node and the cost of the step", move);
      }
      step(AnyNode{move[0]}, read<double>(move[1], "the cost of a step"));
    }
  };
  const auto ends = [is_goal](const AnyNode& node) {
    return static_cast<bool>(nb::bool_(is_goal(node.object)));
  };
  const auto remaining = [estimate](const AnyNode& node) {
    return estimate.is_valid() ? read<double>(estimate(node.object), "an estimate") : 0.0;
  };
  const auto path = find_implicit_path<double, AnyNode, AnyNodeHash>({nb::borrow(start)}, expand,
                                                                     ends, remaining, budget);
  if (is_refusal(path.status)) {
    refuse({path.status == Status::error ? "the cost of a step must be 0 or more"
                                         : "a cost does not fit a double",
            path.status});
  }
  nb::list nodes;
  for (const AnyNode& node : path.nodes) {
    nodes.append(node.object);
  }
  return nb::make_tuple(name_object(path.status), path ? path.cost : wall, nodes, path.expanded);
}

}  // namespace

void bind_implicit_graphs(nb::module_& module) {
  module.def("implicit_path", implicit_path);
}

}  // namespace cairnway::python
