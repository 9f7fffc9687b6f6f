#include "grid/jump_planes.hpp"

#include <algorithm>
#include <cstdlib>

#include "grid/bit_band.hpp"

namespace cairnway {
namespace {

template <unsigned Width = 32>
std::uint64_t mirrored(std::uint64_t word) {
  word = ((word >> Width) & lower_halves<Width>) | ((word & lower_halves<Width>) << Width);
  if constexpr (Width > 1) {
    return mirrored<Width / 2>(word);
  }
  return word;
}

/// Adds the first `count` lines of a transposed band to a plane, `step` bytes apart.
void store_lines(const BitBand<64>& band, std::int64_t count, std::int64_t step,
                 std::uint8_t* bytes) {
  for (std::int64_t half = 0; half < 2; ++half) {
    for (std::int64_t row = 0; row < std::min<std::int64_t>(64, count - 64 * half); ++row) {
      std::uint8_t* const line = bytes + (64 * half + row) * step;
      const std::uint64_t bits = bits_from(line, 0) | band.rows[row][half];
      std::memcpy(line, &bits, sizeof bits);
    }
  }
}

/// Marks the open sites that are jump points when entered in `Arrival`, and the sites that stop it.
template <Direction Arrival>
void mark_stops(StepRule rule, const BitPlane& open, const SiteOffsets& offsets, BitPlane& forced,
                BitPlane& stops) {
  for (std::int64_t word = 0; word < open.word_count(); ++word) {
    const std::uint64_t here = open.words()[word];
    if (here == 0) {
      forced.words()[word] = 0;
      stops.words()[word] = ~std::uint64_t{0};
      continue;
    }
    OpenAround around;
    for (Direction direction = 0; direction < direction_count; ++direction) {
      around[direction] = open.word_at(word * 64 + offsets[direction]);
    }
    const std::uint64_t can_enter = here & can_leave(rule, around, opposite(Arrival));
    forced.words()[word] = can_enter & is_forced(rule, around, Arrival);
    stops.words()[word] = ~can_enter | forced.words()[word];
  }
}

/// Marks the open sites from which steps of `offset` reach a site of `forced` before a wall.
void mark_finds(const BitPlane& open, const BitPlane& forced, std::int32_t offset,
                BitPlane& finds) {
  const std::int64_t count = open.word_count();
  std::fill_n(finds.words(), count, 0);
  for (std::int64_t done = 0; done < count; ++done) {
    const std::int64_t word = offset > 0 ? count - 1 - done : done;
    std::uint64_t passes = open.words()[word];
    std::uint64_t found =
        passes & (forced.word_at(word * 64 + offset) | finds.word_at(word * 64 + offset));
    // Short offsets also carry within the word, which takes a doubling shift for each power of two.
    for (int shift = std::abs(offset); shift < 64 && found != 0; shift *= 2) {
      found |= passes & (offset > 0 ? found >> shift : found << shift);
      passes &= offset > 0 ? passes >> shift : passes << shift;
    }
    finds.words()[word] = found;
  }
}

}  // namespace

Heading::Heading(std::size_t site_count, std::int32_t offset) : offset_(offset) {
  const std::int64_t stride = std::abs(offset);
  // Each line begins on a byte, so that `arrange` need not shift what it stores.
  line_length_ = (static_cast<std::int64_t>(site_count) + 8 * stride - 1) / (8 * stride) * 8;
  reciprocal_bits_ = 31 + static_cast<std::int32_t>(std::bit_width(static_cast<Site>(stride)));
  reciprocal_ = (std::uint64_t{1} << reciprocal_bits_) / stride + 1;
  // Site `along * stride + line` is bit `line * line_length_ + along`, counted from either end.
  const std::int64_t sign = offset > 0 ? 1 : -1;
  per_site_ = sign * line_length_;
  per_step_ = sign * (1 - stride * line_length_);
  origin_ = offset > 0 ? 0 : (stride * line_length_ + 63) / 64 * 64 - 1;
}

BitPlane Heading::arrange(const BitPlane& plane) const {
  const std::int64_t stride = std::abs(offset_);
  BitPlane arranged(stride * line_length_, 0);
  if (stride == 1) {
    std::uint64_t* const words = arranged.words();
    std::copy_n(plane.words(), arranged.word_count(), words);
    if (offset_ < 0) {
      std::reverse(words, words + arranged.word_count());
      std::transform(words, words + arranged.word_count(), words, mirrored<>);
    }
    return arranged;
  }

  // Against the flat order, a band's rows are taken last first, which mirrors its lines.
  const std::int64_t flip = offset_ < 0 ? 63 : 0;
  const std::int64_t line_bytes = per_site_ / 8;
  for (std::int64_t along = 0; along < line_length_; along += 64) {
    for (std::int64_t line = 0; line < stride; line += BitBand<64>::bits) {
      const std::int64_t first = along * stride + line;
      const std::int64_t rows_left = (plane.word_count() * 64 - first + stride - 1) / stride;
      const std::int64_t row_count = std::min(rows_left, line_length_ - along);
      BitBand<64> band;
      for (std::int64_t row = 0; row < 64; ++row) {
        if (row < row_count) {
          band.load(row ^ flip, plane, first + row * stride);
        } else {
          band.rows[row ^ flip] = BitBand<64>::Row{};
        }
      }
      if (!band.is_blank()) {
        band.transpose<32, 1>();
        store_lines(band, std::min(BitBand<64>::bits, stride - line), line_bytes,
                    arranged.data() + (position(static_cast<Site>(first)) - flip) / 8);
      }
    }
  }
  return arranged;
}

JumpPlanes::JumpPlanes(const Lattice& lattice, StepRule rule, const BitPlane& open)
    : table_(&move_table(rule)),
      offsets_(site_offsets(lattice)),
      sweeps_(rule == StepRule::never ? 0b0000'1010 : 0b1111'0000),
      rays_(rule == StepRule::never ? 0b0000'0101 : 0b0000'1111) {
  std::array<std::size_t, 4> slots_filled{};
  for_each_direction(sweeps_ | rays_, [&](Direction direction) {
    lines_[direction].heading = Heading(lattice.size(), offsets_[direction]);
  });
  for_each_direction(sweeps_, [&](Direction sweep) {
    auto& rays = lines_[sweep].rays;
    rays = is_diagonal(sweep) ? std::array{sweep & 3, (sweep + 1) & 3} : std::array{east, west};
    for (std::size_t ray = 0; ray < 2; ++ray) {
      slots_[rays[ray]][slots_filled[rays[ray]]++] = {sweep, ray};
    }
  });

  constexpr std::array markers = {mark_stops<0>, mark_stops<1>, mark_stops<2>, mark_stops<3>,
                                  mark_stops<4>, mark_stops<5>, mark_stops<6>, mark_stops<7>};
  BitPlane forced(lattice.size(), lattice.pitch());
  BitPlane marks(lattice.size(), lattice.pitch());
  for_each_direction(sweeps_ | rays_, [&](Direction direction) {
    markers[direction](rule, open, offsets_, forced, marks);
    lines_[direction].stops = lines_[direction].heading.arrange(marks);
    if (holds(rays_, direction)) {
      mark_finds(open, forced, offsets_[direction], marks);
      for (const auto [sweep, ray] : slots_[direction]) {
        lines_[sweep].finds[ray] = lines_[sweep].heading.arrange(marks);
      }
    }
  });
}

std::size_t JumpPlanes::bytes() const {
  std::size_t total = 0;
  for (const Line& line : lines_) {
    total += line.stops.bytes() + line.finds[0].bytes() + line.finds[1].bytes();
  }
  return total;
}

/// The arrivals that can enter a site.
DirectionSet JumpPlanes::entries(SiteState state) const {
  const unsigned exits = state.is_open ? table_->legal[state.neighbours] : 0;
  return static_cast<DirectionSet>((exits & 0b0011'0011) << 2 | (exits & 0b1100'1100) >> 2);
}

void JumpPlanes::site_changed(Site site, SiteState before, SiteState after) {
  const unsigned forced_before = entries(before) & table_->forced[before.neighbours];
  const unsigned forced_after = entries(after) & table_->forced[after.neighbours];
  const unsigned stops_changed =
      (~entries(before) | forced_before) ^ (~entries(after) | forced_after);
  for_each_direction(stops_changed & (sweeps_ | rays_), [&](Direction direction) {
    lines_[direction].stops.flip(lines_[direction].heading.position(site));
  });
  const unsigned rays_changed =
      before.is_open != after.is_open ? rays_ : (forced_before ^ forced_after) & rays_;
  if (rays_changed != 0) {
    changed_rays_.emplace_back(site, rays_changed);
  }
}

/// Recomputes whether the ray from `site` finds a jump point. True if that changed.
bool JumpPlanes::refresh(Direction ray, Site site, const BitPlane& open,
                         const DirectionSet* neighbours) {
  const Site next = site + offsets_[ray];
  const bool now_finds = open.test(site) && open.test(next) &&
                         (holds(table_->forced[neighbours[next]], ray) || finds(ray, next));
  if (now_finds == finds(ray, site)) {
    return false;
  }
  for (const Slot slot : slots_[ray]) {
    Line& sweep = lines_[slot.sweep];
    sweep.finds[slot.ray].flip(sweep.heading.position(site));
  }
  return true;
}

/// Up to the stop before it, every ray finds what the ray from `site` does. Returns the next site
/// back whose ray may not.
Site JumpPlanes::copy_backwards(Direction ray, Site site) {
  const std::int64_t position = lines_[ray].heading.position(site);
  const std::int64_t steps = position - lines_[ray].stops.find_previous(position, -1, true);
  const bool value = finds(ray, site);
  const std::int32_t offset = offsets_[ray];
  for (const Slot slot : slots_[ray]) {
    const Heading heading = lines_[slot.sweep].heading;
    BitPlane& plane = lines_[slot.sweep].finds[slot.ray];
    for (Site step = 1; step <= steps; ++step) {
      plane.assign(heading.position(site - step * offset), value);
    }
  }
  return site - static_cast<Site>(steps + 1) * offset;
}

void JumpPlanes::repair(const BitPlane& open, const DirectionSet* neighbours) {
  for (const auto& change : changed_rays_) {
    for_each_direction(change.second, [&](Direction ray) {
      refresh(ray, change.first, open, neighbours);
      Site behind = change.first - offsets_[ray];
      while (refresh(ray, behind, open, neighbours)) {
        behind = copy_backwards(ray, behind);
      }
    });
  }
  changed_rays_.clear();
}

}  // namespace cairnway
