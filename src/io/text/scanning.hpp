#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"
#include "cairnway/io/json.hpp"
#include "cairnway/io/text.hpp"

namespace cairnway::io {

/// The non-breaking space that comes with text copied from web pages.
inline constexpr std::string_view hard_space = "\xc2\xa0";

inline bool is_digit(char letter) {
  return static_cast<unsigned char>(letter - '0') < 10;
}

/// Removes the first run of non-blank characters from `text` and returns it. Empty at the end.
inline std::string_view take_word(std::string_view& text) {
  std::size_t first = 0;
  while (first < text.size() && is_blank(text[first])) {
    ++first;
  }
  std::size_t last = first;
  while (last < text.size() && !is_blank(text[last])) {
    ++last;
  }
  const std::string_view word(text.data() + first, last - first);
  text.remove_prefix(last);
  return word;
}

/// An error about one line of the file that is being read. `locate_error` adds the file.
Error error_at_line(std::size_t line, std::string_view cause);

/// The line, counting from 1, that holds the byte at `offset`.
std::size_t line_at_offset(std::string_view text, std::size_t offset);

/// Refuses a name that is not UTF-8, which no request could spell.
Result<> check_utf8(std::string_view name);

/// A string as it is, null as nothing, and anything else as JSON writes it.
std::string json_as_text(Json value);

}  // namespace cairnway::io
