#include "grid/site_planes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include "grid/bit_band.hpp"

namespace cairnway {
namespace {

/// With up to this many kinds of wall, comparing with each in vectors beats looking tiles up.
constexpr std::size_t few_walls = 4;

/// The kinds that some cell holds and that cannot be entered, or more than `few_walls` of them.
std::vector<TileId> held_walls(const Grid& grid, std::span<const std::uint8_t> is_open) {
  std::vector<TileId> walls;
  for (TileId tile = 0; tile < is_open.size() && walls.size() <= few_walls; ++tile) {
    if (is_open[tile] == 0 && grid.count_of(tile) > 0) {
      walls.push_back(tile);
    }
  }
  return walls;
}

template <class Id>
void flag_open_cells(const Id* tiles, const std::uint8_t* is_open, std::span<const TileId> walls,
                     std::span<std::uint8_t> flags) {
  if (walls.size() > few_walls) {
    std::transform(tiles, tiles + flags.size(), flags.begin(), [=](Id id) { return is_open[id]; });
    return;
  }
  std::ranges::fill(flags, 1);
  for (const TileId tile : walls) {
    for (std::size_t x = 0; x < flags.size(); ++x) {
      flags[x] &= tiles[x] != static_cast<Id>(tile) ? 1 : 0;
    }
  }
}

template <class Id>
void mark_square_rows(const Grid& grid, const Id* tiles, std::span<const std::uint8_t> is_open,
                      BitPlane& plane) {
  // Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
  constexpr std::uint64_t gather = 0x0102'0408'1020'4080;
  const std::vector<TileId> walls = held_walls(grid, is_open);
  const std::int32_t row_bytes = (grid.width() + 7) / 8;
  std::vector<std::uint8_t> row(8 * row_bytes);
  const std::span flags(row.data(), grid.width());
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    // The pitch is a multiple of eight.
    const Site first = grid.lattice().site_at({0, y});
    flag_open_cells(tiles + first, is_open.data(), walls, flags);
    std::uint8_t* const bytes = plane.data() + first / 8;
    for (std::int32_t byte = 0; byte < row_bytes; ++byte) {
      bytes[byte] = static_cast<std::uint8_t>(bits_from(flags.data() + 8 * byte, 0) * gather >> 56);
    }
  }
}

/// Keeps the sites that begin `length` set sites in a line, by doubling the length that is known.
void keep_lines(BitPlane& plane, std::int64_t offset, std::int32_t length) {
  const std::int64_t bits = plane.word_count() * 64;
  for (std::int32_t known = 1; known < length;) {
    const std::int32_t added = std::min(known, length - known);
    for (std::int64_t word = 0; word < plane.word_count(); ++word) {
      const std::int64_t further = word * 64 + added * offset;
      plane.words()[word] &= further < bits ? plane.word_at(further) : 0;
    }
    known += added;
  }
}

template <class Id>
void mark_uneven(const Id* tiles, const StepCosts& costs, const BitPlane& open, std::int32_t offset,
                 BitPlane& uneven) {
  for (std::int64_t word = 0; word < open.word_count(); ++word) {
    const std::int64_t first = word * 64;
    const std::uint64_t pairs = open.words()[word] & open.word_at(first + offset);
    std::uint64_t differing = 0;
    // On rough ground the first direction has marked nearly every site.
    const std::uint64_t known = uneven.words()[word] & uneven.word_at(first + offset);
    for (std::uint64_t left = pairs & ~known; left != 0;) {
      const int byte = std::countr_zero(left) / 8 * 8;
      const Id* const here = tiles + first + byte;
      if (std::memcmp(here, here + offset, 8 * sizeof(Id)) != 0) {
        for (int bit = 0; bit < 8; ++bit) {
          const bool differs = costs.multiplier(here[bit]) != costs.multiplier(here[bit + offset]);
          differing |= std::uint64_t{differs} << (byte + bit);
        }
      }
      left &= ~(std::uint64_t{0xff} << byte);
    }
    uneven.words()[word] |= differing & pairs;
    uneven.merge(first + offset, differing & pairs);
  }
}

}  // namespace

