#include "cairnway/io/base64.hpp"

#include <array>
#include <cstdint>

#include "cairnway/io/text.hpp"

namespace cairnway {
namespace {

constexpr std::uint8_t not_base64 = 64;

constexpr auto base64_values = [] {
  constexpr std::string_view letters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> values{};
  values.fill(not_base64);
  for (std::size_t value = 0; value < letters.size(); ++value) {
    values[static_cast<unsigned char>(letters[value])] = static_cast<std::uint8_t>(value);
  }
  return values;
}();

}  // namespace

Result<std::string> decode_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  char* next = bytes.data();
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char letter : text) {
    const std::uint8_t value = base64_values[static_cast<unsigned char>(letter)];
    if (value == not_base64) {
      if (is_blank(letter) || letter == '=') {
        continue;
      }
      return Error{"the data is not base64"};
    }
    bits = bits << 6 | value;
    bit_count += 6;
    if (bit_count >= 8) {
      bit_count -= 8;
      *next++ = static_cast<char>(bits >> bit_count);
    }
  }
  bytes.resize(next - bytes.data());
  return bytes;
}

}  // namespace cairnway
