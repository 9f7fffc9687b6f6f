#include "cairnway/grid/cost_field.hpp"

#include <algorithm>
#include <tuple>

#include "grid/field_data.hpp"

namespace cairnway {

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
  const Cell at = lattice.is_square() ? cell : lattice.coordinates_of(lattice.site_of(cell));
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
