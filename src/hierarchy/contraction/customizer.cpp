#include "hierarchy/contraction/customizer.hpp"

#include <algorithm>
#include <string_view>

#include "hierarchy/contraction/node_customizer.hpp"

namespace cairnway {

template <class Cost, class Weight>
bool Customizer<Cost, Weight>::compute(const Job& job) const {
  constexpr std::string_view stage = "applying weights";
  result.halves.resize(2 * graph.shortcut_count());
  for (const Slope slope : {upward, downward}) {
    result.costs[slope].resize(graph.shortcut_count() + label_step);
    std::fill_n(&result.costs[slope][graph.shortcut_count()], label_step, infinite<Cost>);
    result.labels[slope].resize(graph.label_entries());
  }

  const auto rounds = static_cast<double>(plan.rounds.size());
  double rounds_done = 0;
  for (const auto& tasks : plan.rounds) {
    job.report(stage, rounds_done++ / (rounds + 1));
    job.for_each("", tasks.size(), [&](std::size_t task, unsigned /*worker*/) {
      NodeCustomizer nodes(*this);
      for (Rank rank = tasks[task].begin; rank < tasks[task].end; ++rank) {
        nodes.set_shortcuts(rank);
      }
    });
  }
  for (auto tasks = plan.rounds.rbegin(); tasks != plan.rounds.rend(); ++tasks) {
    job.for_each("", 2 * tasks->size(), [&](std::size_t index, unsigned /*worker*/) {
      const NodeCustomizer nodes(*this);
      const CustomizationPlan::Task task = (*tasks)[index / 2];
      for (Rank rank = task.end; rank-- > task.begin;) {
        if (graph[rank].label != nowhere) {
          nodes.set_label(rank, static_cast<Slope>(index % 2));
        }
      }
    });
  }
  job.report(stage, 1);
  return !job.cancelled();
}

template struct Customizer<std::uint32_t, std::int64_t>;
template struct Customizer<std::uint64_t, std::int64_t>;
template struct Customizer<double, double>;

}  // namespace cairnway
