#include "hierarchy/labels/path_sample.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "cairnway/search/heap.hpp"

namespace cairnway {

std::vector<std::uint32_t> PathSample::choose_hubs(std::size_t keep) {
  list_nodes_by_vertex();
  const auto key_of = [&](std::uint32_t vertex) {
    return std::uint64_t{merit(vertex)} << 32 | vertex;
  };
  Heap<std::uint64_t, 4, std::greater<>> candidates;
  for (std::uint32_t vertex = 0; vertex < vertex_count_; ++vertex) {
    if (!nodes_of(vertex).empty()) {
      candidates.push(key_of(vertex));
    }
  }
  std::vector<std::uint32_t> hubs;
  // Merit only falls, so a candidate whose key is still right is the best.
  while (live_ > keep && !candidates.empty()) {
    const std::uint64_t old_key = candidates.pop();
    const auto vertex = static_cast<std::uint32_t>(old_key);
    if (const std::uint64_t key = key_of(vertex); key != old_key) {
      candidates.push(key);
      continue;
    }
    hubs.push_back(vertex);
    for (const std::uint32_t node : nodes_of(vertex)) {
      cover(node);
    }
  }
  drop_covered();
  return hubs;
}

void PathSample::list_nodes_by_vertex() {
  first_of_vertex_.assign(vertex_count_ + 1, 0);
  for (const Node& node : nodes_) {
    ++first_of_vertex_[node.vertex];
  }
  std::partial_sum(first_of_vertex_.begin(), first_of_vertex_.end(), first_of_vertex_.begin());
  by_vertex_.resize(nodes_.size());
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    by_vertex_[--first_of_vertex_[nodes_[node].vertex]] = node;
  }
}

std::span<const std::uint32_t> PathSample::nodes_of(std::uint32_t vertex) const {
  return {by_vertex_.data() + first_of_vertex_[vertex],
          by_vertex_.data() + first_of_vertex_[vertex + 1]};
}

std::uint32_t PathSample::merit(std::uint32_t vertex) const {
  std::uint32_t paths = 0;
  std::uint32_t most = 0;
  for (const std::uint32_t node : nodes_of(vertex)) {
    paths += nodes_[node].paths;
    most = std::max(most, nodes_[node].paths);
  }
  // Any vertex looks important to a tree whose root is beside it, so its best tree counts little.
  return paths - most + std::min(most, 1U);
}

void PathSample::cover(std::uint32_t root) {
  const std::uint32_t paths = nodes_[root].paths;
  if (paths == 0) {
    return;
  }
  live_ -= paths;
  for (std::uint32_t node = root; nodes_[node].parent != node;) {
    node = nodes_[node].parent;
    nodes_[node].paths -= paths;
  }
  const std::uint32_t begin = root + 1 - nodes_[root].span;
  for (std::uint32_t end = root + 1; end > begin;) {
    Node& node = nodes_[end - 1];
    end -= node.paths == 0 ? node.span : 1;
    node.paths = 0;
  }
}

void PathSample::drop_covered() {
  std::vector<std::uint32_t> new_place(nodes_.size());
  std::uint32_t kept = 0;
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    new_place[place] = kept;
    nodes_[kept] = nodes_[place];
    kept += nodes_[place].paths != 0 ? 1 : 0;
  }
  nodes_.resize(kept);
  for (Node& node : nodes_) {
    node.parent = new_place[node.parent];
    node.span = node.paths;
  }
}

}  // namespace cairnway
