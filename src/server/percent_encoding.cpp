#include "server/percent_encoding.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cstdint>

namespace cairnway::server {

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalnum(byte) != 0 || std::string_view("-._~").find(letter) != std::string::npos) {
      encoded += letter;
    } else {
      encoded += fmt::format("%{:02X}", byte);
    }
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t index = 0; index < text.size(); ++index) {
    auto byte = static_cast<std::uint8_t>(text[index]);
    if (byte == '%' && index + 2 < text.size()) {
      const char* const digits = &text[index + 1];
      if (std::uint8_t value = 0;
          std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2) {
        byte = value;
        index += 2;
      }
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace cairnway::server