BitPlane passable_sites(const Grid& grid, const StepCosts& costs) {
  const Lattice& lattice = grid.lattice();
  BitPlane plane = plane_for(lattice);
  std::vector<std::uint8_t> is_open(grid.palette().size());
  for (TileId tile = 0; tile < is_open.size(); ++tile) {
    is_open[tile] = costs.is_open(tile) ? 1 : 0;
  }
  if (!lattice.is_square()) {
    for (std::int32_t y = 0; y < grid.height(); ++y) {
      for (std::int32_t x = 0; x < grid.width(); ++x) {
        const Site site = lattice.site_of({x, y});
        plane.merge(site, is_open[grid.tile_at_site(site)]);
      }
    }
  } else if (grid.wide_tiles().empty()) {
    mark_square_rows(grid, grid.narrow_tiles().data(), is_open, plane);
  } else {
    mark_square_rows(grid, grid.wide_tiles().data(), is_open, plane);
  }
  return plane;
}

BitPlane fitting_sites(const Lattice& lattice, const BitPlane& passable, std::int32_t size) {
  BitPlane plane = plane_for(lattice);
  std::copy_n(passable.words(), passable.word_count(), plane.words());
  keep_lines(plane, 1, size);
  keep_lines(plane, lattice.pitch(), size);
  return plane;
}

std::vector<std::int32_t> disc_rows(double radius) {
  // 0.15 m over cells of 0.05 m is a hair under 3.
  const double reach = radius * (1 + 1e-9);
  std::vector<std::int32_t> rows(static_cast<std::size_t>(reach) + 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] =
        static_cast<std::int32_t>(std::sqrt(reach * reach - static_cast<double>(row * row)));
  }
  return rows;
}

// One sweep down the map deals with the walls above each cell, and one up with those below. In a
// row, the nearest wall of each column shuts an interval, so the time does not depend on the disc.
BitPlane clear_sites(const Lattice& lattice, const BitPlane& passable,
                     std::span<const std::int32_t> disc) {
  BitPlane clear = plane_for(lattice);
  std::copy_n(passable.words(), passable.word_count(), clear.words());
  const std::int32_t columns = lattice.columns();
  for (const bool is_down : {true, false}) {
    std::vector<std::size_t> rows_to_wall(columns, disc.size());
    for (std::int32_t row = 0; row < lattice.rows(); ++row) {
      const Site first = lattice.site_at({0, is_down ? row : lattice.rows() - 1 - row});
      const auto shut_within_reach = [&](std::int32_t x, std::int32_t& reach) {
        reach = std::max(reach - 1, rows_to_wall[x] < disc.size() ? disc[rows_to_wall[x]] : -1);
        if (reach >= 0) {
          clear.assign(first + x, false);
        }
      };
      for (std::int32_t x = 0, reach = -1; x < columns; ++x) {
        rows_to_wall[x] = passable.test(first + x) ? rows_to_wall[x] + 1 : 0;
        shut_within_reach(x, reach);
      }
      for (std::int32_t x = columns - 1, reach = -1; x >= 0; --x) {
        shut_within_reach(x, reach);
      }
    }
  }
  return clear;
}

ZeroedArray<DirectionSet> open_neighbours(const Lattice& lattice, const BitPlane& open) {
  const SiteOffsets offsets = site_offsets(lattice);
  const std::int64_t size = (open.word_count() * 64 + row_bits - 1) / row_bits * row_bits;
  ZeroedArray<DirectionSet> neighbours(size);
  DirectionSet* const sets = neighbours.data();
  for (std::int64_t first = 0; first < size; first += row_bits) {
    BitBand band;
    BitRow any{};
    for (Direction direction = 0; direction < direction_count; ++direction) {
      any |= band.rows[direction] = load_row(open, first + offsets[direction]);
    }
    // Pages that are never written take no memory.
    if ((any[0] | any[1]) != 0) {
      // The first makes each byte a site's set, and the second puts those in order.
      band.transpose_bits();
      band.transpose_bytes();
      std::memcpy(sets + first, band.rows, sizeof band.rows);
    }
  }
  return neighbours;
}

BitPlane uneven_sites(const Grid& grid, const StepCosts& costs, const BitPlane& open) {
  BitPlane uneven = plane_for(grid.lattice());
  for (const std::int32_t offset : site_offsets(grid.lattice())) {
    if (offset < 0) {
      continue;
    }
    if (grid.wide_tiles().empty()) {
      mark_uneven(grid.narrow_tiles().data(), costs, open, offset, uneven);
    } else {
      mark_uneven(grid.wide_tiles().data(), costs, open, offset, uneven);
    }
  }
  return uneven;
}

}  // namespace cairnway
