#include "inputs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/load_map.hpp"
#include "support/plain_graph.hpp"

namespace cairnway::bench {
namespace {

using testing::PlainEdge;
using testing::PlainGraph;
using Source = std::function<PlainGraph(Random&)>;

/// Whole weights are multiplied by `unit` to make doubles.
Input input(std::string name, Source source, double unit = 0) {
  const auto make = [source = std::move(source), unit] {
    Random random(1);
    const PlainGraph plain = source(random);
    EdgeList edges;
    edges.reserve(plain.edges.size());
    for (const auto [from, to, weight] : plain.edges) {
      edges.add(from, to, unit != 0 ? GraphCost(unit * static_cast<double>(weight)) : weight);
    }
    return *Graph::build(std::move(edges), {.node_count = plain.nodes});
  };
  return {std::move(name), make};
}

Source from_file(const Arguments& arguments, std::string_view name) {
  return [path = arguments.data / "graphs" / name](Random& /*random*/) {
    const Result<MapFile> file = load_map(path);
    if (!file) {
      std::fprintf(stderr, "%s\n", file.error().message.c_str());
      std::exit(2);
    }
    const Graph& graph = file->graph().graph();
    PlainGraph plain{graph.node_count()};
    for (const Edge& edge : graph.edges()) {
      plain.edges.push_back({edge.from, edge.to, edge.weight.whole()});
    }
    return plain;
  };
}

Source changed(Source source, std::function<void(Random&, PlainGraph&)> change) {
  return [source = std::move(source), change = std::move(change)](Random& random) {
    PlainGraph graph = source(random);
    change(random, graph);
    return graph;
  };
}

Source reweighed(Source source, std::int64_t (*weight)(Random&)) {
  return changed(std::move(source), [weight](Random& random, PlainGraph& graph) {
    for (PlainEdge& edge : graph.edges) {
      edge.weight = weight(random);
    }
  });
}

Source with_potentials(Source source, std::int64_t range) {
  return changed(std::move(source), [range](Random& random, PlainGraph& graph) {
    testing::add_potentials(random, graph, range);
  });
}

std::int64_t one_byte(Random& random) {
  return 1 + random.below(255);
}
std::int64_t six_decades(Random& random) {
  return std::llround(std::pow(10.0, 6 * random.fraction()));
}

Source streets(std::uint32_t side) {
  return [side](Random& random) {
    PlainGraph graph = testing::street_graph(random, side, side, 1, 1000);
    for (std::uint32_t node = 1; node < 8; ++node) {
      graph.edges.push_back({0, node * (side + 1), 1000 * std::int64_t{node}});
    }
    return graph;
  };
}
Source social(std::uint32_t nodes, std::uint32_t friends) {
  return [=](Random& random) { return testing::social_graph(random, nodes, friends, 1, 255); };
}
Source scattered(std::uint32_t nodes, std::size_t edges) {
  return [=](Random& random) { return testing::scattered_graph(random, nodes, edges, 1, 100000); };
}
Source strip(std::uint32_t width, std::uint32_t length) {
  return [=](Random& random) { return testing::strip_graph(random, width, length); };
}
Source acyclic(std::uint32_t nodes) {
  return [=](Random& random) { return testing::acyclic_graph(random, nodes, 1000, -100, 100); };
}

/// Every pair of random points in a square, at their distance. Nearly every arc is a shortest path.
Source points(std::uint32_t nodes) {
  return [=](Random& random) {
    std::vector<Point> places(nodes);
    std::ranges::generate(places, [&] { return Point{random.fraction(), random.fraction()}; });
    PlainGraph graph{nodes};
    for (std::uint32_t from = 0; from < nodes; ++from) {
      for (std::uint32_t to = 0; to < nodes; ++to) {
        graph.edges.push_back({from, to, std::llround(1e5 * length(places[to] - places[from]))});
      }
    }
    return graph;
  };
}

constexpr double thirds = 1.0 / 3;

std::map<std::string_view, std::vector<Input>> public_inputs(const Arguments& arguments) {
  const Source new_york = from_file(arguments, "dimacs/USA-road-d.NY.gr.gz");
  const Source rome = from_file(arguments, "dimacs/rome99.gr");
  const Source friends = from_file(arguments, "snap/soc-Slashdot0902.txt.gz");
  const Source slashdot = reweighed(friends, one_byte);
  return {
      {"distances",
       {input("New York", new_york), input("Bremen", from_file(arguments, "osm/bremen_time.gr")),
        input("Ballard", from_file(arguments, "osm/graph_ballard.gr")), input("Rome", rome),
        input("Slashdot", slashdot), input("Slashdot, unweighted", friends),
        input("New York, doubles", new_york, thirds), input("Slashdot, doubles", slashdot, thirds),
        input("New York, six decades", reweighed(new_york, six_decades)),
        input("Slashdot, six decades", reweighed(friends, six_decades))}},
      {"negative",
       {input("New York", with_potentials(new_york, 10000)),
        input("New York, doubles", with_potentials(new_york, 10000), thirds),
        input("Rome", with_potentials(rome, 4000)),
        input("Slashdot", with_potentials(slashdot, 1000))}},
      {"path", {input("New York", new_york), input("Slashdot", slashdot)}},
      {"johnson", {input("Rome", rome), input("Rome, negative", with_potentials(rome, 4000))}}};
}

std::map<std::string_view, std::vector<Input>> generated_inputs() {
  return {
      {"distances",
       {input("streets, 1 million", streets(1000)),
        input("social, 1 million", social(1'000'000, 5)),
        input("random, 1 million", scattered(1'000'000, 4'000'000)),
        input("strip, 100 x 500", strip(100, 500)), input("strip, 10 x 5,000", strip(10, 5000)),
        input("strip, 3 x 16,000", strip(3, 16000)), input("chain, 20,000", strip(1, 20000))}},
      {"large",
       {input("streets, 10 million", streets(3163)),
        input("social, 10 million", social(10'000'000, 3))}},
      {"negative",
       {input("streets, 250,000", with_potentials(streets(500), 4000)),
        input("random, 250,000", with_potentials(scattered(250'000, 1'000'000), 400000)),
        input("strip, 10 x 5,000", with_potentials(strip(10, 5000), 1000)),
        input("acyclic, in order", acyclic(20'000)),
        input("acyclic, shuffled", changed(acyclic(5000), testing::shuffle_nodes))}},
      {"floyd-warshall",
       {input("1,024 nodes", scattered(1024, 250'000)),
        input("1,024 nodes, doubles", scattered(1024, 250'000), thirds),
        input("2,048 nodes", scattered(2048, 1'000'000)),
        input("256 nodes, doubles", scattered(256, 65'000), thirds),
        input("1,024 points", points(1024)), input("1,024 points, doubles", points(1024), thirds)}},
      {"johnson",
       {input("streets, 2,025", streets(45)), input("social, 2,000", social(2000, 5)),
        input("random, 2,000, negative", with_potentials(scattered(2000, 16000), 400000)),
        input("random, 2,000, doubles", scattered(2000, 16000), thirds)}},
      {"threads",
       {input("dense, 2,048", scattered(2048, 1'000'000)), input("points, 2,048", points(2048)),
        input("streets, 4,900", streets(70)), input("streets, 250,000", streets(500))}},
      {"memory",
       {input("streets, 1 million", streets(1000)),
        input("social, 1 million", social(1'000'000, 5))}}};
}

}  // namespace

std::vector<Input> inputs_for(std::string_view table, const Arguments& arguments) {
  std::vector<Input> inputs;
  if (!arguments.data.empty()) {
    inputs = public_inputs(arguments)[table];
  }
  const std::vector<Input> generated = generated_inputs()[table];
  inputs.insert(inputs.end(), generated.begin(), generated.end());
  std::erase_if(inputs, [&](const Input& one) {
    return !arguments.wants(std::string(table) + "/" + one.name);
  });
  return inputs;
}

}  // namespace cairnway::bench
