#include "motion/crowd/neighbour_grid.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace cairnway::crowds {
namespace {

constexpr double cell_side_in_radii = 5;
constexpr double outsize_in_radii = 4;
/// It keeps the numbers of cells within 31 bits.
constexpr double most_cells_across = 40'000;

/// Coordinates are below 2^30, so no sum overflows.
Window grown(const Window& window, float quanta) {
  const std::int32_t more = static_cast<std::int32_t>(std::min(quanta, 0x1p30F - 128)) + 1;
  return {window.left - more, window.top - more, window.right + more, window.bottom + more};
}

Window joined(const Window& a, const Window& b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

bool meet(const Window& a, const Window& b) {
  return std::max(a.left, b.left) <= std::min(a.right, b.right) &&
         std::max(a.top, b.top) <= std::min(a.bottom, b.bottom);
}

}  // namespace

void NeighbourGrid::fit(std::span<const Body> bodies, const Window& map, double quantum) {
  double total = 0;
  for (const Body& body : bodies) {
    total += body.disc.radius;
  }
  const double mean = total / static_cast<double>(bodies.size());
  widest_ = 0;
  widest_in_cells_ = 0;
  for (const Body& body : bodies) {
    widest_ = std::max(widest_, body.disc.radius);
    if (body.disc.radius <= outsize_in_radii * mean) {
      widest_in_cells_ = std::max(widest_in_cells_, body.disc.radius);
    }
  }
  map_ = map;
  quanta_per_unit_ = static_cast<float>(1 / quantum);
  const double side =
      std::max(cell_side_in_radii * mean / quantum,
               std::max(map.right - map.left, map.bottom - map.top) / most_cells_across);
  cells_per_quantum_ = static_cast<std::int64_t>(0x1p32 / side);
  columns_ = column_at(map.right) + 1;
  outsize_cell_ = first_cell(row_at(map.bottom) / strip_height + 1, 0);

  // Where the bodies fill the map, one digit is enough, and its table finds any cell at once.
  const auto bits = static_cast<unsigned>(std::bit_width(hidden_mark().cell));
  const auto most_bits = static_cast<unsigned>(std::bit_width(bodies.size() | 32)) + 2;
  const unsigned digits = (bits + most_bits - 1) / most_bits;
  digit_bits_ = (bits + digits - 1) / digits;
  top_shift_ = (digits - 1) * digit_bits_;
}

void NeighbourGrid::sort_by_digit(std::span<const Mark> marks, unsigned shift) {
  const std::uint32_t mask = (1U << digit_bits_) - 1;
  // Counting two places on leaves each digit's start in its own place once the bodies are dealt.
  starts_.assign(std::min(mask, hidden_mark().cell >> shift) + 3, 0);
  std::uint32_t* const starts = starts_.data();
  for (const Mark& mark : marks) {
    ++starts[(mark.cell >> shift & mask) + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  order_.swap(earlier_order_);
  for (std::uint32_t index = 0; index < marks.size(); ++index) {
    const std::uint32_t slot = shift == 0 ? index : earlier_order_[index];
    order_[starts[(marks[slot].cell >> shift & mask) + 1]++] = slot;
  }
}

void NeighbourGrid::sort(std::span<const Mark> marks) {
  order_.resize(marks.size());
  earlier_order_.resize(marks.size());
  for (unsigned shift = 0; shift <= top_shift_; shift += digit_bits_) {
    sort_by_digit(marks, shift);
  }
  xs_.resize(marks.size() + sieve_overrun);
  ys_.resize(xs_.size());
  cells_.resize(marks.size());
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const Mark mark = marks[order_[index]];
    xs_[index] = mark.x;
    ys_[index] = mark.y;
    cells_[index] = mark.cell;
  }
}

inline std::uint32_t NeighbourGrid::start_of(std::uint32_t cell) const {
  std::uint32_t start = starts_[cell >> top_shift_];
  if (top_shift_ == 0) {
    return start;
  }
  // A binary search with no branch on the data.
  for (std::uint32_t count = starts_[(cell >> top_shift_) + 1] - start; count > 0; count /= 2) {
    start += cells_[start + count / 2] < cell ? count - count / 2 : 0;
  }
  return start;
}

std::size_t NeighbourGrid::visible_count() const {
  return start_of(hidden_mark().cell);
}

inline Window NeighbourGrid::window_around(const Body::Disc& disc, float sight) const {
  return grown({disc.x, disc.y, disc.x, disc.y},
               (sight + disc.radius + widest_in_cells_) * quanta_per_unit_);
}

inline void NeighbourGrid::collect_run(std::uint32_t first, std::uint32_t end,
                                       std::span<const Window> windows, Candidates& found) const {
  if (const std::size_t most = found.size_ + end - first; most > found.slots_.size()) {
    found.slots_.resize(2 * most);
  }
  std::uint32_t* next = found.slots_.data() + found.size_;
  for (; first < end; first += sieve_size) {
    const std::size_t count = std::min<std::size_t>(end - first, sieve_size);
    std::uint64_t wanted = sift(&xs_[first], &ys_[first], count, windows.back());
    for (const Window& earlier : windows.first(windows.size() - 1)) {
      if (meet(earlier, windows.back())) {
        wanted &= ~sift(&xs_[first], &ys_[first], count, earlier);
      }
    }
    for (const std::uint32_t* const slots = &order_[first]; wanted != 0; wanted &= wanted - 1) {
      *next++ = slots[std::countr_zero(wanted)];
    }
  }
  found.size_ = static_cast<std::size_t>(next - found.slots_.data());
}

void NeighbourGrid::collect_windows(std::span<const Window> windows, Candidates& found) const {
  found.size_ = 0;
  Window whole = windows.front();
  for (std::size_t index = 0; index < windows.size(); ++index) {
    const Window& window = windows[index];
    const std::uint32_t left = column_at(window.left);
    const std::uint32_t right = column_at(window.right);
    const std::uint32_t last_strip = row_at(window.bottom) / strip_height;
    for (std::uint32_t strip = row_at(window.top) / strip_height; strip <= last_strip; ++strip) {
      collect_run(start_of(first_cell(strip, left)), start_of(first_cell(strip, right + 1)),
                  windows.first(index + 1), found);
    }
    whole = joined(whole, window);
  }
  if (widest_ > widest_in_cells_) {
    constexpr std::int32_t last = (1 << 30) - 1;
    whole = grown({std::max(whole.left, 0), std::max(whole.top, 0), std::min(whole.right, last),
                   std::min(whole.bottom, last)},
                  widest_ * quanta_per_unit_);
    collect_run(start_of(outsize_cell_), start_of(outsize_cell_ + 1), {&whole, 1}, found);
  }
}

void NeighbourGrid::collect(std::span<const Body> bodies, std::span<const std::uint32_t> slots,
                            const float* sights, Candidates& found) const {
  // Windows that overlap are read as one.
  std::array<Window, block_size> windows;
  std::size_t count = 0;
  Window run = window_around(bodies[slots[0]].disc, sights[0]);
  for (std::size_t index = 1; index < slots.size(); ++index) {
    const Window next = window_around(bodies[slots[index]].disc, sights[index]);
    if (meet(run, next)) {
      run = joined(run, next);
    } else {
      windows[count++] = run;
      run = next;
    }
  }
  windows[count++] = run;
  collect_windows({windows.data(), count}, found);
}

void NeighbourGrid::collect(const Body::Disc& disc, Candidates& found) const {
  collect_windows(std::array{window_around(disc, 0)}, found);
}

}  // namespace cairnway::crowds
