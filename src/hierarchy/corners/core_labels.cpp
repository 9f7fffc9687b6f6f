#include "hierarchy/corners/core_labels.hpp"

#include <algorithm>

namespace cairnway {
namespace {

/// A larger core shortens the climbs, and multiplies the labels' memory and building time.
constexpr std::uint32_t corners_per_core_vertex = 16;

/// Whether `field` of every item can index an array of `size`.
template <class Items, class Field>
bool fields_below(const Items& items, Field field, std::size_t size) {
  std::uint32_t largest = 0;
  for (const auto& item : items) {
    largest = std::max(largest, item.*field);
  }
  return items.empty() || largest < size;
}

}  // namespace

Result<CoreLabels> CoreLabels::build(const CornerPlane& plane, StepLengths lengths,
                                     const CornerGraph& corners, LabelBudget budget,
                                     const Job& job) {
  const std::uint32_t core_size = corners.graph.vertex_count() / corners_per_core_vertex;
  const auto core = contract_to_core(corners.graph, core_size, job);
  CAIRNWAY_TRY(core);
  const auto labels = build_hub_labels(core->core(), budget, job);
  CAIRNWAY_TRY(labels);
  CoreLabels result(plane.layout(), lengths);
  result.take_graph(plane, corners, *core);
  result.take_labels(*labels);
  if (!result.distances_fit()) {
    return Error{"a distance is too long for the labels", Status::overflow};
  }
  return result;
}

void CoreLabels::take_graph(const CornerPlane& plane, const CornerGraph& corners,
                            const CoreGraph& core) {
  first_core_vertex_ = core.first_core_vertex;
  std::vector<std::uint32_t> numbers(core.originals.size());
  places_.resize(numbers.size());
  for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
    numbers[core.originals[vertex]] = vertex;
    places_[vertex] = place_of(plane.corners()[core.originals[vertex]]);
  }
  first_view_.assign(corners.first_view.begin(), corners.first_view.end());
  views_.reserve(corners.views.size());
  for (const CornerView& view : corners.views) {
    views_.push_back(
        {numbers[view.corner],
         {static_cast<std::uint32_t>(view.cells), static_cast<std::uint32_t>(view.cells >> 32)}});
  }
  first_arc_.assign(core.graph.first_arc.begin(), core.graph.first_arc.end());
  arcs_.assign(core.graph.arcs.begin(), core.graph.arcs.end());
  first_passed_.assign(core.first_passed.begin(), core.first_passed.end());
  passed_.reserve(core.passed.size());
  for (const std::uint32_t corner : core.passed) {
    passed_.push_back(place_of(plane.corners()[corner]));
  }
}

void CoreLabels::take_labels(const HubLabels<std::uint32_t>& labels) {
  first_entry_.assign(labels.first_entry.begin(), labels.first_entry.end());
  entries_.assign(labels.entries.begin(), labels.entries.end());
  first_step_.assign(labels.first_step.begin(), labels.first_step.end());
  steps_.reserve(labels.steps.size());
  for (const HubStep step : labels.steps) {
    const std::uint32_t next = labels.steps[step.next].vertex;
    steps_.push_back(
        {arc_between(first_core_vertex_ + step.vertex, first_core_vertex_ + next), step.next});
  }
}

/// The end of the tail's arcs if there is none.
std::uint32_t CoreLabels::arc_between(std::uint32_t tail, std::uint32_t head) const {
  std::uint32_t arc = first_arc_[tail];
  while (arc < first_arc_[tail + 1] && arcs_[arc].head != head) {
    ++arc;
  }
  return arc;
}

/// Whether every climb, with the label at its top, is as short as a label's own distances must be.
bool CoreLabels::distances_fit() const {
  std::vector<std::uint64_t> furthest(vertex_count(), 0);
  for (std::uint32_t vertex = vertex_count(); vertex-- > first_core_vertex_;) {
    const std::uint32_t label = vertex - first_core_vertex_;
    for (auto entry = first_entry_[label]; entry < first_entry_[label + 1]; ++entry) {
      furthest[vertex] = std::max<std::uint64_t>(furthest[vertex], entries_[entry].distance);
    }
  }
  for (std::uint32_t vertex = first_core_vertex_; vertex-- > 0;) {
    for (auto arc = first_arc_[vertex]; arc < first_arc_[vertex + 1]; ++arc) {
      furthest[vertex] = std::max(furthest[vertex], arcs_[arc].length + furthest[arcs_[arc].head]);
    }
  }
  return all_below(furthest, HubLabels<std::uint32_t>::longest);
}

bool CoreLabels::arcs_rise() const {
  bool rising = true;
  for (std::uint32_t vertex = 0; vertex < first_core_vertex_; ++vertex) {
    for (auto arc = first_arc_[vertex]; arc < first_arc_[vertex + 1]; ++arc) {
      rising &= arcs_[arc].head > vertex;
    }
  }
  return rising;
}

std::size_t CoreLabels::bytes() const {
  return bytes_of(first_view_, views_, places_, first_arc_, arcs_, first_passed_, passed_,
                  first_entry_, entries_, first_step_, steps_);
}

void CoreLabels::save(ByteWriter& writer) const {
  writer.write(first_core_vertex_);
  writer.write_array(first_view_);
  writer.write_records<std::uint32_t>(views_);
  writer.write_array(places_);
  writer.write_array(first_arc_);
  writer.write_records<std::uint32_t>(arcs_);
  writer.write_array(first_passed_);
  writer.write_array(passed_);
  writer.write_array(first_entry_);
  writer.write_records<std::uint32_t>(entries_);
  writer.write_array(first_step_);
  writer.write_records<std::uint32_t>(steps_);
}

Result<CoreLabels> CoreLabels::load(ByteReader& reader, const Lattice& lattice,
                                    StepLengths lengths) {
  CoreLabels index(BlockLayout(lattice), lengths);
  index.first_core_vertex_ = reader.read<std::uint32_t>();
  reader.read_array(index.first_view_);
  reader.read_records<std::uint32_t>(index.views_);
  reader.read_array(index.places_);
  reader.read_array(index.first_arc_);
  reader.read_records<std::uint32_t>(index.arcs_);
  reader.read_array(index.first_passed_);
  reader.read_array(index.passed_);
  reader.read_array(index.first_entry_);
  reader.read_records<std::uint32_t>(index.entries_);
  reader.read_array(index.first_step_);
  reader.read_records<std::uint32_t>(index.steps_);

  const std::size_t vertices = index.places_.size();
  const std::size_t core_size = vertices - index.first_core_vertex_;
  reader.require(vertices <= lattice.size() && index.first_core_vertex_ <= vertices &&
                     are_offsets(index.first_arc_, vertices, index.arcs_.size()) &&
                     fields_below(index.arcs_, &Arc::head, vertices) && index.arcs_rise() &&
                     are_offsets(index.first_passed_, index.arcs_.size(), index.passed_.size()),
                 "contracted corners");
  CAIRNWAY_TRY(reader.status());
  reader.require(are_offsets(index.first_view_, index.layout_.size(), index.views_.size()) &&
                     fields_below(index.views_, &View::vertex, vertices),
                 "views of corners");
  reader.require(are_offsets(index.first_entry_, core_size, index.entries_.size()) &&
                     fields_below(index.entries_, &Entry::hub, core_size),
                 "labels of the core");
  reader.require(index.first_step_.size() == index.entries_.size() &&
                     all_below(index.first_step_, index.steps_.size()) &&
                     steps_stay_inside(index.steps_),
                 "paths to hubs");
  CAIRNWAY_TRY(reader.status());
  return index;
}

}  // namespace cairnway
