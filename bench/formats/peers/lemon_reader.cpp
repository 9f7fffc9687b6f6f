#include "lemon_reader.hpp"

#include <lemon/dimacs.h>
#include <lemon/smart_graph.h>

#include <fstream>

namespace cairnway::bench {

std::size_t lemon_read_dimacs(const std::string& path) {
  lemon::SmartDigraph graph;
  lemon::SmartDigraph::ArcMap<int> lengths(graph);
  lemon::SmartDigraph::Node source;
  std::ifstream file(path);
  lemon::readDimacsSp(file, graph, lengths, source);
  return static_cast<std::size_t>(graph.arcNum());
}

}  // namespace cairnway::bench
