#include "io/graph_files.hpp"

#include <algorithm>
#include <cctype>

#include "cairnway/engine/graph_map.hpp"
#include "io/grid/text_grid.hpp"
#include "io/readers.hpp"
#include "io/text/scanning.hpp"
#include "io/text/table_layout.hpp"

namespace cairnway::io {
namespace {

namespace fs = std::filesystem;

using Options = std::vector<std::string_view>;

NetworkSource network_source(const Source& source, std::string_view text) {
  return {text, source.options.network, source.options.table, source.options.limits};
}

/// The file beside the graph's own that has the same stem but for its ending, if there is one.
fs::path companion(const Source& source, std::string_view own_ending, std::string_view ending) {
  std::string stem = stem_of(source.path);
  if (!stem.ends_with(own_ending)) {
    return {};
  }
  stem.resize(stem.size() - own_ending.size());
  for (const std::string_view packing : {"", ".gz"}) {
    const fs::path path = source.beside(stem + std::string(ending) + std::string(packing));
    if (source.files.has(path)) {
      return path;
    }
  }
  return {};
}

/// Joins the node table that the options name, or else `usual_table`, and builds the map.
Result<MapFile> complete(const Source& source, Result<Network> network,
                         const fs::path& usual_table = {}) {
  if (!network) {
    return locate_error(source.path, network.error());
  }
  if (const auto fits = check_nodes(source.options.limits, network->header.node_count); !fits) {
    return source.error(fits.error().message);
  }
  const NetworkOptions& options = source.options.network;
  const fs::path table = options.node_table.empty() ? usual_table : fs::path(options.node_table);
  if (!table.empty()) {
    const auto bytes = source.files.read(table);
    CAIRNWAY_TRY(bytes);
    if (const auto joined = join_node_table(*network, network_source(source, *bytes)); !joined) {
      return locate_error(table, joined.error());
    }
    if (options.node_table.empty()) {
      network->notes.push_back("coordinates from " + table.filename().string());
    }
  } else if (!options.id_column.empty() ||
             (!network->has_node_attributes &&
              !(options.name_column + options.x_column + options.y_column).empty())) {
    return source.error("the columns of a node table were named, but there is no --node-table");
  }
  return source.located(graph_file(*network, options));
}

template <Result<Network> (*Read)(const NetworkSource&)>
Result<MapFile> read_alone(const Source& source) {
  return complete(source, Read(network_source(source, source.bytes)));
}

Result<MapFile> read_dimacs_files(const Source& source) {
  return complete(source, read_dimacs(network_source(source, source.bytes)),
                  companion(source, "", ".co"));
}

Result<MapFile> read_tntp_files(const Source& source) {
  return complete(source, read_tntp(network_source(source, source.bytes)),
                  companion(source, "_net", "_node.tntp"));
}

Result<MapFile> read_edges_file(const Source& source) {
  return complete(source, read_edge_list(network_source(source, source.bytes)));
}

/// The `.e` file has the edges, and the `.v` file beside it every node.
Result<MapFile> read_graphalytics_files(const Source& source) {
  const fs::path path = companion(source, "", ".v");
  const auto vertices = path.empty() ? std::string_view() : source.files.read(path);
  CAIRNWAY_TRY(vertices);
  return complete(source, read_edge_list(network_source(source, source.bytes), *vertices));
}

bool begins_as_dimacs(std::string_view bytes) {
  LineReader lines(bytes.substr(0, 1 << 16));
  while (auto line = lines.next_filled()) {
    if (const std::string_view kind = take_word(*line); kind != "c") {
      return kind == "p" && take_word(*line) == "sp";
    }
  }
  return false;
}

/// Rows of a few fields each, where a text grid has one long word or has runs of `#` and `.`.
bool begins_as_table(std::string_view bytes) {
  const TableLayout layout = find_layout(bytes, std::nullopt);
  const auto has_name = [](const std::string& field) {
    return std::ranges::any_of(
        field, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) != 0; });
  };
  const auto names_nodes = [&](const SampleRow& row) {
    return std::ranges::count_if(row.fields, has_name) >= 2 && !row.fields.back().ends_with('#');
  };
  const std::size_t rows = std::ranges::count_if(layout.sample, names_nodes);
  return !looks_like_plain_text(bytes) && rows > 0 && 10 * rows >= 9 * layout.sample.size();
}

bool has_geojson_lines(std::string_view bytes) {
  return bytes.find("LineString\"") != std::string_view::npos;
}

Options with(Options options, std::initializer_list<std::string_view> more) {
  options.insert(options.end(), more);
  return options;
}

}  // namespace

Result<MapFile> graph_file(Network& network, const NetworkOptions& options) {
  auto graph = build_graph(network, options);
  CAIRNWAY_TRY(graph);
  MapFile file{std::make_shared<GraphMap>(*std::move(graph))};
  for (std::string& note : network.notes) {
    file.notes.push_back({"note", std::move(note)});
  }
  file.shapes = std::move(network.shapes);
  file.projection = std::move(network.crs);
  return file;
}

std::vector<Format> graph_formats() {
  const Options any = {"weight",      "transform", "zeros",       "undirected", "skip_missing",
                       "node_table",  "id_column", "name_column", "x_column",   "y_column",
                       "coordinates", "decimal",   "comments",    "directed"};
  const Options matrix = with(any, {"header"});
  const Options edges = with(matrix, {"from_column", "to_column"});
  return {
      {"dimacs", {".txt", ".gr", ".dimacs"}, read_dimacs_files, begins_as_dimacs, any},
      {"matrix-market", {".mtx"}, read_alone<read_matrix_market>, nullptr, any},
      {"table",
       {".csv", ".tsv", ".txt", ".dat"},
       read_alone<read_network_table>,
       begins_as_table,
       edges},
      {"edges", {".edges", ".edgelist", ".el", ".wel"}, read_edges_file, nullptr, edges},
      {"csv", {}, read_alone<read_network_table>, nullptr, edges},
      {"tsv", {}, read_alone<read_network_table>, nullptr, edges},
      {"snap", {".snap"}, read_edges_file, nullptr, edges},
      {"matrix", {}, read_alone<read_adjacency_matrix>, nullptr, matrix},
      {"graphalytics", {".e"}, read_graphalytics_files, nullptr, edges},
      {"adjacency", {".adjlist"}, read_alone<read_adjacency_lists>, nullptr, any},
      {"tntp", {".tntp"}, read_tntp_files, nullptr, any},
      {"graphml", {".graphml"}, CAIRNWAY_IF_BUILT(XML, read_alone<read_graphml>), nullptr, any},
      {"gml", {".gml"}, CAIRNWAY_IF_BUILT(XML, read_alone<read_gml>), nullptr, any},
      {"dot", {".dot", ".gv"}, read_alone<read_dot>, nullptr, any},
      {"geojson-lines",
       {".geojson", ".json"},
       read_alone<read_geojson_lines>,
       has_geojson_lines,
       with(any, {"from_column", "to_column"})},
  };
}

}  // namespace cairnway::io
