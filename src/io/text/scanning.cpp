#include "io/text/scanning.hpp"

#include <algorithm>

#include "core/utf8.hpp"

namespace cairnway::io {

Error error_at_line(std::size_t line, std::string_view cause) {
  return Error{"line " + std::to_string(line) + ": " + std::string(cause)};
}

std::size_t line_at_offset(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

Result<> check_utf8(std::string_view name) {
  for (std::string_view rest = name; !rest.empty();) {
    const Character character = first_character(rest);
    if (!character.valid || character.code == 0) {
      return Error{"the name " + quote(printable(name)) + " is not UTF-8; save the file as UTF-8"};
    }
    rest.remove_prefix(character.size);
  }
  return {};
}

std::string json_as_text(Json value) {
  if (const auto text = value.text()) {
    return std::string(*text);
  }
  if (const auto whole = value.integer()) {
    return std::to_string(*whole);
  }
  if (const auto real = value.number()) {
    return number_text(*real);
  }
  return value.is_null() ? "" : value.dump();
}

}  // namespace cairnway::io
