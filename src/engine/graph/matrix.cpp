#include <algorithm>
#include <mutex>

#include "engine/graph/checks.hpp"
#include "engine/graph/indexed.hpp"
#include "engine/graph/map_state.hpp"
#include "engine/graph/row_solver.hpp"
#include "graph/matrix/all_pairs.hpp"

namespace cairnway {
namespace {

using namespace graphs;

/// The entries of a streamed block, and of a table of all pairs that is made without being asked
/// for.
constexpr std::size_t block_entries = std::size_t{1} << 22;
constexpr std::size_t spare_table_entries = std::size_t{1} << 26;

/// Whether tiles are quicker than a search from each node.
bool is_dense(const Network& network) {
  const std::uint64_t nodes = network.node_count();
  return !network.needs_128_bits() &&
         nodes * nodes < 8 * std::uint64_t{network.forward().arc_count()} + 200 * nodes;
}

bool is_every_node(Nodes nodes, std::size_t count) {
  return nodes.size() == count &&
         std::ranges::adjacent_find(nodes, std::greater_equal()) == nodes.end();
}

std::string matrix_text(std::uint64_t rows, std::uint64_t columns) {
  return "a matrix of " + std::to_string(rows) + " by " + std::to_string(columns);
}

/// Copies the costs of `nodes` into `matrix`, `step` apart from position `first`.
void gather(const CostArray& costs, Nodes nodes, CostArray& matrix, std::size_t first,
            std::size_t step) {
  const auto copy = [&]<class From, class To>(const LargeVector<From>& from, LargeVector<To>& to) {
    if constexpr (std::is_same_v<From, double> == std::is_same_v<To, double>) {
      for (std::size_t index = 0; index < nodes.size(); ++index) {
        to[first + index * step] = entry_cast<To>(from[nodes[index]]);
      }
    }
  };
  std::visit(copy, costs.storage(), matrix.storage());
}

/// One request for a matrix, which it computes a block of rows at a time.
class MatrixMaker {
 public:
  MatrixMaker(GraphMap::State& map, Nodes starts, Nodes goals, const DistanceOptions& options,
              const Job& job)
      : map_(map),
        graph_(map.graph),
        starts_(starts),
        goals_(goals),
        options_(options),
        job_(job) {}

  /// Checks the request and chooses the method. `held` entries will be in memory anyway.
  Result<> plan(std::size_t held) {
    CAIRNWAY_TRY(check_nodes(graph_, starts_));
    CAIRNWAY_TRY(check_nodes(graph_, goals_));
    CAIRNWAY_TRY(check_entries());
    Result<RowSolver> solver = RowSolver::make(map_, options_, RowSolver::Use::matrix, job_);
    CAIRNWAY_TRY(solver);
    solver_ = *solver;
    method_ = solver_->method();
    if (options_.method == Method::indexed && options_.predecessors) {
      return Error{"method 'indexed' gives no predecessors; use auto or johnson"};
    }
    if (options_.method == Method::automatic && map_.index() != nullptr &&
        map_.index()->is_conclusive() && !options_.predecessors &&
        std::max(starts_.size(), goals_.size()) <= graph_.node_count() / 2) {
      method_ = Method::indexed;
    }
    if (method_ == Method::indexed) {
      const Result<const GraphIndex*> index = map_.need_index(job_);
      CAIRNWAY_TRY(index);
      if ((*index)->is_conclusive()) {
        indexed_rows_ = prepare_indexed_rows(map_, goals_, starts_.size(), job_);
        return {};
      }
    }
    CAIRNWAY_TRY(check_work());
    return solver_->searched() == nullptr ? Result<>() : make_table(held);
  }

  Method method() const { return method_; }

  /// The rows that a streamed block should have.
  std::size_t block_rows() const {
    if (is_table_itself()) {
      return starts_.size();
    }
    const std::size_t width = goals_.size() + (options_.predecessors ? graph_.node_count() : 0);
    // By columns, each block searches again from every goal, so larger ones save searches.
    const std::size_t many = std::min(spare_table_entries / (width + 1), starts_.size());
    return goes_by_columns(many)
               ? many
               : std::max<std::size_t>(block_entries / (width + 1), 4 * job_.worker_count());
  }

  /// Fills `block` with `count` rows from `first` on. Its status is `ok` or `negative_cycle`.
  Result<> fill(std::size_t first, std::size_t count, GraphMatrix& block) {
    const Nodes starts = starts_.subspan(first, count);
    block.status = Status::ok;
    block.method = method_;
    block.first_row = first;
    block.rows = count;
    block.goals.assign(goals_.begin(), goals_.end());
    if (is_table_itself()) {
      block.costs = std::move(table_);
      drop_beyond(block.costs, options_.max_cost);
    } else {
      CAIRNWAY_TRY(indexed_rows_ ? fill_from_index(starts, block) : fill_rows(starts, block));
    }
    CAIRNWAY_TRY(check_fit(graph_, block.costs));
    return graph_.has_negative_weight() ? report_any_cycle(starts, block) : Result<>();
  }

