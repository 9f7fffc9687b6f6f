#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <numbers>

#include "grids/library_peers.hpp"

namespace cairnway::bench {
namespace {

struct Arc {
  double weight;
};
using Node = std::uint32_t;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                 boost::no_property, Node, Node>;

struct Found {};

struct StopAtGoal : boost::default_astar_visitor {
  Node goal;

  void examine_vertex(Node node, const Graph& /*graph*/) const {
    if (node == goal) {
      throw Found();  // NOLINT(bugprone-std-exception-baseclass): how Boost stops a search
    }
  }
};

/// Only the open cells are nodes, which spares Boost from clearing walls before each search.
class BoostPeer final : public LibraryPeer {
 public:
  explicit BoostPeer(const testing::Rows& rows)
      : width_(static_cast<int>(rows[0].size())), nodes_(rows.size() * width_) {
    const int height = static_cast<int>(rows.size());
    for (int index = 0; index < width_ * height; ++index) {
      if (rows[index / width_][index % width_] != '#') {
        nodes_[index] = static_cast<Node>(cells_.size());
        cells_.push_back({index % width_, index / width_});
      }
    }
    std::vector<std::pair<Node, Node>> ends;
    std::vector<Arc> arcs;
    for (const Cell from : cells_) {
      for (int y = std::max(0, from.y - 1); y <= std::min(height - 1, from.y + 1); ++y) {
        for (int x = std::max(0, from.x - 1); x <= std::min(width_ - 1, from.x + 1); ++x) {
          const double length = distance(centre_of(from), centre_of({x, y}));
          if (const double weight = length * step_multiplier(rows, from, {x, y}); weight > 0) {
            ends.emplace_back(node_of(from), node_of({x, y}));
            arcs.push_back({weight});
          }
        }
      }
    }
    graph_ = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                   static_cast<Node>(cells_.size()));
    costs_.resize(cells_.size());
    keys_.resize(cells_.size());
    parents_.resize(cells_.size());
    colours_.resize(cells_.size());
  }

  double find_path(Cell start, Cell goal) override {
    const auto estimate = [&](Node node) {
      const int across = std::abs(cells_[node].x - goal.x);
      const int down = std::abs(cells_[node].y - goal.y);
      return std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down);
    };
    try {
      boost::astar_search(graph_, node_of(start), estimate,
                          boost::weight_map(get(&Arc::weight, graph_))
                              .distance_map(costs_.data())
                              .rank_map(keys_.data())
                              .color_map(colours_.data())
                              .predecessor_map(parents_.data())
                              .visitor(StopAtGoal{{}, node_of(goal)}));
    } catch (const Found&) {
      return costs_[node_of(goal)];
    }
    return 0;
  }

  double flood(Cell start, Cell probe) override {
    boost::dijkstra_shortest_paths_no_color_map(graph_, node_of(start),
                                                boost::weight_map(get(&Arc::weight, graph_))
                                                    .distance_map(costs_.data())
                                                    .predecessor_map(parents_.data()));
    return costs_[node_of(probe)];
  }

 private:
  Node node_of(Cell cell) const { return nodes_[cell.y * width_ + cell.x]; }

  int width_;
  std::vector<Node> nodes_;
  std::vector<Cell> cells_;
  Graph graph_;
  std::vector<double> costs_;
  std::vector<double> keys_;
  std::vector<Node> parents_;
  std::vector<boost::default_color_type> colours_;
};

}  // namespace

std::unique_ptr<LibraryPeer> make_boost_peer(const testing::Rows& rows) {
  return std::make_unique<BoostPeer>(rows);
}

}  // namespace cairnway::bench
