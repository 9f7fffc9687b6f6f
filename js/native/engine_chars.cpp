// Doubles to and from text, by JavaScript. The library's tables for that would be a fifth of the
// engine's module, which needs them only for messages and the names of tiles.
#include <cmath>

#include "host.h"
#include "real_chars.hpp"

/// Writes what `std::to_chars` would, if it fits, and returns its length.
CAIRNWAY_HOST(write_number)
std::size_t host_write_number(double value, char* text, std::size_t room);
/// The number that the whole text is, or NaN.
CAIRNWAY_HOST(read_number) double host_read_number(const char* text, std::size_t length);

std::to_chars_result std::to_chars(char* first, char* last, double value) {
  const auto room = static_cast<std::size_t>(last - first);
  const std::size_t length = host_write_number(value, first, room);
  return length <= room ? to_chars_result{first + length, errc()}
                        : to_chars_result{last, errc::value_too_large};
}

/// Unlike the standard's it reads all or nothing, which is all that the engine asks of it.
std::from_chars_result std::from_chars(const char* first, const char* last, double& value) {
  const double parsed = host_read_number(first, static_cast<std::size_t>(last - first));
  if (std::isnan(parsed)) {
    return {first, errc::invalid_argument};
  }
  value = parsed;
  return {last, errc()};
}
