#include "io/network/node_keys.hpp"

#include <array>

namespace cairnway::io {

bool NodeKeys::texts_as_numbers(std::vector<std::int64_t>& numbers) const {
  for (NodeId text = 0; text < texts_.size(); ++text) {
    const auto number = parse_whole_id(texts_.text(text));
    if (!number) {
      return false;
    }
    numbers.push_back(*number);
  }
  return true;
}

void NodeKeys::name_by_numbers(std::span<const std::int64_t> text_numbers,
                               std::vector<NodeId>& nodes, GraphHeader& header) const {
  std::vector<std::pair<std::int64_t, NodeId>> slots;
  for (NodeId slot = 0; slot < nodes.size(); ++slot) {
    if (nodes[slot] != no_node) {
      slots.emplace_back(slot < direct_end_ ? slot : text_numbers[slot - direct_end_], slot);
    }
  }
  if (!text_numbers.empty()) {
    std::sort(slots.begin(), slots.end());
  }
  std::vector<std::int64_t> numbers;
  for (const auto& [number, slot] : slots) {
    if (numbers.empty() || numbers.back() != number) {
      numbers.push_back(number);
    }
    nodes[slot] = static_cast<NodeId>(numbers.size() - 1);
  }
  header.node_count = numbers.size();
  const bool has_no_gaps = numbers.front() >= 0 && numbers.front() < first_text_key &&
                           numbers.back() - numbers.front() < std::ssize(numbers);
  header.names =
      has_no_gaps ? NodeNames(numbers.front()) : NodeNames::from_numbers(std::move(numbers));
}

Result<> NodeKeys::finish(Network& network, std::span<NodeId> listed) {
  EdgeList& edges = network.edges;
  GraphHeader& header = network.header;
  const std::array<std::span<NodeId>, 3> all_keys = {listed, edges.from, edges.to};
  if (listed.empty() && edges.size() == 0) {
    return Error{"the file holds no edges"};
  }

  std::vector<NodeId> nodes(std::size_t{direct_end_} + texts_.size(), no_node);
  if (std::vector<std::int64_t> numbers; texts_as_numbers(numbers)) {
    for (const std::span<NodeId> keys : all_keys) {
      for (const NodeId key : keys) {
        nodes[slot_of(key)] = 0;
      }
    }
    name_by_numbers(numbers, nodes, header);
  } else {
    const auto name = [&](NodeId key) {
      if (NodeId& node = nodes[slot_of(key)]; node == no_node) {
        node = key < first_text_key ? header.names.intern(std::to_string(key))
                                    : header.names.intern(texts_.text(key - first_text_key));
      }
    };
    std::ranges::for_each(listed, name);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      name(edges.from[edge]);
      name(edges.to[edge]);
    }
    header.node_count = header.names.size();
    for (NodeId node = 0; node < header.node_count; ++node) {
      CAIRNWAY_TRY(check_utf8(header.names.text(node)));
    }
  }

  for (const std::span<NodeId> keys : all_keys) {
    for (NodeId& key : keys) {
      key = nodes[slot_of(key)];
    }
  }
  return {};
}

std::optional<NodeId> find_node(const GraphHeader& header, std::string_view field) {
  std::optional<NodeId> node;
  if (header.names.kind() == NodeNames::Kind::texts) {
    node = header.names.find(field);
  } else if (const auto number = parse_whole_id(field)) {
    node = header.names.find(*number);
  }
  return node && *node < header.node_count ? node : std::nullopt;
}

}  // namespace cairnway::io
