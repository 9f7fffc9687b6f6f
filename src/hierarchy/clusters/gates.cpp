#include "hierarchy/clusters/gates.hpp"

#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

namespace cairnway {
namespace {

/// The most sites of a border that share a gate. Fewer give shorter paths and slower searches.
/// On even ground many paths cost the same, and one of them passes a gate. On rough ground few do.
constexpr int even_spacing = 16;
constexpr int rough_spacing = 7;
/// A border is rough if its cost changes this often.
constexpr int rough_changes = 8;

/// The open sites of a border, and of the lines beside it on one side.
using Band = std::array<std::uint64_t, gate_depth + 1>;

class Border {
 public:
  Border(const CompiledGrid& grid, const ClusterLayout& layout, std::uint32_t border)
      : grid_(grid),
        line_(layout.line_of(border)),
        across_(direction_steps[ClusterLayout::side_of(border)]) {}

  Cell site_at(int position, int depth = 0) const {
    return {line_.low.x + position * across_.y + depth * across_.x,
            line_.low.y + position * across_.x + depth * across_.y};
  }

  Band band(int way) const {
    const Lattice& lattice = grid_.lattice();
    const int length = line_.longer_side() + 1;
    Band lines{};
    for (int depth = 0; depth <= gate_depth; ++depth) {
      const Cell first = site_at(0, way * depth);
      if (first.x >= lattice.columns() || first.y >= lattice.rows()) {
        break;
      }
      for (int position = 0; position < length; ++position) {
        const Cell place = site_at(position, way * depth);
        const Site site = lattice.site_at(place);
        // A trimmed lattice has no site of its own for most places.
        const bool open = grid_.open().test(site) && lattice.coordinates_of(site) == place;
        lines[depth] |= std::uint64_t{open} << position;
      }
    }
    return lines;
  }

  int gate_spacing() const {
    int changes = 0;
    for (int position = 0; position < line_.longer_side(); ++position) {
      changes += multiplier_at(position) != multiplier_at(position + 1) ? 1 : 0;
    }
    return changes < rough_changes ? even_spacing : rough_spacing;
  }

  /// The cheapest of `sites` from `begin` up to `end`, so that a road has a gate, and the most
  /// central of those.
  std::uint64_t best_of(std::uint64_t sites, int begin, int end) const {
    std::uint64_t best = 0;
    std::pair<double, int> best_rank = {wall, 0};
    for (int position = begin; position < end; ++position) {
      const std::pair rank = {multiplier_at(position), std::abs(2 * position + 1 - begin - end)};
      if ((sites >> position & 1) != 0 && rank < best_rank) {
        best = std::uint64_t{1} << position;
        best_rank = rank;
      }
    }
    return best;
  }

 private:
  double multiplier_at(int position) const {
    return grid_.multiplier(grid_.lattice().site_at(site_at(position)));
  }

  const CompiledGrid& grid_;
  CellBox line_;
  Cell across_;
};

/// The sites of the border that `seed` reaches by straight steps within the band.
std::uint64_t flood(const Band& band, std::uint64_t seed) {
  Band reached = {seed};
  for (Band before{}; reached != before;) {
    before = reached;
    for (std::size_t depth = 0; depth < band.size(); ++depth) {
      const std::uint64_t nearer = depth > 0 ? reached[depth - 1] : 0;
      const std::uint64_t further = depth + 1 < band.size() ? reached[depth + 1] : 0;
      reached[depth] |=
          band[depth] & (reached[depth] << 1 | reached[depth] >> 1 | nearer | further);
    }
  }
  return reached.front();
}

}  // namespace

std::uint64_t choose_gates(const CompiledGrid& grid, const ClusterLayout& layout,
                           std::uint32_t border) {
  const Border line(grid, layout, border);
  const Band before = line.band(-1);
  const Band beyond = line.band(1);
  const int spacing = line.gate_spacing();
  std::uint64_t gates = 0;
  for (std::uint64_t rest = before.front(); rest != 0;) {
    // Openings with only a pebble between them count as one.
    const std::uint64_t seed = std::uint64_t{1} << std::countr_zero(rest);
    const std::uint64_t opening = flood(before, seed) & flood(beyond, seed);
    const int begin = std::countr_zero(opening);
    const int width = static_cast<int>(std::bit_width(opening)) - begin;
    const int count = (width + spacing - 1) / spacing;
    for (int gate = 0; gate < count; ++gate) {
      gates |=
          line.best_of(opening, begin + width * gate / count, begin + width * (gate + 1) / count);
    }
    rest &= ~opening;
  }
  return gates;
}

}  // namespace cairnway
