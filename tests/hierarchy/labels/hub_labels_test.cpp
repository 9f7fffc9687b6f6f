#include "hierarchy/labels/hub_labels.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "cairnway/core/random.hpp"

namespace cairnway {
namespace {

using Length = std::uint64_t;
using Matrix = std::vector<std::vector<Length>>;
constexpr Length none = Length{1} << 62;

Matrix random_edges(Random& random, std::uint32_t vertices, Length longest) {
  Matrix edges(vertices, std::vector<Length>(vertices, none));
  for (std::uint32_t edge = random.below(3 * vertices); edge > 0; --edge) {
    const std::uint32_t from = random.below(vertices);
    const std::uint32_t to = random.below(vertices);
    edges[from][to] = edges[to][from] = 1 + random.below(longest);
  }
  return edges;
}

WeightedGraph<Length> graph_of(const Matrix& edges) {
  WeightedGraph<Length> graph;
  for (const auto& row : edges) {
    for (std::uint32_t head = 0; head < row.size(); ++head) {
      if (row[head] != none) {
        graph.arcs.push_back({head, row[head]});
      }
    }
    graph.first_arc.push_back(static_cast<std::uint32_t>(graph.arcs.size()));
  }
  return graph;
}

Matrix all_distances(Matrix distances) {
  for (std::size_t via = 0; via < distances.size(); ++via) {
    distances[via][via] = 0;
    for (auto& row : distances) {
      for (std::size_t to = 0; to < row.size(); ++to) {
        row[to] = std::min(row[to], row[via] + distances[via][to]);
      }
    }
  }
  return distances;
}

Length labelled_distance(const HubLabels<Length>& labels, std::size_t from, std::size_t to) {
  Length best = none;
  for (auto out = labels.first_entry[from]; out < labels.first_entry[from + 1]; ++out) {
    for (auto in = labels.first_entry[to]; in < labels.first_entry[to + 1]; ++in) {
      if (labels.entries[out].hub == labels.entries[in].hub) {
        best = std::min(best, labels.entries[out].distance + labels.entries[in].distance);
      }
    }
  }
  return best;
}

void expect_path_to_hub(const HubLabels<Length>& labels, const Matrix& edges, std::uint32_t vertex,
                        std::uint32_t entry) {
  std::uint32_t step = labels.first_step[entry];
  ASSERT_EQ(labels.steps[step].vertex, vertex);
  Length length = 0;
  for (; labels.steps[step].next != step; step = labels.steps[step].next) {
    ASSERT_GT(labels.steps[step].next, step);
    length += edges[labels.steps[step].vertex][labels.steps[labels.steps[step].next].vertex];
  }
  EXPECT_EQ(labels.steps[step].vertex, labels.vertex_of_hub[labels.entries[entry].hub]);
  EXPECT_EQ(length, labels.entries[entry].distance);
}

TEST(HubLabels, GiveEveryDistanceAndPath) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const std::uint32_t vertices = 1 + random.below(70);
    const Matrix edges = random_edges(random, vertices, round % 2 == 0 ? 2 : Length{1} << 40);
    const Matrix distances = all_distances(edges);
    const auto labels = build_hub_labels(graph_of(edges));
    ASSERT_TRUE(labels);
    for (std::uint32_t from = 0; from < vertices; ++from) {
      for (std::uint32_t to = 0; to < vertices; ++to) {
        ASSERT_EQ(labelled_distance(*labels, from, to), distances[from][to]);
      }
      for (auto entry = labels->first_entry[from]; entry < labels->first_entry[from + 1]; ++entry) {
        expect_path_to_hub(*labels, edges, from, entry);
      }
    }
  }
}

TEST(HubLabels, DoNotDependOnTheThreads) {
  Random random(2);
  const auto graph = graph_of(random_edges(random, 400, 5));
  ThreadPool pool(3);
  const auto alone = build_hub_labels(graph);
  const auto together = build_hub_labels(graph, {}, {.executor = &pool});
  EXPECT_EQ(alone->vertex_of_hub, together->vertex_of_hub);
  EXPECT_EQ(alone->first_step, together->first_step);
}

TEST(HubLabels, StopAtTheirLimits) {
  const auto line = [](Length length) {
    return graph_of({{none, length, none}, {length, none, length}, {none, length, none}});
  };
  EXPECT_EQ(build_hub_labels(line(1), {.entries = 4}).error().status, Status::out_of_budget);
  EXPECT_EQ(build_hub_labels(line(1), {.work = 10}).error().status, Status::out_of_budget);
  EXPECT_EQ(build_hub_labels(line(none + 1)).error().status, Status::overflow);
  const std::atomic<bool> stop = true;
  EXPECT_EQ(build_hub_labels(line(1), {}, {.cancel = &stop}).error().status, Status::cancelled);
}

}  // namespace
}  // namespace cairnway
