#include "io/level/tile_data.hpp"

#include <charconv>

#include "cairnway/io/text.hpp"

namespace cairnway::io {

Result<> read_listed_tiles(Json list, std::vector<std::uint32_t>& tiles) {
  tiles.reserve(list.size());
  for (const Json item : list.items()) {
    const std::int64_t tile = item.integer().value_or(-1);
    if (tile != static_cast<std::uint32_t>(tile)) {
      return item.mismatch("a tile", "a whole number from 0");
    }
    tiles.push_back(static_cast<std::uint32_t>(tile));
  }
  return {};
}

Result<> decode_csv_tiles(std::string_view text, std::vector<std::uint32_t>& tiles) {
  tiles.reserve(text.size() / 2 + 1);
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    if (*next == ',' || is_blank(*next)) {
      ++next;
      continue;
    }
    const auto parsed = std::from_chars(next, end, tiles.emplace_back());
    if (parsed.ec != std::errc()) {
      const std::string_view rest(next, end - next);
      return Error{quote(trimmed(rest.substr(0, rest.find(',')))) + " is not a tile's number"};
    }
    next = parsed.ptr;
  }
  return {};
}

Result<> check_tile_count(std::size_t found, std::size_t expected) {
  if (found != expected) {
    return Error{"its size needs " + std::to_string(expected) + " tiles, but it has " +
                 std::to_string(found)};
  }
  return {};
}

}  // namespace cairnway::io
