#pragma once

#include <span>

#include "cairnway/core/point.hpp"
#include "cairnway/io/json_writer.hpp"

namespace cairnway {

/// The most bytes that `spell_cell` touches.
inline constexpr std::size_t longest_cell = 25;

/// Writes `[x,y]`, and returns its end.
char* spell_cell(Cell cell, char* next);

/// Writes `[[x, y], ...]`, several times as fast as cell by cell. Printing a prepared path would
/// otherwise take longer than finding it.
void write_cell_list(std::span<const Cell> cells, JsonWriter& out);

}  // namespace cairnway
