#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace cairnway {

/// One character of UTF-8 text. A byte that begins no valid character counts as one on its own.
struct Character {
  char32_t code = 0xfffd;
  std::size_t size = 1;
  bool valid = false;

  /// Whether terminals and XML take it as plain text.
  bool is_printable() const {
    return valid && code >= 0x20 && (code < 0x7f || code > 0x9f) && (code | 1) != 0xffff;
  }
};

/// The character at the start of `text`, which is not empty (RFC 3629).
inline Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return {lead, 1, true};
  }
  const std::size_t size = lead >= 0xf0 ? 4 : (lead >= 0xe0 ? 3 : 2);
  if (lead < 0xc2 || lead > 0xf4 || text.size() < size) {
    return {};
  }
  char32_t code = lead & (0x7fU >> size);
  for (const char letter : text.substr(1, size - 1)) {
    if ((letter & 0xc0) != 0x80) {
      return {};
    }
    code = code << 6 | (letter & 0x3fU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
    return {};
  }
  return {code, size, true};
}

/// The first character of `text` that is not ASCII, if there is one.
inline std::optional<std::string_view> first_wide_symbol(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) {
    all_bits |= static_cast<unsigned char>(byte);
  }
  if (all_bits < 0x80) {
    return std::nullopt;
  }
  while (static_cast<unsigned char>(text.front()) < 0x80) {
    text.remove_prefix(1);
  }
  return text.substr(0, first_character(text).size);
}

}  // namespace cairnway
