#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cairnway/hierarchy/contraction_hierarchy.hpp"
#include "hierarchy/contraction/shortcut_graph.hpp"
#include "support/arc_network.hpp"

namespace cairnway::testing {
namespace {

using Hierarchy = ContractionHierarchy<std::int64_t>;
constexpr std::int64_t none = no_route<std::int64_t>;

ArcList arcs_of(const ArcNetwork& network) {
  return {network.node_count, network.tails, network.heads};
}

Result<Hierarchy> build(const ArcNetwork& network, const Job& job = {}) {
  const ArcList arcs = arcs_of(network);
  return Hierarchy::build(arcs, network.weights, HierarchyBudget::for_graph(arcs), job);
}

std::vector<std::byte> saved(const Hierarchy& hierarchy) {
  ByteWriter writer;
  hierarchy.save(writer);
  return {writer.bytes().begin(), writer.bytes().end()};
}

template <class Weight>
void expect_simple_path(const ArcNetwork& network, const HierarchyPath<Weight>& path,
                        std::uint32_t start, std::uint32_t goal, std::int64_t cost) {
  ASSERT_EQ(path.nodes.size(), path.arcs.size() + 1);
  EXPECT_EQ(path.nodes.front(), start);
  EXPECT_EQ(path.nodes.back(), goal);
  EXPECT_EQ(std::set(path.nodes.begin(), path.nodes.end()).size(), path.nodes.size());
  for (std::size_t step = 0; step < path.arcs.size(); ++step) {
    ASSERT_EQ(network.tails[path.arcs[step]], path.nodes[step]);
    ASSERT_EQ(network.heads[path.arcs[step]], path.nodes[step + 1]);
    cost -= network.weights[path.arcs[step]];
  }
  EXPECT_EQ(cost, 0);
}

/// Checks costs, paths and both ways of making a table, from a few starts.
void expect_exact(const Hierarchy& hierarchy, const ArcNetwork& network, Random& random) {
  HierarchySearch search;
  HierarchyPath<std::int64_t> path;
  std::vector<std::uint32_t> goals(30);
  std::vector<std::int64_t> row(goals.size());
  for (int round = 0; round < 4; ++round) {
    const std::uint32_t start = random.below(network.node_count);
    const std::vector<std::int64_t> costs = network.costs_from(start);
    std::vector<std::int64_t> expected;
    for (std::uint32_t& goal : goals) {
      const std::uint32_t reach = expected.size() < 8 ? 4 : network.node_count;
      goal = (start + random.below(reach)) % network.node_count;
      expected.push_back(costs[goal]);
      ASSERT_EQ(hierarchy.cost(start, goal, search), costs[goal]);
      const Status status = hierarchy.find_path(start, goal, search, path);
      ASSERT_EQ(status, costs[goal] == none ? Status::unreachable : Status::ok);
      if (status == Status::ok) {
        expect_simple_path(network, path, start, goal, costs[goal]);
      }
    }
    for (const std::size_t start_count : {1, 1'000'000}) {
      hierarchy.costs_to(start, *hierarchy.prepare_goals(goals, start_count), search, row);
      ASSERT_EQ(row, expected);
    }
  }
}

TEST(ContractionHierarchy, IsExactOnTownsAndTanglesWithAnyRangeOfWeights) {
  Random random(1);
  for (const std::int64_t max_weight : {0LL, 2LL, 1000LL, 1LL << 29, 1LL << 52}) {
    for (const std::uint32_t side : {1, 2, 3, 6, 15, 50}) {
      const std::uint32_t nodes = std::min(side * side, 300U);
      for (const ArcNetwork& network :
           {ArcNetwork::town(random, side, max_weight),
            ArcNetwork::tangle(random, nodes, random.below(4 * nodes), max_weight)}) {
        SCOPED_TRACE(std::to_string(side) + " " + std::to_string(max_weight));
        expect_exact(*build(network), network, random);
      }
    }
  }
}

TEST(ContractionHierarchy, CopesWithChainsStarsCliquesAndNoNodes) {
  Random random(2);
  ArcNetwork chain{.node_count = 70'000};
  ArcNetwork star{.node_count = 70'000};
  for (std::uint32_t node = 1; node < chain.node_count; ++node) {
    chain.add(node - 1, node, 3);
    star.add(node % 2 == 0 ? 0 : node, node % 2 == 0 ? node : 0, node);
  }
  const auto long_way = build(chain);
  HierarchySearch search;
  HierarchyPath<std::int64_t> path;
  ASSERT_EQ(long_way->find_path(0, 69'999, search, path), Status::ok);
  EXPECT_EQ(path.arcs.size(), 69'999U);
  EXPECT_LT(search.expanded(), 60U);
  expect_exact(*build(star), star, random);

  const ArcNetwork clique = ArcNetwork::tangle(random, 40, 8000, 1000);
  expect_exact(*build(clique), clique, random);
  EXPECT_TRUE(build(ArcNetwork{}));
}

TEST(ContractionHierarchy, AddsDoublesToWithinRounding) {
  Random random(3);
  const ArcNetwork town = ArcNetwork::town(random, 45, 20);
  std::vector<double> tenths;
  tenths.reserve(town.weights.size());
  for (const std::int64_t weight : town.weights) {
    tenths.push_back(static_cast<double>(weight) / 10);
  }
  const ArcList arcs = arcs_of(town);
  const auto hierarchy =
      ContractionHierarchy<double>::build(arcs, tenths, HierarchyBudget::for_graph(arcs));
  const std::vector<std::int64_t> costs = town.costs_from(700);
  HierarchySearch search;
  HierarchyPath<double> path;
  for (std::uint32_t goal = 0; goal < town.node_count; goal += 5) {
    const Status status = hierarchy->find_path(700, goal, search, path);
    ASSERT_EQ(status, costs[goal] == none ? Status::unreachable : Status::ok);
    if (status == Status::ok) {
      EXPECT_NEAR(path.cost, static_cast<double>(costs[goal]) / 10, 1e-12);
      expect_simple_path(town, path, 700, goal, costs[goal]);
    }
  }
}

TEST(ContractionHierarchy, RepairsGiveTheSamePathsAsAFreshBuild) {
  Random random(4);
  ArcNetwork town = ArcNetwork::town(random, 45, 9);
  auto hierarchy = build(town);
  for (int round = 0; round < 24; ++round) {
    std::vector<std::uint32_t> changed(round % 8 == 7 ? 900 : 1 + round % 5);
    for (std::uint32_t& arc : changed) {
      arc = static_cast<std::uint32_t>(random.below(town.weights.size()));
      town.weights[arc] = random.below(4) == 0 ? none : random.below(round == 18 ? 1LL << 40 : 12);
    }
    ASSERT_TRUE(hierarchy->set_weights(arcs_of(town), town.weights, changed));
    expect_exact(*hierarchy, town, random);
  }
  const auto fresh = build(town);
  HierarchySearch search;
  HierarchyPath<std::int64_t> repaired_path;
  HierarchyPath<std::int64_t> fresh_path;
  for (std::uint32_t goal = 0; goal < town.node_count; goal += 3) {
    hierarchy->find_path(1000, goal, search, repaired_path);
    fresh->find_path(1000, goal, search, fresh_path);
    ASSERT_EQ(repaired_path.arcs, fresh_path.arcs);
  }
}

/// What `save` writes, without the bound on costs and the flag of free arcs, which repairs only
/// raise.
template <class Weight>
std::vector<std::byte> saved_costs(const ContractionHierarchy<Weight>& hierarchy) {
  ByteWriter writer;
  hierarchy.save(writer);
  ByteReader reader(writer.bytes());
  const auto graph =
      ShortcutGraph::load(reader, static_cast<std::uint32_t>(hierarchy.order().size()));
  ByteWriter start;
  graph->save(start);
  return {writer.bytes().begin() +
              static_cast<std::ptrdiff_t>(start.bytes().size() + sizeof(double) + 1),
          writer.bytes().end()};
}

template <class Weight>
void expect_repairs_to_equal_recomputing(const ArcNetwork& network, Random& random, int most) {
  using Weighted = ContractionHierarchy<Weight>;
  const ArcList arcs = arcs_of(network);
  std::vector<Weight> weights(network.weights.begin(), network.weights.end());
  auto repaired = Weighted::build(arcs, weights, HierarchyBudget::for_graph(arcs));
  auto recomputed = Weighted::build(arcs, weights, HierarchyBudget::for_graph(arcs));
  for (int round = 0; round < 24; ++round) {
    std::vector<std::uint32_t> changed(1 + round % 4);
    for (std::uint32_t& arc : changed) {
      arc = static_cast<std::uint32_t>(random.below(weights.size()));
      weights[arc] =
          random.below(3) == 0 ? no_route<Weight> : static_cast<Weight>(random.below(most)) / 3;
    }
    ASSERT_TRUE(repaired->set_weights(arcs, weights, changed));
    ASSERT_TRUE(recomputed->set_weights(arcs, weights));
    ASSERT_TRUE(saved_costs(*repaired) == saved_costs(*recomputed)) << round;
  }
}

TEST(ContractionHierarchy, RepairsLeaveEveryShortcutAndLabelAsRecomputingDoes) {
  Random random(7);
  for (const int most : {4, 1000}) {
    for (const ArcNetwork& network :
         {ArcNetwork::town(random, 20, most), ArcNetwork::tangle(random, 120, 400, most)}) {
      expect_repairs_to_equal_recomputing<std::int64_t>(network, random, most);
      expect_repairs_to_equal_recomputing<double>(network, random, most);
    }
  }
}

TEST(ContractionHierarchy, TakesNewArcsInTheOldOrder) {
  Random random(5);
  ArcNetwork town = ArcNetwork::town(random, 30, 50);
  const auto before = build(town);
  town.add(0, town.node_count - 1, 1);
  town.add(29, 870, 1);
  const ArcList arcs = arcs_of(town);
  expect_exact(*Hierarchy::build_in_order(arcs, town.weights, before->order(),
                                          HierarchyBudget::for_graph(arcs)),
               town, random);
}

TEST(ContractionHierarchy, SaysWhenACostMayNotFit) {
  ArcNetwork line{.node_count = 4};
  line.add(0, 1, none - 2);
  line.add(1, 2, 1);
  line.add(2, 3, none - 2);
  const auto hierarchy = build(line);
  HierarchySearch search;
  EXPECT_TRUE(hierarchy->may_overflow());
  EXPECT_EQ(hierarchy->cost(0, 2, search), none - 1);
  EXPECT_EQ(hierarchy->cost(0, 3, search), none);
}

TEST(ContractionHierarchy, RefusesWhatWouldPassItsBudget) {
  Random random(6);
  EXPECT_EQ(build(ArcNetwork::tangle(random, 20'000, 100'000, 9)).error().status,
            Status::out_of_budget);
  const ArcNetwork town = ArcNetwork::town(random, 30, 9);
  const HierarchyBudget tight{.shortcuts = 3000, .triangles = 1'000'000};
  EXPECT_EQ(Hierarchy::build(arcs_of(town), town.weights, tight).error().status,
            Status::out_of_budget);
}

TEST(ContractionHierarchy, ReportsProgressStopsWhenCancelledAndIgnoresTheThreadCount) {
  Random random(7);
  const ArcNetwork town = ArcNetwork::town(random, 130, 99);
  ThreadPool pool(3);
  std::set<std::string> finished;
  const auto note = [&](std::string_view stage, double fraction) {
    if (fraction == 1) {
      finished.emplace(stage);
    }
  };
  const auto threaded = build(town, {.executor = &pool, .progress = note});
  EXPECT_EQ(saved(*threaded), saved(*build(town)));
  EXPECT_EQ(finished, (std::set<std::string>{"applying weights", "ordering nodes"}));
  expect_exact(*threaded, town, random);

  const std::atomic<bool> cancel = true;
  EXPECT_EQ(build(town, {.cancel = &cancel}).error().status, Status::cancelled);
}

TEST(ContractionHierarchy, AnswersAndTakesNewWeightsAfterLoading) {
  Random random(8);
  for (const std::int64_t max_weight : {99LL, 1LL << 40}) {
    ArcNetwork town = ArcNetwork::town(random, 45, max_weight);
    const std::vector<std::byte> bytes = saved(*build(town));
    ByteReader reader(bytes);
    auto loaded = Hierarchy::load(reader, town.node_count, town.tails.size());
    ASSERT_TRUE(loaded && reader.at_end());
    expect_exact(*loaded, town, random);
    ASSERT_TRUE(loaded->set_weights(arcs_of(town), town.weights));
    EXPECT_EQ(saved(*loaded), bytes);

    const ArcNetwork other = ArcNetwork::town(random, 45, max_weight);
    ByteReader again(bytes);
    EXPECT_FALSE(Hierarchy::load(again, town.node_count, town.tails.size())
                     ->set_weights(arcs_of(other), other.weights));
  }
}

TEST(ContractionHierarchy, StaysInRangeWhateverItLoads) {
  Random random(9);
  const ArcNetwork town = ArcNetwork::town(random, 5, 9);
  const std::vector<std::byte> sound = saved(*build(town));
  HierarchySearch search;
  HierarchyPath<std::int64_t> path;
  int refused = 0;
  for (std::size_t position = 0; position < sound.size(); ++position) {
    std::vector<std::byte> forged = sound;
    forged[position] ^= std::byte{1} << random.below(8);
    ByteReader reader(forged);
    const auto loaded = Hierarchy::load(reader, town.node_count, town.tails.size());
    refused += loaded ? 0 : 1;
    for (std::uint32_t goal = 0; loaded && goal < town.node_count; goal += 4) {
      loaded->find_path(12, goal, search, path);
      ASSERT_TRUE(all_below(path.nodes, town.node_count) &&
                  all_below(path.arcs, town.tails.size()));
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace cairnway::testing
