#include <algorithm>
#include <memory>

#include "grid/cell_box.hpp"
#include "grid/field_data.hpp"
#include "grid/sliced_flood.hpp"

namespace cairnway {
namespace {

/// Lets a limit that was itself added up in floating point include the cells that cost just that.
constexpr double limit_tolerance = 1e-11;

const StepSearch::Aim whole_flood = {.informed = false, .longest_run = StepSearch::run_in_flood};

void note_link_parents(const GridView& view, SearchTree& tree, CostField::Data& field) {
  const NodeWords::Access nodes = tree.words.access();
  for (const LinkArc& link : view.links().arcs()) {
    if (nodes.has_reached(link.to) && step_word::arrival(nodes[link.to]) == step_word::by_link) {
      field.link_parents[link.to] = tree.parent(view, link.to, step_word::by_link);
    }
  }
}

void take_words(const GridView& view, SearchTree& tree, CostField::Data& field) {
  note_link_parents(view, tree, field);
  field.words = tree.words.release();
  field.corner = field.place_of(0);
  field.pitch = field.lattice.pitch();
  field.rows = static_cast<std::int32_t>(field.lattice.size() / field.pitch);
}

/// The field takes the words that the search wrote, so it needs memory of its own.
Status flood_all(const GridView& view, std::span<const Site> sources, StepSearch& search,
                 SearchMemory& memory, CostField::Data& field) {
  SearchTree lent_tree = std::exchange(memory.tree, {});
  std::uint64_t expanded = 0;
  search.begin(view, sources, whole_flood, memory);
  const Status status = search.run(view, memory, {unlimited, expanded});
  take_words(view, memory.tree, field);
  memory.tree = std::move(lent_tree);
  return status;
}

void flood_within(const GridView& view, std::span<const Site> sources, Cost limit,
                  StepSearch& search, SearchMemory& memory, CostField::Data& field) {
  std::uint64_t expanded = 0;
  search.begin(view, sources, {.informed = false, .limit = limit}, memory);
  search.run(view, memory, {unlimited, expanded, &field.reached});
  note_link_parents(view, memory.tree, field);

  CellBox box;
  box.include(field.place_of(sources.front()));
  for (const Site site : field.reached) {
    box.include(field.place_of(site));
  }
  field.corner = box.low;
  field.pitch = box.high.x - box.low.x + 1;
  field.rows = box.high.y - box.low.y + 1;
  field.words = ZeroedArray<std::uint64_t>(static_cast<std::size_t>(field.pitch) * field.rows);
  // A cheap link can make the search expand a site twice; the second time its word is there.
  const NodeWords::Access nodes = memory.tree.words.access();
  std::erase_if(field.reached, [&](Site site) {
    return std::exchange(field.words[field.slot_of(site)], nodes[site] + 1) != 0;
  });
}

/// Gives each site the number of the source at the root of its branch.
void label_nearest(std::span<const Site> sources, std::span<const std::uint32_t> numbers,
                   CostField::Data& field) {
  field.nearest = ZeroedArray<std::uint32_t>(field.words.size());
  for (std::size_t index = sources.size(); index-- > 0;) {
    field.nearest[field.slot_of(sources[index])] = numbers[index] + 1;
  }
  std::vector<std::size_t> unlabelled;
  const auto label = [&](Site site) {
    for (; field.nearest[field.slot_of(site)] == 0; site = field.parent(site)) {
      unlabelled.push_back(field.slot_of(site));
    }
    for (const std::size_t slot : unlabelled) {
      field.nearest[slot] = field.nearest[field.slot_of(site)];
    }
    unlabelled.clear();
  };
  std::for_each(field.reached.begin(), field.reached.end(), label);
  for (Site site = 0; field.reached.empty() && site < field.words.size(); ++site) {
    if (field.words[site] != 0) {
      label(site);
    }
  }
}

}  // namespace

SlicedFlood::SlicedFlood(const GridView& view, Site source) : view_(view) {
  search_.begin(view, {&source, 1}, whole_flood, memory_);
}

std::optional<CostField> SlicedFlood::run(std::uint64_t budget) {
  const Status status = search_.run(view_, memory_, {budget, expanded_});
  if (status == Status::out_of_budget) {
    return std::nullopt;
  }
  if (status == Status::overflow) {
    return CostField();
  }
  auto field = std::make_shared<CostField::Data>();
  field->lattice = view_.lattice();
  field->unit = view_.grid().costs().unit();
  take_words(view_, memory_.tree, *field);
  return CostField(std::move(field));
}

CostField make_field(const GridView& view, std::span<const Site> sources,
                     std::span<const std::uint32_t> numbers, double max_cost, StepSearch& search,
                     SearchMemory& memory) {
  auto field = std::make_shared<CostField::Data>();
  field->lattice = view.lattice();
  field->unit = view.grid().costs().unit();
  field->only_source = numbers.front();
  const double limit = max_cost * field->unit * (1 + limit_tolerance);
  if (limit < static_cast<double>(cost_limit)) {
    flood_within(view, sources, static_cast<Cost>(limit) + 1, search, memory, *field);
  } else if (flood_all(view, sources, search, memory, *field) == Status::overflow) {
    CostField failed;
    failed.status = Status::overflow;
    failed.message = too_dear_message;
    return failed;
  }
  if (sources.size() > 1) {
    label_nearest(sources, numbers, *field);
  }
  return CostField(std::move(field));
}

}  // namespace cairnway
