#include "motion/crowd/neighbour_grid.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace cairnway::crowds {
namespace {

constexpr double cell_side_in_radii = 7;
constexpr double outsize_in_radii = 4;
constexpr std::int64_t last_coordinate = std::numeric_limits<std::int32_t>::max();

}  // namespace

void Candidates::begin(std::size_t body_count) {
  if (++search_ == 0 || listed_.size() < body_count) {
    listed_.assign(body_count + body_count / 4, 0);
    search_ = 1;
  }
  size_ = 0;
}

void Candidates::make_room(std::size_t more) {
  if (size_ + more > slots_.size()) {
    slots_.resize(2 * (size_ + more));
    discs_.resize(slots_.size());
  }
}

void NeighbourGrid::fit(std::span<const Body> bodies, double quantum) {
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
  quanta_per_unit_ = static_cast<float>(1 / quantum);
  cells_per_quantum_ = static_cast<std::int64_t>(
      std::clamp(0x1p32 * quantum / (cell_side_in_radii * mean), 1.0, 0x1p30));
  const unsigned bits = std::max<unsigned>(8, std::bit_width(bodies.size()));
  row_bits_ = bits / 2;
  column_bits_ = bits - row_bits_;
}

void NeighbourGrid::sort(std::span<const std::uint32_t> cells) {
  // Counting two places on leaves each cell's start in its own place once the bodies are dealt.
  starts_.assign(hidden_cell() + 3, 0);
  for (const std::uint32_t cell : cells) {
    ++starts_[cell + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  order_.resize(cells.size());
  for (std::uint32_t slot = 0; slot < cells.size(); ++slot) {
    order_[starts_[cells[slot] + 1]++] = slot;
  }
}

NeighbourGrid::Window NeighbourGrid::window_around(const Body::Disc& disc, float sight) const {
  const float quanta = (sight + disc.radius + widest_in_cells_) * quanta_per_unit_;
  const std::int64_t reach = static_cast<std::int64_t>(std::min(quanta, 0x1p31F)) + 1;
  return {std::max<std::int64_t>(disc.x - reach, 0), std::max<std::int64_t>(disc.y - reach, 0),
          std::min(disc.x + reach, last_coordinate), std::min(disc.y + reach, last_coordinate)};
}

inline void NeighbourGrid::collect_cells(std::span<const Body> bodies, std::uint32_t first,
                                         std::uint32_t end, const Window& window,
                                         Candidates& found) const {
  const std::uint32_t* next = order_.data() + starts_[first];
  const std::uint32_t* const last = order_.data() + starts_[end];
  found.make_room(static_cast<std::size_t>(last - next));
  const auto left = static_cast<std::uint32_t>(window.left);
  const auto top = static_cast<std::uint32_t>(window.top);
  const auto width = static_cast<std::uint32_t>(window.right - window.left);
  const auto height = static_cast<std::uint32_t>(window.bottom - window.top);
  const std::uint32_t search = found.search_;
  std::uint32_t* const listed = found.listed_.data();
  std::uint32_t* const slots = found.slots_.data();
  Body::Disc* const discs = found.discs_.data();
  std::size_t size = found.size_;
  // Whether a body is wanted cannot be predicted, so each is written and only some are kept.
  for (; next != last; ++next) {
    const std::uint32_t slot = *next;
    const Body::Disc& disc = bodies[slot].disc;
    const auto wanted = static_cast<std::uint32_t>(disc.x - left <= width) &
                        static_cast<std::uint32_t>(disc.y - top <= height) &
                        static_cast<std::uint32_t>(listed[slot] != search);
    discs[size] = disc;
    slots[size] = slot;
    listed[slot] = std::max(listed[slot], search * wanted);
    size += wanted;
  }
  found.size_ = size;
}

void NeighbourGrid::collect_window(std::span<const Body> bodies, const Window& window,
                                   Candidates& found) const {
  const std::uint32_t columns = 1U << column_bits_;
  const std::int64_t left = cell_at(window.left);
  const std::int64_t top = cell_at(window.top);
  const std::int64_t bottom = std::min(cell_at(window.bottom), top + (1 << row_bits_) - 1);
  const std::uint32_t first = column(left);
  const auto end = first + static_cast<std::uint32_t>(
                               std::min<std::int64_t>(cell_at(window.right) - left + 1, columns));
  for (std::int64_t y = top; y <= bottom; ++y) {
    const std::uint32_t row = row_start(y);
    collect_cells(bodies, row + first, row + std::min(end, columns), window, found);
    if (end > columns) {
      collect_cells(bodies, row, row + end - columns, window, found);
    }
  }
  if (widest_ > widest_in_cells_) {
    const auto more = static_cast<std::int64_t>(std::min(widest_ * quanta_per_unit_, 0x1p31F));
    const Window wider = {std::max<std::int64_t>(window.left - more, 0),
                          std::max<std::int64_t>(window.top - more, 0),
                          std::min(window.right + more, last_coordinate),
                          std::min(window.bottom + more, last_coordinate)};
    collect_cells(bodies, cell_count(), cell_count() + 1, wider, found);
  }
}

void NeighbourGrid::collect(std::span<const Body> bodies, std::span<const std::uint32_t> slots,
                            const float* sights, Candidates& found) const {
  found.begin(bodies.size());
  found.make_room(slots.size());
  for (const std::uint32_t slot : slots) {
    found.listed_[slot] = found.search_;
    found.discs_[found.size_] = bodies[slot].disc;
    found.slots_[found.size_++] = slot;
  }
  // Windows that overlap are read as one.
  Window run = window_around(bodies[slots[0]].disc, sights[0]);
  for (std::size_t index = 1; index < slots.size(); ++index) {
    const Window next = window_around(bodies[slots[index]].disc, sights[index]);
    if (std::max({next.left - run.right, run.left - next.right, next.top - run.bottom,
                  run.top - next.bottom}) <= 0) {
      run = {std::min(run.left, next.left), std::min(run.top, next.top),
             std::max(run.right, next.right), std::max(run.bottom, next.bottom)};
    } else {
      collect_window(bodies, run, found);
      run = next;
    }
  }
  collect_window(bodies, run, found);
}

void NeighbourGrid::collect(std::span<const Body> bodies, const Body::Disc& disc,
                            Candidates& found) const {
  found.begin(bodies.size());
  collect_window(bodies, window_around(disc, 0), found);
}

}  // namespace cairnway::crowds