 private:
  Result<> check_entries() const {
    if (std::uint64_t{starts_.size()} * goals_.size() <= max_streamed_entries) {
      return {};
    }
    return Error{matrix_text(starts_.size(), goals_.size()) + " passes the limit of " +
                 std::to_string(max_streamed_entries) +
                 " entries; choose the 'starts' and 'goals' that you need, or ask for " +
                 std::to_string(max_streamed_entries / goals_.size()) + " 'starts' at a time"};
  }

  Result<> check_work() const {
    const std::uint64_t rows = std::min(block_rows(), starts_.size());
    const std::uint64_t searches =
        goes_by_columns(rows) ? (starts_.size() + rows - 1) / rows * goals_.size() : starts_.size();
    const std::uint64_t size = std::uint64_t{graph_.node_count()} + graph_.adjacency().arc_count();
    const std::uint64_t most = max_matrix_work / (size + 1);
    if (searches <= most) {
      return {};
    }
    return Error{matrix_text(starts_.size(), goals_.size()) + " would take many hours: it needs " +
                 std::to_string(searches) + " searches, and the limit on this graph is " +
                 std::to_string(most) +
                 "; 'prepare' the graph first, or ask for fewer 'starts' at a time"};
  }

  /// Reports a negative cycle if one has made an entry of the block unbounded.
  Result<> report_any_cycle(Nodes starts, GraphMatrix& block) {
    const std::size_t entry = first_unbounded(block.costs);
    if (entry == block.costs.size()) {
      return {};
    }
    if (cycle_.empty()) {
      Result<Cycle> cycle = solver_->cycle_between(starts.subspan(entry / goals_.size(), 1),
                                                   goals_[entry % goals_.size()], job_);
      CAIRNWAY_TRY(cycle);
      cycle_ = std::move(*cycle);
    }
    report_cycle(block, graph_, cycle_);
    return {};
  }

  /// Computes all pairs at once if that is asked for or pays.
  Result<> make_table(std::size_t held) {
    const Network& network = *solver_->searched();
    const std::size_t nodes = network.node_count();
    const std::uint64_t entries = std::uint64_t{nodes} * nodes;
    if (method_ == Method::floyd_warshall && entries > max_matrix_entries) {
      return Error{"method 'floyd-warshall' cannot hold all pairs of " + std::to_string(nodes) +
                   " nodes; its limit is 32768, so use auto or johnson"};
    }
    const bool pays = 3 * std::min(starts_.size(), goals_.size()) >= nodes && nodes > 0 &&
                      entries <= std::max(spare_table_entries, held);
    if (method_ != Method::floyd_warshall && !pays) {
      return {};
    }
    if (options_.method == Method::automatic && is_dense(network)) {
      method_ = Method::floyd_warshall;
    }
    if (!(method_ == Method::floyd_warshall ? all_pairs_by_tiles(network, table_, job_)
                                            : all_pairs_by_searches(network, table_, job_))) {
      return cancelled_error();
    }
    has_table_ = true;
    solver_->use_table(table_);
    return {};
  }

  /// Whether rows of `searched()` need nothing done to them.
  bool rows_are_plain() const {
    return solver_->searched() != nullptr && !solver_->is_reweighted() && !options_.predecessors &&
           graph_.header().zone_count == 0 && !may_overflow_doubles(map_.network());
  }

  /// Whether a block of so many rows takes far fewer searches from its goals than from its starts.
  bool goes_by_columns(std::size_t rows) const {
    return !has_table_ && !indexed_rows_ && rows_are_plain() && 2 * goals_.size() < rows;
  }

  bool is_table_itself() const {
    return has_table_ && rows_are_plain() && is_every_node(starts_, graph_.node_count()) &&
           is_every_node(goals_, graph_.node_count());
  }

  void size_costs(CostArray& costs, std::size_t size) const {
    const Network& network = map_.network();
    if (solver_->counts_edges() ||
        (network.forward().has_whole_weights() && network.cost_bound() < no_route<std::int32_t>)) {
      costs.as<std::int32_t>().resize(size);
    } else {
      with_types(network, [&]<class Weight, class Number>(Types<Weight, Number>) {
        costs.as<Number>().resize(size);
      });
    }
  }

