// Saving and loading, as docs/cairn-format.md describes them.

#include <utility>

#include "cairnway/core/bytes.hpp"
#include "engine/graph/map_state.hpp"

namespace cairnway {
namespace {

constexpr std::string_view index_tag = "HIER";

void write_names(const NodeNames& names, ByteWriter& writer) {
  writer.write_enum(names.kind());
  if (names.kind() == NodeNames::Kind::counted) {
    writer.write(names.number(0));
    return;
  }
  writer.write_count(names.size());
  for (NodeId node = 0; node < names.size(); ++node) {
    if (names.kind() == NodeNames::Kind::texts) {
      writer.write_text(names.text(node));
    } else {
      writer.write(names.number(node));
    }
  }
}

NodeNames read_names(ByteReader& reader) {
  const auto kind = static_cast<NodeNames::Kind>(reader.read<std::uint8_t>());
  if (kind == NodeNames::Kind::counted) {
    return NodeNames(reader.read<std::int64_t>());
  }
  if (kind == NodeNames::Kind::numbers) {
    std::vector<std::int64_t> numbers;
    reader.read_array(numbers);
    return NodeNames::from_numbers(std::move(numbers));
  }
  reader.require(kind == NodeNames::Kind::texts, "kind of node names");
  NodeNames names;
  std::string text;
  const std::size_t count = reader.read_count(sizeof(std::uint64_t));
  for (std::size_t node = 0; node < count && reader.ok(); ++node) {
    reader.read_array(text);
    reader.require(names.intern(text) == node, "node names");
  }
  return names;
}

void write_header(const GraphHeader& header, ByteWriter& writer) {
  writer.write_flag(header.directed);
  writer.write(static_cast<NodeId>(header.node_count));
  writer.write(header.zone_count);
  write_names(header.names, writer);
  writer.write_texts(header.labels);
  writer.write_records<double>(header.coordinates);
  writer.write_flag(header.geographic);
  writer.write_text(header.weight_source);
}

GraphHeader read_header(ByteReader& reader) {
  GraphHeader header;
  header.directed = reader.read_flag();
  header.node_count = reader.read<NodeId>();
  header.zone_count = reader.read<NodeId>();
  header.names = read_names(reader);
  header.labels = reader.read_texts();
  reader.read_records<double>(header.coordinates);
  header.geographic = reader.read_flag();
  header.weight_source = reader.read_text();
  return header;
}

void write_rows(const GraphRows& rows, ByteWriter& writer) {
  writer.write(static_cast<EdgeId>(rows.edge_count));
  writer.write_array(rows.adjacency.first);
  writer.write_array(rows.adjacency.heads);
  writer.write(static_cast<std::uint8_t>(rows.adjacency.weights.index()));
  std::visit([&](const auto& weights) { writer.write_array(weights); }, rows.adjacency.weights);
  writer.write_array(rows.edge_of_arc);
  writer.write_records<std::uint32_t>(rows.closed);
}

GraphRows read_rows(ByteReader& reader) {
  GraphRows rows;
  rows.edge_count = reader.read<EdgeId>();
  reader.read_array(rows.adjacency.first);
  reader.read_array(rows.adjacency.heads);
  const auto weight_type = reader.read<std::uint8_t>();
  if (weight_type == 1) {
    rows.adjacency.weights.emplace<1>();
  } else if (weight_type == 2) {
    rows.adjacency.weights.emplace<2>();
  }
  reader.require(weight_type == rows.adjacency.weights.index(), "type of weights");
  std::visit([&](auto& weights) { reader.read_array(weights); }, rows.adjacency.weights);
  reader.read_array(rows.edge_of_arc);
  reader.read_records<std::uint32_t>(rows.closed);
  return rows;
}

}  // namespace

void GraphMap::save(ByteWriter& writer) const {
  write_header(graph().header(), writer);
  write_rows(graph().rows(), writer);
  if (const GraphIndex* const index = state_->index()) {
    writer.write_section(index_tag, [&] { index->save(writer); });
  }
}

Result<GraphMap> GraphMap::load(ByteReader& reader) {
  GraphHeader header = read_header(reader);
  GraphRows rows = read_rows(reader);
  CAIRNWAY_TRY(reader.status());
  auto graph = Graph::from_rows(std::move(rows), std::move(header));
  CAIRNWAY_TRY(graph);
  GraphMap map(std::move(*graph));
  const auto read_index = [&]() -> Result<> {
    auto index = GraphIndex::load(reader, map.graph());
    CAIRNWAY_TRY(index);
    map.state_->set_index(std::move(*index));
    return {};
  };
  if (reader.at_section(index_tag)) {
    CAIRNWAY_TRY(reader.read_section(index_tag, read_index));
  }
  return map;
}

}  // namespace cairnway
