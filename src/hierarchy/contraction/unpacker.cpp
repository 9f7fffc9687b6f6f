#include "hierarchy/contraction/unpacker.hpp"

#include <algorithm>

namespace cairnway {

bool Unpacker::unpack(std::span<const Halves> halves, std::span<const std::uint32_t> legs,
                      std::size_t max_arcs, std::vector<std::uint32_t>& arcs,
                      std::vector<std::uint32_t>& nodes) {
  pieces_.resize(legs.size());
  level_.resize(legs.size());
  for (std::uint32_t index = 0; index < legs.size(); ++index) {
    pieces_[index] = {{legs[index], 0}, index + 1};
    level_[index] = index;
  }
  while (!level_.empty()) {
    split_level(halves);
    if (pieces_.size() > max_arcs) {
      return false;
    }
  }

  const std::size_t count = pieces_.size();
  arcs.resize(arcs.size() + count);
  nodes.resize(nodes.size() + count);
  const std::span new_arcs = std::span(arcs).last(count);
  const std::span new_nodes = std::span(nodes).last(count);
  std::uint32_t piece = 0;
  for (std::size_t index = 0; index < count; ++index) {
    new_arcs[index] = pieces_[piece].halves.first;
    new_nodes[index] = pieces_[piece].halves.second - Halves::arc_flag;
    piece = pieces_[piece].next;
  }
  return true;
}

void Unpacker::split_level(std::span<const Halves> halves) {
  auto count = static_cast<std::uint32_t>(pieces_.size());
  pieces_.resize(count + level_.size());
  next_level_.resize(2 * level_.size());
  Piece* const pieces = pieces_.data();
  for (const std::uint32_t index : level_) {
    pieces[index].halves = halves[pieces[index].halves.first];
  }

  // The second half is written whether or not it is one, and counted only if it is.
  std::uint32_t* next = next_level_.data();
  for (const std::uint32_t index : level_) {
    const Piece piece = pieces[index];
    const std::uint32_t splits = piece.halves.is_arc() ? 0 : 1;
    pieces[count] = {{piece.halves.second, 0}, piece.next};
    pieces[index].next = piece.next + splits * (count - piece.next);
    next[0] = index;
    next[1] = count;
    next += 2 * splits;
    count += splits;
  }
  pieces_.resize(count);
  next_level_.resize(next - next_level_.data());
  level_.swap(next_level_);
}

void Unpacker::remove_loops(std::uint32_t node_count, std::vector<std::uint32_t>& arcs,
                            std::vector<std::uint32_t>& nodes) {
  positions_.resize(std::max<std::size_t>(positions_.size(), node_count));
  positions_[nodes.front()] = 0;
  std::uint32_t kept = 1;
  for (std::size_t index = 1; index < nodes.size(); ++index) {
    std::uint32_t& position = positions_[nodes[index]];
    if (position < kept && nodes[position] == nodes[index]) {
      kept = position + 1;
      continue;
    }
    position = kept++;
    nodes[position] = nodes[index];
    arcs[position - 1] = arcs[index - 1];
  }
  nodes.resize(kept);
  arcs.resize(kept - 1);
}

}  // namespace cairnway
