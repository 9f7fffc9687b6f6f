// Times the reading of DIMACS text beside LEMON, from the file to a graph that can be searched.
// With `--time FILE` it prints the seconds that one file takes, for python_readers.py.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cairnway/core/random.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"
#include "peers/lemon_reader.hpp"
#include "support/bench.hpp"

namespace cairnway::bench {
namespace {

namespace fs = std::filesystem;

template <class Value>
Value or_exit(Result<Value> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(1);
  }
  return *std::move(result);
}

/// Arcs in no order, each to one of the next thousand nodes.
std::string generated_dimacs(std::size_t nodes, std::size_t arcs) {
  Random random(1);
  std::string text = "p sp " + std::to_string(nodes) + " " + std::to_string(arcs) + "\n";
  for (std::size_t arc = 0; arc < arcs; ++arc) {
    const std::size_t from = random.below(nodes);
    text += "a " + std::to_string(1 + from) + " " +
            std::to_string(1 + (from + random.below(1000)) % nodes) + " " +
            std::to_string(1 + random.below(9999)) + "\n";
  }
  return text;
}

void compare(const std::string& name, const std::string& text, int passes) {
  const fs::path path = fs::temp_directory_path() / ("cairnway-bench-" + name + ".gr");
  std::size_t our_arcs = 0;
  std::size_t peer_arcs = 0;
  double ours = 1e9;
  double peer = 1e9;
  for (int pass = 0; pass < passes && (pass > 0 || write_file(path, text)); ++pass) {
    ours = std::min(ours, best_seconds(1, [&] {
                      our_arcs = or_exit(load_map(path)).graph().graph().edge_count();
                    }));
    peer = std::min(peer, best_seconds(1, [&] { peer_arcs = lemon_read_dimacs(path.string()); }));
  }
  fs::remove(path);
  if (our_arcs == 0 || our_arcs != peer_arcs) {
    std::fprintf(stderr, "%s: the readers disagree\n", name.c_str());
    std::exit(1);
  }
  std::printf("| %s | %.1f | %.1f | %.1f | %.1fx |\n", name.c_str(),
              static_cast<double>(text.size()) / 1e6, ours * 1e3, peer * 1e3, peer / ours);
}

void compare_all(const Arguments& arguments) {
  std::printf(
      "| DIMACS text | MB | Cairnway ms | LEMON ms | ratio |\n| --- | --- | --- | --- | --- |\n");
  for (const auto& [name, file] :
       {std::pair("rome", "rome99.gr"), {"new-york", "USA-road-d.NY.gr.gz"}}) {
    if (!arguments.data.empty() && arguments.wants(name)) {
      compare(name, or_exit(read_file(arguments.data / "graphs" / "dimacs" / file)), 5);
    }
  }
  if (arguments.wants("shuffled")) {
    compare("shuffled", generated_dimacs(264'000, 734'000), 3);
  }
  if (arguments.wants("tenfold")) {
    compare("shuffled-tenfold", generated_dimacs(2'640'000, 7'340'000), 2);
  }
}

}  // namespace
}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway::bench;
  if (count == 3 && std::string_view(words[1]) == "--time") {
    std::printf("%.6f\n", best_seconds(3, [&] { or_exit(cairnway::load_map(words[2])); }));
  } else {
    compare_all(parse_arguments(count, words));
  }
  return 0;
}
