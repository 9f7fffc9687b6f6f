#include "io/network/node_keys.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace cairnway::io {

namespace {

template <class Word>
std::pair<std::uint64_t, std::uint64_t> ends_of(std::string_view name) {
  Word head = 0;
  Word tail = 0;
  std::memcpy(&head, &name.front(), sizeof head);
  std::memcpy(&tail, name.data() + name.size() - sizeof tail, sizeof tail);
  return {head, tail};
}

bool is_short_name(std::string_view name) {
  return name.size() >= 2 && name.size() <= 16;
}

}  // namespace

inline NodeKeys::ShortName NodeKeys::shorten(std::string_view name) {
  const auto [head, tail] = name.size() >= 8   ? ends_of<std::uint64_t>(name)
                            : name.size() >= 4 ? ends_of<std::uint32_t>(name)
                                               : ends_of<std::uint16_t>(name);
  return {head, tail, static_cast<std::uint32_t>(name.size())};
}

inline std::size_t NodeKeys::place_of(const ShortName& name) const {
  constexpr std::uint64_t mixer = 0x9e3779b97f4a7c15;
  const std::uint64_t hash = (std::rotl(name.head * mixer, 32) ^ name.tail) * mixer;
  return hash >> (64 - std::countr_zero(recent_.size())) & ~std::size_t{1};
}

inline NodeId NodeKeys::key_of_short(std::string_view name, const ShortName& wanted) {
  constexpr std::size_t most_recent = 1 << 18;
  ShortName* const pair = &recent_[place_of(wanted)];
  for (const ShortName& entry : std::span(pair, 2)) {
    if (entry.head == wanted.head && entry.tail == wanted.tail && entry.size == wanted.size) {
      return entry.key;
    }
  }
  const NodeId key = first_text_key + texts_.intern(name);
  pair[1] = std::exchange(pair[0], {wanted.head, wanted.tail, wanted.size, key});
  if (recent_.size() < std::min(4 * texts_.size(), most_recent)) {
    const auto old = std::exchange(recent_, LargeVector<ShortName>(4 * recent_.size()));
    for (const ShortName& kept : old) {
      ShortName* const place = &recent_[place_of(kept)];
      place[place->size == 0 ? 0 : 1] = kept;
    }
  }
  return key;
}

NodeId NodeKeys::key_of_text(std::string_view name) {
  return is_short_name(name) ? key_of_short(name, shorten(name))
                             : first_text_key + texts_.intern(name);
}

NodeId NodeKeys::stand_in_for(std::string_view name) {
  if (!is_short_name(name) || (is_digit(name.front()) && is_digit(name.back()))) {
    return key_of(name);
  }
  const ShortName wanted = shorten(name);
#ifdef __GNUC__
  __builtin_prefetch(&recent_[place_of(wanted)]);
#endif
  waiting_.push_back({name, wanted});
  return first_stand_in + static_cast<NodeId>(waiting_.size() - 1);
}

void NodeKeys::settle(EdgeList& edges, std::size_t first_edge) {
  for (Waiting& waiting : waiting_) {
    waiting.entry.key = key_of_short(waiting.name, waiting.entry);
  }
  for (std::size_t edge = first_edge; edge < edges.size() && !waiting_.empty(); ++edge) {
    for (NodeId* const key : {&edges.from[edge], &edges.to[edge]}) {
      *key = *key < first_stand_in ? *key : waiting_[*key - first_stand_in].entry.key;
    }
  }
  waiting_.clear();
}

/// One word among numbers is more likely a slip, such as "n/a", than a node.
void NodeKeys::note_stray_name(Network& network) const {
  if (2 * texts_.size() >= network.header.node_count) {
    return;
  }
  for (NodeId text = 0; text < texts_.size(); ++text) {
    if (const std::string_view name = texts_.text(text); !parse_whole_id(name)) {
      network.notes.push_back("most ids are numbers, but " + quote(name) + " was read as a name");
      return;
    }
  }
}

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
    if (numbers.empty() && header.node_count == direct_end_) {
      return {};
    }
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
    note_stray_name(network);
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
