#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "cairnway/engine/graph_answers.hpp"
#include "cairnway/graph/graph.hpp"
#include "cairnway/io/file.hpp"

namespace cairnway {

/// A matrix of costs on its way to a file, a block of rows at a time.
///
/// A `.npy` file holds doubles, with infinity where there is no route. Any other is CSV, with the
/// goals as its header, the start first in each row, and nothing where there is no route.
class MatrixFile {
 public:
  /// The graph and the starts must outlive the file.
  static Result<MatrixFile> create(const std::filesystem::path& path, const Graph& graph,
                                   std::span<const NodeId> starts, std::span<const NodeId> goals);

  /// Fails if the disk does, or if a whole cost is too large for a double to hold exactly.
  Result<> write(const GraphMatrix& block);
  /// Gives the file its name. Until then an older file of that name is untouched.
  Result<> commit();

 private:
  MatrixFile(OutputFile file, bool npy, const Graph& graph, std::span<const NodeId> starts);

  OutputFile file_;
  bool npy_;
  const Graph* graph_;
  std::span<const NodeId> starts_;
  std::string row_;
};

/// A node's name as one CSV field.
std::string csv_node(const Graph& graph, NodeId node);
/// Appends a cost to CSV: exact digits, nothing where there is no route, or -inf.
void append_csv_cost(GraphCost cost, std::string& text);

}  // namespace cairnway