  Result<> fill_rows(Nodes starts, GraphMatrix& block) {
    struct alignas(64) Worker {
      Pool<GraphSearch>::Loan search;
      RowScratch scratch{search->state()};
      GraphDistances row;
      Result<> outcome;
    };
    std::vector<Worker> workers;
    workers.reserve(job_.worker_count());
    for (unsigned worker = 0; worker < job_.worker_count(); ++worker) {
      workers.push_back({map_.searches.borrow()});
    }
    size_costs(block.costs, starts.size() * goals_.size());
    block.predecessors.resize(options_.predecessors ? starts.size() * graph_.node_count() : 0);

    const bool by_columns = goes_by_columns(starts.size());
    const Job each{.cancel = job_.cancel};
    const auto task = [&](std::size_t index, unsigned worker) {
      auto& [search, scratch, row, outcome] = workers[worker];
      if (by_columns) {
        find_distances(map_.network(), {goals_.subspan(index, 1), options_.max_cost, starts, true},
                       scratch.search.workspace, row.distances, each);
        gather(row.distances, starts, block.costs, index, goals_.size());
      } else if (outcome) {
        outcome = solver_->solve(starts.subspan(index, 1), goals_, scratch, row, each);
        if (!outcome) {
          return;
        }
        gather(row.distances, goals_, block.costs, index * goals_.size(), 1);
        std::ranges::copy(row.predecessors,
                          block.predecessors.data() + index * row.predecessors.size());
      }
    };
    const bool whole = starts.size() == starts_.size();
    if (!job_.for_each(whole ? "matrix" : "", by_columns ? goals_.size() : starts.size(), task)) {
      return cancelled_error();
    }
    for (const Worker& worker : workers) {
      CAIRNWAY_TRY(worker.outcome);
    }
    return {};
  }

  Result<> fill_from_index(Nodes starts, GraphMatrix& block) {
    std::vector<NodeId> rows;
    for (const NodeId start : starts) {
      rows.push_back(graph_.departure(start));
    }
    CAIRNWAY_TRY(indexed_rows_(rows, block.costs));
    const auto stay_in_zones = [&](auto& costs) {
      for (std::size_t row = 0; row < starts.size(); ++row) {
        for (std::size_t column = 0; rows[row] != starts[row] && column < goals_.size(); ++column) {
          if (goals_[column] == starts[row]) {
            costs[row * goals_.size() + column] = 0;
          }
        }
      }
    };
    std::visit(stay_in_zones, block.costs.storage());
    drop_beyond(block.costs, options_.max_cost);
    return {};
  }

  GraphMap::State& map_;
  const Graph& graph_;
  Nodes starts_;
  Nodes goals_;
  const DistanceOptions& options_;
  const Job& job_;
  std::optional<RowSolver> solver_;
  Method method_ = Method::automatic;
  IndexedRows indexed_rows_;
  CostArray table_;
  bool has_table_ = false;
  Cycle cycle_;
};

Result<> make_whole(GraphMap::State& map, Nodes starts, Nodes goals, const DistanceOptions& options,
                    const Job& job, GraphMatrix& matrix) {
  const std::uint64_t width =
      std::max<std::uint64_t>(goals.size(), options.predecessors ? map.graph.node_count() : 0);
  if (starts.size() * width > max_matrix_entries) {
    return Error{matrix_text(starts.size(), width) + " is too large to hold, since the limit is " +
                 std::to_string(max_matrix_entries) +
                 " entries; stream it to a file, or ask for its summary"};
  }
  MatrixMaker maker(map, starts, goals, options, job);
  CAIRNWAY_TRY(maker.plan(starts.size() * goals.size()));
  return maker.fill(0, starts.size(), matrix);
}

Result<> make_blocks(MatrixMaker& maker, std::size_t rows,
                     FunctionRef<Result<>(const GraphMatrix&)> sink, const Job& job,
                     GraphAnswer& answer) {
  CAIRNWAY_TRY(maker.plan(0));
  answer = {.status = Status::ok, .method = maker.method()};
  GraphMatrix block;
  for (std::size_t first = 0; first < rows; first += block.rows) {
    CAIRNWAY_TRY(maker.fill(first, std::min(maker.block_rows(), rows - first), block));
    CAIRNWAY_TRY(sink(block));
    if (block.status == Status::negative_cycle) {
      answer = block;
    }
    job.report("matrix", static_cast<double>(first + block.rows) / static_cast<double>(rows));
  }
  return {};
}

}  // namespace

GraphMatrix GraphMap::matrix(const DistanceOptions& options, const Job& job) const {
  const std::vector<NodeId> nodes = all_nodes();
  return matrix(nodes, nodes, options, job);
}

GraphMatrix GraphMap::matrix(std::span<const NodeId> starts, std::span<const NodeId> goals,
                             const DistanceOptions& options, const Job& job) const {
  GraphMatrix matrix;
  if (const Result<> made = make_whole(*state_, starts, goals, options, job, matrix); !made) {
    matrix = {};
    fail(matrix, made.error());
  }
  return matrix;
}

GraphAnswer GraphMap::stream_matrix(std::span<const NodeId> starts, std::span<const NodeId> goals,
                                    FunctionRef<Result<>(const GraphMatrix& block)> sink,
                                    const DistanceOptions& options, const Job& job) const {
  GraphAnswer answer;
  MatrixMaker maker(*state_, starts, goals, options, job);
  if (const Result<> made = make_blocks(maker, starts.size(), sink, job, answer); !made) {
    fail(answer, made.error());
  }
  return answer;
}

}  // namespace cairnway
