#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/graph/adjacency.hpp"

namespace cairnway {

/// What a file calls its nodes: consecutive numbers, any numbers, or texts.
class NodeNames {
 public:
  /// How the names are kept: as a first number, a list of numbers or a list of texts.
  enum class Kind : std::uint8_t { counted, numbers, texts };

  /// Nodes that count up from 0, or from `first`.
  NodeNames() = default;
  /// Nodes that count up from `first`, as those of DIMACS files do from 1.
  explicit NodeNames(std::int64_t first) : first_(first) {}
  /// Node `i` is called `numbers[i]`. The numbers must rise strictly.
  static NodeNames from_numbers(std::vector<std::int64_t> numbers);

  /// The node called `text`, which is added at the end if it is new. The first call turns counted
  /// names into texts.
  NodeId intern(std::string_view text);

  /// Says which of `number` and `text` may be called.
  Kind kind() const { return kind_; }
  /// How many names are listed; counted names list none.
  std::size_t size() const { return kind_ == Kind::texts ? ends_.size() : numbers_.size(); }
  /// The number of a node, unless the names are texts.
  std::int64_t number(NodeId node) const {
    return kind_ == Kind::counted ? first_ + node : numbers_[node];
  }
  /// The text of a node, if the names are texts.
  std::string_view text(NodeId node) const;
  /// The name of a node as text, whatever its kind.
  std::string name(NodeId node) const;

  /// The node with this name. Counted names have no end, so compare the answer with the node count.
  std::optional<NodeId> find(std::string_view name) const;
  /// The same for a number, which among texts stands for its digits.
  std::optional<NodeId> find(std::int64_t number) const;

  /// The memory of the names and of the table that finds them.
  std::size_t bytes() const;

 private:
  std::size_t slot_of(std::string_view text) const;
  void grow_slots();

  Kind kind_ = Kind::counted;
  std::int64_t first_ = 0;
  std::vector<std::int64_t> numbers_;
  std::string letters_;
  std::vector<std::size_t> ends_;
  /// An open-addressed table of nodes by the hash of their text.
  std::vector<NodeId> slots_;
};

}  // namespace cairnway
