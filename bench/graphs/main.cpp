// Times searches on graphs beside Boost, LEMON and GAP, and checks that all find the same costs.
//
// A word chooses the rows whose "table/input" contains it. GAP runs as the program `gap_sssp FILE
// PASSES START...` in the peers' folder. FILE holds 32-bit numbers: the counts of nodes and arcs,
// then each arc's tail, head and weight. The program prints the seconds of its best pass over all
// the starts, on one thread and with its best bucket width, and the sum of the last finite costs.
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "cairnway/core/random.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/file.hpp"
#include "inputs.hpp"
#include "peers/peers.hpp"

namespace cairnway::bench {
namespace {

using Starts = std::vector<NodeId>;

/// A search with a limit neither uses nor makes a skeleton, and no cost comes near this one.
const DistanceOptions without_skeleton{.max_cost = 1e30};

PeerRows rows_of(const Graph& graph) {
  const Adjacency& arcs = graph.adjacency();
  const auto* const whole = std::get_if<LargeVector<std::int32_t>>(&arcs.weights);
  const auto* const real = std::get_if<LargeVector<double>>(&arcs.weights);
  return {arcs.node_count(), arcs.first.data(), arcs.heads.data(),
          whole != nullptr ? whole->data() : nullptr, real != nullptr ? real->data() : nullptr};
}

void require_same(double checksum, const CostArray& costs) {
  const double ours = costs.summary().sum().value();
  if (std::abs(checksum - ours) > 1e-9 * std::abs(ours)) {
    std::fprintf(stderr, "a peer's costs add up to %.17g and ours to %.17g\n", checksum, ours);
    std::exit(1);
  }
}

/// Several random starts that reach most of a small graph, so that no processor learns its
/// branches.
Starts starts_of(const GraphMap& map) {
  const NodeId nodes = map.graph().node_count();
  Starts starts{0};
  Random random(2);
  while (starts.size() < std::min<std::size_t>(40, 1'000'000 / nodes)) {
    const NodeId start = random.below(nodes);
    if (map.distances(start, without_skeleton).distances.summary().reached() > nodes / 2) {
      starts.push_back(start);
    }
  }
  return starts;
}

double seconds_each(const Starts& starts, FunctionRef<void(NodeId)> search) {
  const double all = best_seconds(1, [&] { std::ranges::for_each(starts, search); });
  return all / static_cast<double>(starts.size());
}

/// The seconds of GAP's delta-stepping for each start, or 0 if it is not there.
double time_gap(const Arguments& arguments, const PeerRows& rows, const Starts& starts, int passes,
                const CostArray& last) {
  if (arguments.peers.empty() || rows.whole == nullptr) {
    return 0;
  }
  std::vector<std::uint32_t> numbers{rows.nodes, rows.first[rows.nodes]};
  for (NodeId node = 0; node < rows.nodes; ++node) {
    for (ArcId arc = rows.first[node]; arc < rows.first[node + 1]; ++arc) {
      numbers.insert(numbers.end(),
                     {node, rows.heads[arc], static_cast<std::uint32_t>(rows.whole[arc])});
    }
  }
  const auto path = std::filesystem::temp_directory_path() /
                    ("cairnway-bench-" + std::to_string(getpid()) + ".bin");
  std::vector<std::string> words{path.string(), std::to_string(passes)};
  for (const NodeId start : starts) {
    words.push_back(std::to_string(start));
  }
  const std::string_view bytes(reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size());
  const auto printed =
      write_file(path, bytes) ? run_peer(arguments, "gap_sssp", words) : std::nullopt;
  std::filesystem::remove(path);
  double seconds = 0;
  if (double checksum = 0; printed && std::istringstream(*printed) >> seconds >> checksum) {
    require_same(checksum, last);
  }
  return seconds / static_cast<double>(starts.size());
}

/// Searches until the map has made its skeleton, if it is going to. Returns whether it has.
bool search_often(const GraphMap& map, const Starts& starts) {
  const std::size_t bytes = map.bytes();
  const Adjacency& arcs = map.graph().adjacency();
  const bool may_peel = arcs.has_whole_weights() && arcs.arc_count() < 4 * arcs.node_count() &&
                        arcs.arc_count() < 1 << 24;
  for (std::size_t search = 0; may_peel && search < 32; ++search) {
    map.distances(starts[search % starts.size()]);
  }
  return map.bytes() > bytes;
}

void time_distances(const Input& input, const Arguments& arguments) {
  const GraphMap map(input.make());
  const PeerRows rows = rows_of(map.graph());
  const Starts starts = starts_of(map);
  const int passes = rows.nodes > 5'000'000 ? 1 : 4;
  const std::array peers = {boost_dijkstra(rows, true), boost_dijkstra(rows, false)};
  const bool is_peeled = search_often(map, starts);
  GraphDistances found;
  const auto time_ours = [&](const DistanceOptions& options) {
    return seconds_each(starts, [&](NodeId start) { map.distances({&start, 1}, options, found); });
  };
  map.distances({starts.data(), 1}, {}, found);
  double early = INFINITY;
  double later = INFINITY;
  double boost = INFINITY;
  for (int pass = 0; pass < passes; ++pass) {
    early = std::min(early, time_ours(is_peeled ? without_skeleton : DistanceOptions()));
    later = is_peeled ? std::min(later, time_ours({})) : early;
    for (const Peer& peer : peers) {
      boost = std::min(boost, seconds_each(starts, peer.run));
      require_same(peer.checksum(), found.distances);
    }
  }
  std::printf("| %s | %.3f |", input.name.c_str(), 1e3 * early);
  std::printf(is_peeled ? " %.3f |" : " |", 1e3 * later);
  for (const double peer : {boost, time_gap(arguments, rows, starts, passes, found.distances)}) {
    const char* const format = is_peeled ? " %.3f | %.1fx, %.1fx |" : " %.3f | %.1fx |";
    std::printf(peer > 0 ? format : " | |", 1e3 * peer, peer / early, peer / later);
  }
  std::printf("\n");
}

/// The best of up to `passes` that fit in about a second.
double time_peer(const Peer& peer, const CostArray& ours, int passes = 5) {
  const double first = best_seconds(1, [&] { peer.run(0); });
  require_same(peer.checksum(), ours);
  const int more = std::min(passes - 1, static_cast<int>(1 / first));
  return more > 0 ? std::min(first, best_seconds(more, [&] { peer.run(0); })) : first;
}

/// The best time of a first question to a new map, which has derived nothing from its graph yet.
double time_cold(const Graph& graph, FunctionRef<void(const GraphMap&)> ask) {
  double best = INFINITY;
  for (int pass = 0; pass < 5; ++pass) {
    const GraphMap map(graph);
    best = std::min(best, best_seconds(1, [&] { ask(map); }));
  }
  return best;
}

void time_negative(const Input& input, const Arguments& /*arguments*/) {
  const GraphMap map(input.make());
  const Starts start{0};
  GraphDistances found;
  const auto time_by = [&](Method method) {
    return time_cold(map.graph(),
                     [&](const GraphMap& cold) { cold.distances(start, {method}, found); });
  };
  const double rounds = time_by(Method::bellman_ford);
  const double queue = time_by(Method::spfa);
  const double first = time_by(Method::automatic);
  const double later = best_seconds(5, [&] { map.distances(start, {}, found); });
  const double boost = time_peer(boost_bellman_ford(rows_of(map.graph())), found.distances);
  const double lemon = time_peer(lemon_bellman_ford(rows_of(map.graph())), found.distances);
  std::printf("| %s | %.2f | %.2f | %.2f | %.2f | %.2f | %.1fx | %.2f | %.1fx |\n",
              input.name.c_str(), 1e3 * first, 1e3 * later, 1e3 * rounds, 1e3 * queue, 1e3 * boost,
              boost / first, 1e3 * lemon, lemon / first);
}

void time_all_pairs(const Input& input, Method method, Peer (*make_peer)(const PeerRows&)) {
  const Graph graph = input.make();
  GraphMatrix matrix;
  const double ours = time_cold(graph, [&](const GraphMap& map) { matrix = map.matrix({method}); });
  const double boost = time_peer(make_peer(rows_of(graph)), matrix.costs);
  std::printf("| %s | %.1f | %.0f | %.1fx |", input.name.c_str(), 1e3 * ours, 1e3 * boost,
              boost / ours);
  if (method == Method::floyd_warshall) {
    const double limit = min_plus_limit(!graph.adjacency().has_whole_weights());
    std::printf(" %.1f | %.0f%% |", limit / 1e9,
                100 * std::pow(graph.node_count(), 3) / ours / limit);
  }
  std::printf("\n");
}

void time_threads(const Input& input, const Arguments& /*arguments*/) {
  const GraphMap map(input.make());
  const NodeId nodes = map.graph().node_count();
  ThreadPool threads(2);
  const auto compare = [&](const char* work, FunctionRef<void(const Job&)> run) {
    double one = INFINITY;
    double two = INFINITY;
    for (int pass = 0; pass < 5; ++pass) {
      one = std::min(one, best_seconds(1, [&] { run({}); }));
      two = std::min(two, best_seconds(1, [&] { run({.executor = &threads}); }));
    }
    std::printf("| %s, %s | %.1f | %.1f | %.2fx |\n", input.name.c_str(), work, 1e3 * one,
                1e3 * two, one / two);
  };
  if (nodes < 10000) {
    compare("all pairs", [&](const Job& job) { map.matrix({}, job); });
    return;
  }
  Random random(3);
  Starts ends(40);
  std::vector<GraphTrip> trips(100);
  std::ranges::generate(ends, [&] { return random.below(nodes); });
  std::ranges::generate(trips, [&] { return GraphTrip{random.below(nodes), random.below(nodes)}; });
  compare("40 x 40", [&](const Job& job) { map.matrix(ends, ends, {}, job); });
  compare("100 paths", [&](const Job& job) { map.find_paths(trips, {}, job); });
}

/// The resident memory of this process.
double bytes_in_use() {
  malloc_trim(0);
  double mapped_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

void measure_memory(const Input& input, const Arguments& /*arguments*/) {
  const double before = bytes_in_use();
  const GraphMap map(input.make());
  const double nodes = map.graph().node_count();
  const double arcs = map.graph().adjacency().arc_count();
  const auto per_node = [&] { return (bytes_in_use() - before - 12 * arcs) / nodes; };
  const double at_rest = per_node();
  const GraphDistances found = map.distances(0);
  const double after_distances = per_node();
  map.find_path(0, map.graph().node_count() / 2);
  std::printf("| %s | %.1f | %.1f | %.1f |\n", input.name.c_str(), at_rest, after_distances,
              per_node());
}

/// The first question to a new map derives what later ones find ready.
void time_first_path(const Input& input, const Arguments& /*arguments*/) {
  const GraphMap map(input.make());
  const NodeId start = map.graph().node_count() / 3;
  const NodeId goal = 2 * start;
  const double first =
      time_cold(map.graph(), [&](const GraphMap& cold) { cold.find_path(start, goal); });
  const double later = best_seconds(5, [&] { map.find_path(start, goal); });
  std::printf("| %s | %.2f | %.2f |\n", input.name.c_str(), 1e3 * first, 1e3 * later);
}

struct Table {
  std::string_view name;
  std::string_view heading;
  void (*row)(const Input&, const Arguments&);
};

constexpr std::string_view distance_heading = "| ms | repeated | Boost | ratio | GAP | ratio |";
constexpr std::array tables = {
    Table{"distances", distance_heading, time_distances},
    Table{"large", distance_heading, time_distances},
    Table{"negative", "| first, ms | later | bellman-ford | spfa | Boost | ratio | LEMON | ratio |",
          time_negative},
    Table{"floyd-warshall", "| ms | Boost | ratio | limit, billions a second | share |",
          [](const Input& input, const Arguments&) {
            time_all_pairs(input, Method::floyd_warshall, boost_floyd_warshall);
          }},
    Table{"johnson", "| ms | Boost | ratio |",
          [](const Input& input, const Arguments&) {
            time_all_pairs(input, Method::johnson, boost_johnson);
          }},
    Table{"path", "| first, ms | later |", time_first_path},
    Table{"threads", "| one, ms | two | ratio |", time_threads},
    Table{"memory", "| loaded | after distances | and a path |", measure_memory}};

void print_table(const Table& table, const Arguments& arguments) {
  const std::vector<Input> inputs = inputs_for(table.name, arguments);
  if (inputs.empty()) {
    return;
  }
  std::string head = "\n| " + std::string(table.name) + " " + std::string(table.heading) + "\n|";
  for (auto column = std::ranges::count(table.heading, '|'); column > 0; --column) {
    head += " --- |";
  }
  std::puts(head.c_str());
  for (const Input& input : inputs) {
    table.row(input, arguments);
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway::bench;
  const Arguments arguments = parse_arguments(count, words);
  for (const Table& table : tables) {
    print_table(table, arguments);
  }
}
