#include "grid/jump_planes.hpp"

#include <algorithm>
#include <cstdlib>

#include "grid/bit_band.hpp"
#include "grid/site_planes.hpp"

namespace cairnway {
namespace {

/// Mirrors the bits of each byte.
template <unsigned Width = 4>
std::uint64_t mirrored(std::uint64_t word) {
  word = ((word >> Width) & lower_halves<Width>) | ((word & lower_halves<Width>) << Width);
  if constexpr (Width > 1) {
    return mirrored<Width / 2>(word);
  }
  return word;
}

/// A square of 64 rows and another beside it, on its way to becoming 128 lines of 64 bits.
class BitSquares {
 public:
  /// Reads `count` rows, `stride` bits apart; last first if `flip` is 63. False if all are zeros.
  bool load(const BitPlane& plane, std::int64_t first, std::int64_t stride, std::int64_t count,
            std::int64_t flip) {
    BitRow any{};
    for (std::int64_t eight = 0; eight < 8; ++eight) {
      BitBand band;
      for (std::int64_t index = 0; index < 8; ++index) {
        const std::int64_t row = (8 * eight + index) ^ flip;
        any |= band.rows[index] = row < count ? load_row(plane, first + row * stride) : BitRow{};
      }
      band.transpose_bits();
      for (std::size_t bit = 0; bit < 8; ++bit) {
        by_bit_[bit].rows[eight] = band.rows[bit];
      }
    }
    return (any[0] | any[1]) != 0;
  }

  /// Adds the first `count` lines to a plane, `step` bytes apart.
  void store(std::int64_t count, std::int64_t step, std::uint8_t* bytes) {
    for (std::int64_t bit = 0; bit < 8; ++bit) {
      by_bit_[bit].transpose_bytes();
      for (std::int64_t line = bit; line < count; line += 8) {
        const std::uint64_t bits = bits_from(bytes + line * step, 0) | by_bit_[bit].word(line / 8);
        std::memcpy(bytes + line * step, &bits, sizeof bits);
      }
    }
  }

 private:
  /// The lines that come from each bit of a byte.
  std::array<BitBand, 8> by_bit_;
};

/// By arrival, in site order: the sites that stop it and, for straight ones, its jump points.
struct Marks {
  std::array<BitPlane, direction_count> stops;
  std::array<BitPlane, 4> forced;
};

template <Direction Arrival>
void mark_arrival(StepRule rule, BitRow here, const OpenAround<BitRow>& around, std::int64_t word,
                  Marks& marks) {
  const BitRow can_enter = here & can_leave(rule, around, opposite(Arrival));
  const BitRow forced = can_enter & is_forced(rule, around, Arrival);
  const BitRow stops = ~can_enter | forced;
  std::memcpy(marks.stops[Arrival].words() + word, &stops, sizeof stops);
  if constexpr (!is_diagonal(Arrival)) {
    std::memcpy(marks.forced[Arrival].words() + word, &forced, sizeof forced);
  }
}

/// One pass serves all the arrivals, which share their reading of the neighbours.
template <Direction... Arrivals>
[[gnu::flatten]] Marks mark_stops(const Lattice& lattice, StepRule rule, const BitPlane& open,
                                  std::integer_sequence<Direction, Arrivals...> /*all*/) {
  const SiteOffsets offsets = site_offsets(lattice);
  Marks marks;
  for (Direction arrival = 0; arrival < direction_count; ++arrival) {
    marks.stops[arrival] = plane_for(lattice);
    if (!is_diagonal(arrival)) {
      marks.forced[arrival] = plane_for(lattice);
    }
  }
  for (std::int64_t word = 0; word < open.word_count(); word += row_bits / 64) {
    const OpenAround<BitRow> around = {load_row(open, word * 64 + offsets[Arrivals])...};
    const BitRow here = load_row(open, word * 64);
    (mark_arrival<Arrivals>(rule, here, around, word, marks), ...);
  }
  return marks;
}

/// Spreads `found` over the runs of `passes` within a word, against steps of `offset`.
std::uint64_t spread_in_word(std::uint64_t found, std::uint64_t passes, std::int32_t offset) {
  if (offset == -1) {
    return found | (((found + passes) ^ passes) & passes);
  }
  for (int shift = std::abs(offset); shift < 64 && found != 0; shift *= 2) {
    found |= passes & (offset > 0 ? found >> shift : found << shift);
    passes &= offset > 0 ? passes >> shift : passes << shift;
  }
  return found;
}

/// The open sites from which steps of `offset` reach a site of `forced` before a wall.
BitPlane mark_finds(const BitPlane& open, BitPlane forced, std::int32_t offset) {
  // The loop goes against the steps, and adds each word's finds to `forced` for the next to read.
  BitPlane finds(open.word_count() * 64, std::abs(offset));
  const std::int64_t count = open.word_count();
  for (std::int64_t done = 0; done < count; ++done) {
    const std::int64_t word = offset > 0 ? count - 1 - done : done;
    const std::uint64_t passes = open.words()[word];
    const std::uint64_t found =
        spread_in_word(passes & forced.word_at(word * 64 + offset), passes, offset);
    finds.words()[word] = found;
    forced.words()[word] |= found;
  }
  return finds;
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
      std::transform(words, words + arranged.word_count(), words,
                     [](std::uint64_t word) { return mirrored(__builtin_bswap64(word)); });
    }
    return arranged;
  }

  // Against the flat order, a band's rows are taken last first, which mirrors its lines.
  const std::int64_t flip = offset_ < 0 ? 63 : 0;
  const std::int64_t line_bytes = per_site_ / 8;
  for (std::int64_t along = 0; along < line_length_; along += 64) {
    for (std::int64_t line = 0; line < stride; line += row_bits) {
      const std::int64_t first = along * stride + line;
      const std::int64_t rows_left = (plane.word_count() * 64 - first + stride - 1) / stride;
      BitSquares squares;
      if (squares.load(plane, first, stride, std::min(rows_left, line_length_ - along), flip)) {
        squares.store(std::min(row_bits, stride - line), line_bytes,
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

  Marks marks =
      mark_stops(lattice, rule, open, std::make_integer_sequence<Direction, direction_count>());
  for_each_direction(sweeps_ | rays_, [&](Direction direction) {
    lines_[direction].stops =
        lines_[direction].heading.arrange(std::exchange(marks.stops[direction], {}));
    if (holds(rays_, direction)) {
      const BitPlane finds =
          mark_finds(open, std::move(marks.forced[direction]), offsets_[direction]);
      for (const auto [sweep, ray] : slots_[direction]) {
        lines_[sweep].finds[ray] = lines_[sweep].heading.arrange(finds);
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
  const std::uint64_t value = finds(ray, site) ? ~std::uint64_t{0} : 0;
  const std::int32_t offset = offsets_[ray];
  for (const Slot slot : slots_[ray]) {
    const Heading heading = lines_[slot.sweep].heading;
    BitPlane& plane = lines_[slot.sweep].finds[slot.ray];
    std::uint64_t* const words = plane.words();
    for (Site step = 1; step <= steps; ++step) {
      // With no branch on what it reads, many of these cache misses overlap.
      const std::int64_t at = heading.position(site - step * offset);
      const std::uint64_t bit = std::uint64_t{1} << (at & 63);
      words[at >> 6] = (words[at >> 6] & ~bit) | (bit & value);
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
