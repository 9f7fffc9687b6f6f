#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/network/network.hpp"
#include "io/text/table.hpp"

namespace cairnway::io {

/// Reads the rows of an open table as edges. `listed` names nodes that may have no edge.
Result<Network> read_edge_rows(Table& table, const NetworkSource& source,
                               std::span<const std::string_view> listed = {});

/// Whether the text begins as NetworkX's `write_edgelist` writes: `A B {'weight': 3}`.
bool has_networkx_edges(std::string_view text);
Result<Network> read_networkx_edges(const NetworkSource& source);

/// Notes a title that was passed over, and a first row that might have been a header.
void note_layout(const Table& table, std::vector<std::string>& notes);

}  // namespace cairnway::io
