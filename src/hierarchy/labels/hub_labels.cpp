#include "hierarchy/labels/hub_labels.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <utility>

#include "core/shuffle.hpp"
#include "hierarchy/labels/path_sample.hpp"
#include "hierarchy/labels/pruned_tree.hpp"

namespace cairnway {
namespace {

/// The sample holds as many paths as this many whole trees.
constexpr std::size_t sample_trees = 8;
constexpr std::size_t largest_batch = 512;
/// A smaller batch is done before other threads would have woken.
constexpr std::size_t least_nodes_to_share = 8192;

/// Trees grow in batches whose sizes do not depend on the workers, and so neither do the labels.
template <class Length>
class LabelBuilder {
 public:
  LabelBuilder(const WeightedGraph<Length>& graph, LabelBudget budget, const Job& job)
      : graph_(graph),
        budget_(budget),
        job_(job),
        growing_(graph.vertex_count()),
        searches_(job.worker_count()),
        trees_(largest_batch),
        sample_(graph.vertex_count()),
        unsampled_(shuffled_numbers(graph.vertex_count())),
        is_hub_(graph.vertex_count(), false) {}

  Result<HubLabels<Length>> build() && {
    const std::size_t sample_size = sample_trees * graph_.vertex_count();
    while (hub_count() < graph_.vertex_count()) {
      CAIRNWAY_TRY(refill_sample(sample_size));
      const std::vector<std::uint32_t> hubs = sample_.choose_hubs(sample_.size() / 2);
      for (std::span rest(hubs); !rest.empty();) {
        // The first hubs prune each other most, so they go one at a time.
        const std::size_t count =
            std::min({rest.size(), largest_batch, std::size_t{1} + hub_count() / 16});
        CAIRNWAY_TRY(add_hubs(rest.first(count)));
        rest = rest.subspan(count);
      }
      report_progress();
    }
    gather_labels();
    return std::move(labels_);
  }

 private:
  std::uint32_t hub_count() const {
    return static_cast<std::uint32_t>(labels_.vertex_of_hub.size());
  }

  /// Each doubling of the hubs takes about the same time.
  void report_progress() const {
    const double doublings = std::bit_width(graph_.vertex_count());
    job_.report("labelling", std::bit_width(hub_count()) / doublings);
  }

  PrunedSearch<Length>& search_of(unsigned worker) {
    if (!searches_[worker]) {
      searches_[worker].emplace(graph_, growing_);
    }
    return *searches_[worker];
  }

  Result<> grow_trees(std::span<const std::uint32_t> roots) {
    const Job alone = {.cancel = job_.cancel};
    const Job& job = roots.size() * typical_tree_ < least_nodes_to_share ? alone : job_;
    const bool finished = job.for_each({}, roots.size(), [&](std::size_t task, unsigned worker) {
      search_of(worker).grow(roots[task], trees_[task]);
    });
    if (!finished) {
      return Error{"labelling was cancelled", Status::cancelled};
    }
    for (std::size_t task = 0; task < roots.size(); ++task) {
      work_ += trees_[task].work;
    }
    if (work_ > budget_.work) {
      return Error{"the labels need more work than their budget", Status::out_of_budget};
    }
    return {};
  }

  Result<> refill_sample(std::size_t sample_size) {
    std::vector<std::uint32_t> roots;
    while (sample_.size() < sample_size && !unsampled_.empty()) {
      const std::size_t missing_trees = (sample_size - sample_.size()) / typical_tree_;
      const std::size_t count = std::clamp<std::size_t>(missing_trees, 2, batch_limit_);
      for (roots.clear(); roots.size() < count && !unsampled_.empty(); unsampled_.pop_back()) {
        if (!is_hub_[unsampled_.back()]) {
          roots.push_back(unsampled_.back());
        }
      }
      CAIRNWAY_TRY(grow_trees(roots));
      const std::size_t size_before = sample_.size();
      for (std::size_t task = 0; task < roots.size(); ++task) {
        sample_.add(trees_[task]);
      }
      typical_tree_ = 1 + (sample_.size() - size_before) / count;
      batch_limit_ = std::min(2 * count, largest_batch);
    }
    return {};
  }

