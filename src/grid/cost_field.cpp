#include "cairnway/grid/cost_field.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "grid/field_data.hpp"

namespace cairnway {
namespace {

/// Fills whole rows with `value_of(cell, word)`, where a cell that was not reached has the word 0.
template <class Value, class ValueOf>
void copy_rows(const CostField::Data& data, std::span<Value> values, std::int32_t first_row,
               ValueOf value_of) {
  const std::int32_t width = data.lattice.shape().width;
  const std::int32_t last_stored = data.corner.y + data.rows - 1;
  for (std::int32_t y = first_row; std::ssize(values) >= width; ++y) {
    const bool is_whole = data.lattice.is_square() && y >= data.corner.y && y <= last_stored &&
                          data.corner.x == 0 && data.pitch >= width;
    if (is_whole) {
      const auto row = static_cast<std::size_t>(y - data.corner.y);
      const std::uint64_t* const words = &data.words[row * data.pitch];
      for (std::int32_t x = 0; x < width; ++x) {
        values[x] = value_of(Cell{x, y}, words[x]);
      }
    } else {
      for (std::int32_t x = 0; x < width; ++x) {
        const auto slot = data.find({x, y});
        values[x] = value_of(Cell{x, y}, slot ? data.words[*slot] : 0);
      }
    }
    values = values.subspan(width);
  }
}

/// For each way of arriving at a site of a square grid, the step back.
constexpr std::array<Cell, 16> steps_back = [] {
  std::array<Cell, 16> steps{};
  for (std::size_t direction = 0; direction < direction_count; ++direction) {
    steps[direction] = {-direction_steps[direction].x, -direction_steps[direction].y};
  }
  return steps;
}();

}  // namespace

Site CostField::Data::parent(Site site) const {
  const unsigned arrival = step_word::arrival(words[slot_of(site)] - 1);
  if (arrival < direction_count) {
    const Cell step = direction_steps[arrival];
    return site - step.y * lattice.pitch() - step.x;
  }
  return arrival == step_word::by_link ? link_parents.find(site)->second : no_site;
}

std::optional<std::size_t> CostField::Data::find(Cell cell) const {
  if (!lattice.contains(cell)) {
    return std::nullopt;
  }
  const Cell at = lattice.is_square() ? cell : place_of(lattice.site_of(cell));
  const auto x = static_cast<std::size_t>(at.x - corner.x);
  const auto y = static_cast<std::size_t>(at.y - corner.y);
  if (x >= static_cast<std::size_t>(pitch) || y >= static_cast<std::size_t>(rows) ||
      words[y * pitch + x] == 0) {
    return std::nullopt;
  }
  return y * pitch + x;
}

double CostField::cost(Cell cell) const {
  const auto slot = data_ ? data_->find(cell) : std::nullopt;
  return slot ? data_->cost_of(data_->words[*slot]) : wall;
}

std::optional<Cell> CostField::next(Cell cell) const {
  if (!data_ || !data_->find(cell)) {
    return std::nullopt;
  }
  const Site parent = data_->parent(data_->lattice.site_of(cell));
  return parent == no_site ? std::nullopt : std::optional(data_->lattice.cell_of(parent));
}

std::optional<std::size_t> CostField::nearest(Cell cell) const {
  const auto slot = data_ ? data_->find(cell) : std::nullopt;
  if (!slot) {
    return std::nullopt;
  }
  return data_->nearest.size() == 0 ? data_->only_source : data_->nearest[*slot] - 1;
}

void CostField::copy_costs(std::span<double> costs, std::int32_t first_row) const {
  if (!data_) {
    return;
  }
  const Data& data = *data_;
  copy_rows(data, costs, first_row,
            [&](Cell, std::uint64_t word) { return word == 0 ? wall : data.cost_of(word); });
}

void CostField::copy_directions(std::span<Cell> directions, std::int32_t first_row) const {
  if (!data_) {
    return;
  }
  const bool is_square = data_->lattice.is_square();
  copy_rows(*data_, directions, first_row, [&](Cell cell, std::uint64_t word) {
    // The word 0 wraps round to an arrival that is no direction.
    const unsigned arrival = step_word::arrival(word - 1);
    if (is_square && arrival != step_word::by_link) {
      return steps_back[arrival];
    }
    const Cell to = next(cell).value_or(cell);
    return Cell{to.x - cell.x, to.y - cell.y};
  });
}

std::vector<ReachedCell> CostField::reached() const {
  std::vector<ReachedCell> cells;
  if (!data_) {
    return cells;
  }
  const Data& data = *data_;
  const auto add = [&](Site site, std::uint64_t word) {
    cells.push_back({data.lattice.cell_of(site), data.cost_of(word)});
  };
  cells.reserve(data.reached.size());
  // A link to somewhere far away leaves the rectangle nearly empty.
  const bool is_sparse = !data.reached.empty() && data.words.size() > 32 * data.reached.size();
  for (const Site site : is_sparse ? data.reached : std::span<const Site>()) {
    add(site, data.words[data.slot_of(site)]);
  }
  for (std::int32_t y = 0; !is_sparse && y < data.rows; ++y) {
    const Site first = data.lattice.site_at({data.corner.x, data.corner.y + y});
    const std::uint64_t* const row = &data.words[static_cast<std::size_t>(y) * data.pitch];
    for (std::int32_t x = 0; x < data.pitch; ++x) {
      if (row[x] != 0) {
        add(first + x, row[x]);
      }
    }
  }
  if (is_sparse || !data.lattice.is_square()) {
    std::sort(cells.begin(), cells.end(), [](const ReachedCell& a, const ReachedCell& b) {
      return std::tie(a.cell.y, a.cell.x) < std::tie(b.cell.y, b.cell.x);
    });
  }
  return cells;
}

}  // namespace cairnway
