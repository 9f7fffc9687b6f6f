#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/network/network.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {

/// Gives each node that a file mentions a provisional key, without a look-up for small numbers.
/// `finish` then turns keys into nodes: in rising order if all are whole numbers, however they were
/// spelt, and otherwise in the order in which they first appear.
class NodeKeys {
 public:
  explicit NodeKeys(std::size_t file_bytes)
      : direct_limit_(std::min<std::size_t>(file_bytes + 1024, first_text_key)) {}

  NodeId key_of(std::string_view name) {
    const std::int64_t number = plain_digits(name);
    const bool is_canonical = number >= 0 && (name.front() != '0' || name.size() == 1);
    return is_canonical && is_direct(number) ? key_of_direct(number) : key_of_text(name);
  }
  NodeId key_of(std::int64_t number) {
    return is_direct(number) ? key_of_direct(number) : key_of_text(std::to_string(number));
  }

  /// As `key_of`, but a short name gets a stand-in while its entry is fetched from memory. The name
  /// must last until `settle` has put its key into the edges from `first_edge` on.
  NodeId stand_in_for(std::string_view name);
  std::size_t waiting() const { return waiting_.size(); }
  void settle(EdgeList& edges, std::size_t first_edge);

  /// Replaces the keys in the network's edges and in `listed` by nodes, and names the nodes.
  Result<> finish(Network& network, std::span<NodeId> listed = {});

 private:
  static constexpr NodeId first_text_key = NodeId{1} << 31;
  static constexpr NodeId first_stand_in = no_node - (NodeId{1} << 16);

  bool is_direct(std::int64_t number) const {
    return static_cast<std::uint64_t>(number) < direct_limit_;
  }
  NodeId key_of_direct(std::int64_t number) {
    direct_end_ = std::max(direct_end_, static_cast<NodeId>(number + 1));
    return static_cast<NodeId>(number);
  }
  NodeId key_of_text(std::string_view name);
  std::size_t slot_of(NodeId key) const {
    return key < first_text_key ? key : key - first_text_key + direct_end_;
  }

  void note_stray_name(Network& network) const;
  bool texts_as_numbers(std::vector<std::int64_t>& numbers) const;
  void name_by_numbers(std::span<const std::int64_t> text_numbers, std::vector<NodeId>& nodes,
                       GraphHeader& header) const;

  /// A name of 2 to 16 bytes, as its first and last bytes.
  struct ShortName {
    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    std::uint32_t size = 0;
    NodeId key = 0;
  };

  struct Waiting {
    std::string_view name;
    ShortName entry;
  };

  NodeId key_of_short(std::string_view name, const ShortName& wanted);
  static ShortName shorten(std::string_view name);
  std::size_t place_of(const ShortName& name) const;

  /// Recent names, two for each hash. A hit reads one place, where `texts_` reads three.
  LargeVector<ShortName> recent_ = LargeVector<ShortName>(256);
  std::vector<Waiting> waiting_;
  std::size_t direct_limit_;
  NodeId direct_end_ = 0;
  NodeNames texts_;
};

/// The node of a finished network that a field of another table names.
std::optional<NodeId> find_node(const GraphHeader& header, std::string_view field);

}  // namespace cairnway::io