  Result<> add_hubs(std::span<const std::uint32_t> hubs) {
    CAIRNWAY_TRY(grow_trees(hubs));
    const std::uint32_t first_hub = hub_count();
    for (PrunedTree<Length>& tree : std::span(trees_).first(hubs.size())) {
      search_of(0).prune_again(tree, first_hub);
      if (tree.nodes.back().distance > HubLabels<Length>::longest) {
        return Error{"a distance is too long for the labels", Status::overflow};
      }
      if (labels_.steps.size() + tree.nodes.size() > budget_.entries) {
        return Error{"the labels need more memory than their budget", Status::out_of_budget};
      }
      add_hub(tree);
    }
    return {};
  }

  void add_hub(const PrunedTree<Length>& tree) {
    const std::vector<std::uint32_t> places = tree.heavy_postorder(tree.subtree_sizes());
    const auto base = static_cast<std::uint32_t>(labels_.steps.size());
    labels_.steps.resize(base + places.size());
    for (std::size_t index = 0; index < places.size(); ++index) {
      const auto& node = tree.nodes[index];
      labels_.steps[base + places[index]] = {node.vertex, base + places[node.parent]};
      growing_[node.vertex].push_back({hub_count(), node.distance});
    }
    is_hub_[tree.nodes.front().vertex] = true;
    labels_.vertex_of_hub.push_back(tree.nodes.front().vertex);
  }

  void gather_labels() {
    labels_.entries.reserve(labels_.steps.size());
    for (auto& label : growing_) {
      labels_.first_entry.push_back(static_cast<std::uint32_t>(labels_.entries.size()));
      labels_.entries.insert(labels_.entries.end(), label.begin(), label.end());
    }
    growing_.clear();
    // Steps are in order of rank, as the entries of each label are.
    std::vector<std::uint32_t> next_entry = labels_.first_entry;
    labels_.first_entry.push_back(static_cast<std::uint32_t>(labels_.entries.size()));
    labels_.first_step.resize(labels_.steps.size());
    for (std::uint32_t step = 0; step < labels_.steps.size(); ++step) {
      labels_.first_step[next_entry[labels_.steps[step].vertex]++] = step;
    }
  }

  const WeightedGraph<Length>& graph_;
  LabelBudget budget_;
  const Job& job_;
  std::uint64_t work_ = 0;

  HubLabels<Length> labels_;
  GrowingLabels<Length> growing_;
  std::vector<std::optional<PrunedSearch<Length>>> searches_;
  std::vector<PrunedTree<Length>> trees_;

  PathSample sample_;
  std::vector<std::uint32_t> unsampled_;
  std::vector<bool> is_hub_;
  std::size_t typical_tree_ = 1;
  std::size_t batch_limit_ = 2;
};

}  // namespace

bool steps_stay_inside(std::span<const HubStep> steps) {
  const auto count = static_cast<std::uint32_t>(steps.size());
  std::uint32_t strays = 0;
  for (std::uint32_t step = 0; step < count; ++step) {
    strays |= steps[step].next - step >= count - step ? 1 : 0;
  }
  return strays == 0 && count == steps.size();
}

template <class Length>
Result<HubLabels<Length>> build_hub_labels(const WeightedGraph<Length>& graph, LabelBudget budget,
                                           const Job& job) {
  for (const auto& arc : graph.arcs) {
    if (arc.length > HubLabels<Length>::longest) {
      return Error{"an edge is too long for the labels", Status::overflow};
    }
  }
  budget.entries = std::min(budget.entries, LabelBudget{}.entries);
  return LabelBuilder<Length>(graph, budget, job).build();
}

template Result<HubLabels<std::uint32_t>> build_hub_labels(const WeightedGraph<std::uint32_t>&,
                                                           LabelBudget, const Job&);
template Result<HubLabels<std::uint64_t>> build_hub_labels(const WeightedGraph<std::uint64_t>&,
                                                           LabelBudget, const Job&);

}  // namespace cairnway
