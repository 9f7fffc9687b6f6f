#include "grid/site_planes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <vector>

namespace cairnway {
namespace {

/// Eight bits, each moved to the bottom of its own byte.
constexpr auto spread_bits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t bits = 0; bits < table.size(); ++bits) {
    for (int bit = 0; bit < 8; ++bit) {
      table[bits] |= ((bits >> bit) & 1) << (8 * bit);
    }
  }
  return table;
}();

template <class Id>
void mark_square_rows(const Lattice& lattice, const Id* tiles, const std::uint8_t* is_open,
                      BitPlane& plane) {
  const std::int32_t whole_bytes = lattice.columns() / 8;
  for (std::int32_t y = 0; y < lattice.rows(); ++y) {
    // The pitch is a multiple of eight, with room for a whole byte past the last of them.
    const Site first = lattice.site_at({0, y});
    std::uint8_t* const bytes = plane.data() + first / 8;
    for (std::int32_t byte = 0; byte <= whole_bytes; ++byte) {
      const Id* const eight = tiles + first + 8 * byte;
      unsigned bits = 0;
      for (int bit = 7; bit >= 0; --bit) {
        bits = bits * 2 + is_open[eight[bit]];
      }
      bytes[byte] = static_cast<std::uint8_t>(bits);
    }
    bytes[whole_bytes] &= low_bits(lattice.columns() % 8);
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
    for (std::uint64_t left = pairs; left != 0;) {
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
    mark_square_rows(lattice, grid.narrow_tiles().data(), is_open.data(), plane);
  } else {
    mark_square_rows(lattice, grid.wide_tiles().data(), is_open.data(), plane);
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
  ZeroedArray<DirectionSet> neighbours(open.word_count() * 64);
  for (std::int64_t first = 0; first < open.word_count() * 64; first += 64) {
    OpenAround around;
    std::uint64_t any = 0;
    for (Direction direction = 0; direction < direction_count; ++direction) {
      around[direction] = open.word_at(first + offsets[direction]);
      any |= around[direction];
    }
    for (int bit = 0; any != 0 && bit < 64; bit += 8) {
      std::uint64_t sets = 0;
      for (Direction direction = 0; direction < direction_count; ++direction) {
        sets |= spread_bits[(around[direction] >> bit) & 0xff] << direction;
      }
      std::memcpy(&neighbours[first + bit], &sets, sizeof sets);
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
