#include "cairnway/graph/node_names.hpp"

#include <algorithm>
#include <charconv>
#include <functional>

namespace cairnway {

NodeNames NodeNames::from_numbers(std::vector<std::int64_t> numbers) {
  NodeNames names;
  names.kind_ = Kind::numbers;
  names.numbers_ = std::move(numbers);
  return names;
}

NodeId NodeNames::intern(std::string_view text) {
  kind_ = Kind::texts;
  if (2 * ends_.size() >= slots_.size()) {
    grow_slots();
  }
  NodeId& node = slots_[slot_of(text)];
  if (node == no_node) {
    node = static_cast<NodeId>(ends_.size());
    letters_ += text;
    ends_.push_back(letters_.size());
  }
  return node;
}

std::string_view NodeNames::text(NodeId node) const {
  const std::size_t begin = node == 0 ? 0 : ends_[node - 1];
  return {letters_.data() + begin, ends_[node] - begin};
}

std::string NodeNames::name(NodeId node) const {
  return kind_ == Kind::texts ? std::string(text(node)) : std::to_string(number(node));
}

std::optional<NodeId> NodeNames::find(std::string_view name) const {
  if (kind_ == Kind::texts) {
    const NodeId node = slots_[slot_of(name)];
    return node != no_node ? std::optional(node) : std::nullopt;
  }
  std::int64_t number = 0;
  const auto [end, problem] = std::from_chars(name.data(), name.data() + name.size(), number);
  return problem == std::errc() && end == name.data() + name.size() ? find(number) : std::nullopt;
}

std::optional<NodeId> NodeNames::find(std::int64_t number) const {
  if (kind_ == Kind::texts) {
    return find(std::to_string(number));
  }
  if (kind_ == Kind::counted) {
    const auto offset = static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(first_);
    return offset < no_node ? std::optional(static_cast<NodeId>(offset)) : std::nullopt;
  }
  const auto found = std::ranges::lower_bound(numbers_, number);
  if (found == numbers_.end() || *found != number) {
    return std::nullopt;
  }
  return static_cast<NodeId>(found - numbers_.begin());
}

std::size_t NodeNames::bytes() const {
  return numbers_.size() * sizeof(std::int64_t) + letters_.size() +
         ends_.size() * sizeof(std::size_t) + slots_.size() * sizeof(NodeId);
}

std::size_t NodeNames::slot_of(std::string_view wanted) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>{}(wanted)&mask;
  while (slots_[slot] != no_node && text(slots_[slot]) != wanted) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

void NodeNames::grow_slots() {
  slots_.assign(std::max<std::size_t>(64, 4 * slots_.size()), no_node);
  for (NodeId node = 0; node < ends_.size(); ++node) {
    slots_[slot_of(text(node))] = node;
  }
}

}  // namespace cairnway
