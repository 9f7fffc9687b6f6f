#include "grid/parts.hpp"

#include <algorithm>
#include <array>

namespace cairnway {
namespace {

constexpr Direction south_east = 4;
constexpr Direction south_west = 5;
constexpr Direction north_west = 6;
constexpr Direction north_east = 7;

/// A fresh labelling paints this many for any run. What is too many, later runs paint over.
constexpr std::size_t short_run_labels = 16;

/// Calls `visit(first, mask)` for each 64 sites of a row. The mask leaves out those of the next.
template <class Visit>
void for_each_word_of_row(Parts::Run row, Visit&& visit) {
  for (Site first = row.first; first < row.end; first += 64) {
    visit(first, row.end - first < 64 ? low_bits(row.end - first) : ~std::uint64_t{0});
  }
}

/// Lists where the runs of a row begin and end, in turn.
std::span<const Site> find_run_ends(const BitPlane& open, Parts::Run row, Site* ends) {
  Site* next = ends;
  for_each_word_of_row(row, [&](Site first, std::uint64_t mask) {
    for (auto left = (open.word_at(first) ^ open.word_at(first - 1)) & mask; left != 0;
         left &= left - 1) {
      *next++ = first + std::countr_zero(left);
    }
  });
  return {ends, next};
}

/// Calls `visit(site, above)` for each place where a run of the row touches one of the row above.
template <class Visit>
void for_each_contact(const BitPlane& open, Parts::Run row, std::int32_t pitch,
                      DirectionSet touching, Visit&& visit) {
  for_each_word_of_row(row, [&](Site first, std::uint64_t mask) {
    const auto visit_each = [&](std::uint64_t sites, std::int32_t across) {
      for (; sites != 0; sites &= sites - 1) {
        const Site site = first + std::countr_zero(sites);
        visit(site, site - pitch + across);
      }
    };
    const std::uint64_t here = open.word_at(first) & mask;
    const std::uint64_t straight = here & open.word_at(first - pitch);
    visit_each(straight & ~(straight << 1), 0);
    for (const std::int32_t across : {-1, 1}) {
      if (here != straight && holds(touching, across < 0 ? north_west : north_east)) {
        const std::uint64_t alone = here & ~straight & ~open.word_at(first + across);
        visit_each(alone & open.word_at(first - pitch + across), across);
      }
    }
  });
}

constexpr DirectionSet touching_directions(StepRule rule) {
  if (rule == StepRule::hexagonal) {
    return 0b1010'1111;
  }
  // A diagonal step that needs an open side can also be made as two straight ones.
  return rule == StepRule::always ? 0b1111'1111 : 0b0000'1111;
}

/// For each neighbour of a site, the other neighbours that it touches.
constexpr std::array<DirectionSet, direction_count> touching_in_ring(DirectionSet touching) {
  std::array<DirectionSet, direction_count> ring{};
  for (Direction from = 0; from < direction_count; ++from) {
    for (Direction to = 0; to < direction_count; ++to) {
      const Cell step = {direction_steps[to].x - direction_steps[from].x,
                         direction_steps[to].y - direction_steps[from].y};
      if (from != to && step == direction_steps[direction_of(step)] &&
          holds(touching, direction_of(step))) {
        ring[from] |= 1U << to;
      }
    }
  }
  return ring;
}

}  // namespace

Parts::Parts(const Lattice& lattice, StepRule rule, const BitPlane& open)
    : lattice_(lattice),
      offsets_(site_offsets(lattice)),
      touching_(touching_directions(rule)),
      ring_(touching_in_ring(touching_)),
      labels_(lattice.size() / 2 + short_run_labels) {
  label_all(open);
}

std::size_t Parts::bytes() const {
  return labels_.bytes() + parents_.capacity() * sizeof(Label) + ranks_.capacity();
}

Parts::Label Parts::new_label() {
  parents_.push_back(static_cast<Label>(parents_.size()));
  ranks_.push_back(0);
  return parents_.back();
}

bool Parts::unite(Label a, Label b) {
  a = root(a);
  b = root(b);
  if (a == b) {
    return false;
  }
  if (ranks_[a] < ranks_[b]) {
    std::swap(a, b);
  }
  parents_[b] = a;
  ranks_[a] += ranks_[a] == ranks_[b] ? 1 : 0;
  return true;
}

void Parts::paint(Run run, Label label) {
  std::fill(&labels_[run.first / 2], &labels_[(run.end + 1) / 2], label);
}

/// Calls `visit` with one site of each run that touches `run` in the row above or below it.
template <class Visit>
void Parts::for_each_touching(Run run, Direction side, const BitPlane& open, Visit&& visit) const {
  const bool reaches_left = holds(touching_, side == north ? north_west : south_west);
  const bool reaches_right = holds(touching_, side == north ? north_east : south_east);
  const Site end = run.end + offsets_[side] + (reaches_right ? 1 : 0);
  std::uint64_t open_before = 0;
  for (Site first = run.first + offsets_[side] - (reaches_left ? 1 : 0); first < end;
       first += BitPlane::window_bits) {
    const std::uint64_t bits =
        open.window(first) & low_bits(std::min<Site>(end - first, BitPlane::window_bits));
    for (auto starts = bits & ~(bits << 1 | open_before); starts != 0; starts &= starts - 1) {
      visit(first + std::countr_zero(starts));
    }
    open_before = bits >> (BitPlane::window_bits - 1);
  }
}

/// Each row takes flat passes, whose branches are predictable even on noise. A run takes the label
/// of the first one straight above it, and then joins the others that it touches.
void Parts::label_all(const BitPlane& open) {
  parents_.clear();
  ranks_.clear();
  count_ = 0;
  const std::int32_t pitch = lattice_.pitch();
  const auto label_run = [&](Run run) {
    const std::int64_t above = open.find_next(run.first - pitch, run.end - pitch, true);
    const bool is_new = above >= run.end - pitch;
    const Label label = is_new ? new_label() : root(labels_[above / 2]);
    count_ += is_new ? 1 : 0;
    std::fill_n(&labels_[run.first / 2], short_run_labels, label);
    if (run.end - run.first >= 2 * short_run_labels) {
      paint(run, label);
    }
  };
  std::vector<Site> buffer(pitch);
  for (std::int32_t y = 0; y < lattice_.rows(); ++y) {
    const Run row = {lattice_.site_at({lattice_.first_column(y), y}),
                     lattice_.site_at({lattice_.first_column(y + 1), y + 1})};
    const auto ends = find_run_ends(open, row, buffer.data());
    for (std::size_t index = 0; index < ends.size(); index += 2) {
      label_run({ends[index], ends[index + 1]});
    }
    for_each_contact(open, row, pitch, touching_, [&](Site site, Site above) {
      const Label label = labels_[site / 2];
      if (label != labels_[above / 2] && unite(label, labels_[above / 2])) {
        --count_;
      }
    });
  }
  label_limit_ = parents_.size() + lattice_.size() / 16 + 1024;
}

void Parts::opened(Site site, DirectionSet neighbours, const BitPlane& open) {
  if (parents_.size() > label_limit_) {
    label_all(open);
    return;
  }
  const unsigned joined = neighbours & touching_;
  const Label label = joined == 0 ? new_label() : of(site + offsets_[std::countr_zero(joined)]);
  count_ += joined == 0 ? 1 : 0;
  for_each_direction(joined, [&](Direction direction) {
    count_ -= unite(label, labels_[(site + offsets_[direction]) / 2]) ? 1 : 0;
  });
  labels_[site / 2] = label;
}

/// One direction for each group of neighbours that cannot reach the others around the site.
DirectionSet Parts::one_of_each_side(DirectionSet neighbours) const {
  DirectionSet sides = 0;
  for (unsigned left = neighbours & touching_; left != 0;) {
    unsigned group = left & -left;
    sides |= group;
    for (unsigned before = 0; group != before;) {
      before = group;
      for_each_direction(before, [&](Direction member) { group |= ring_[member] & neighbours; });
    }
    left &= ~group;
  }
  return sides;
}

void Parts::closed(Site site, DirectionSet neighbours, const BitPlane& open) {
  const DirectionSet sides = one_of_each_side(neighbours);
  if (std::popcount(sides) <= 1) {
    count_ -= sides == 0 ? 1 : 0;
    return;
  }
  if (parents_.size() > label_limit_) {
    label_all(open);
    return;
  }
  // The part may have split. Flood from each side in turn, so that the cost is that of the smaller
  // pieces, or of the way round if the floods meet.
  const Label old_label = of(site + offsets_[std::countr_zero(sides)]);
  const auto first_label = static_cast<Label>(parents_.size());
  std::size_t flood_count = 0;
  for_each_direction(sides, [&](Direction side) {
    floods_[flood_count].runs.clear();
    floods_[flood_count].next_run = 0;
    new_label();
    claim(site + offsets_[side], flood_count++, first_label, open);
  });
  unite(old_label, flood_until_one_is_left(flood_count, first_label, open));
}

/// Adds the run through `site` to a flood, or joins the flood that already has it.
void Parts::claim(Site site, std::size_t flood, Label first_label, const BitPlane& open) {
  const auto label = static_cast<Label>(first_label + flood);
  if (const Label owner = labels_[site / 2]; owner >= first_label) {
    unite(label, owner);
    return;
  }
  const Run run = {static_cast<Site>(open.find_previous(site, 0, false) + 1),
                   static_cast<Site>(open.find_next(site, site + lattice_.pitch(), false))};
  paint(run, label);
  floods_[flood].runs.push_back(run);
}

/// Counts the pieces that come away, and returns the label of the one that stays unfinished.
Parts::Label Parts::flood_until_one_is_left(std::size_t flood_count, Label first_label,
                                            const BitPlane& open) {
  Label survivor = first_label;
  for (bool several_spread = true; several_spread;) {
    for (std::size_t index = 0; index < flood_count; ++index) {
      if (Flood& flood = floods_[index]; flood.is_spreading()) {
        const Run run = flood.runs[flood.next_run++];
        for (const Direction side : {north, south}) {
          for_each_touching(run, side, open,
                            [&](Site next) { claim(next, index, first_label, open); });
        }
      }
    }
    several_spread = false;
    bool any_spreads = false;
    for (std::size_t index = 0; index < flood_count; ++index) {
      if (floods_[index].is_spreading()) {
        const Label label = root(static_cast<Label>(first_label + index));
        several_spread |= any_spreads && label != survivor;
        any_spreads = true;
        survivor = label;
      }
    }
  }
  for (Label label = first_label; label < first_label + flood_count; ++label) {
    count_ += label == root(label) && label != root(survivor) ? 1 : 0;
  }
  return survivor;
}

}  // namespace cairnway
