#include "cairnway/io/base64.hpp"

#include <yaml-cpp/binary.h>

#include <algorithm>

#include "cairnway/io/text.hpp"

namespace cairnway {

Result<std::string> decode_base64(std::string_view text) {
  std::string letters(text);
  std::erase_if(letters, [](char letter) { return is_blank(letter) || letter == '='; });
  letters.append((4 - letters.size() % 4) % 4, '=');
  // yaml-cpp 0.7 reads outside its table for a byte that is not ASCII.
  const bool is_ascii = std::ranges::none_of(letters, [](char letter) { return letter & 0x80; });
  const auto bytes = is_ascii ? YAML::DecodeBase64(letters) : std::vector<unsigned char>();
  if (bytes.empty() && !letters.empty()) {
    return Error{"the data is not base64"};
  }
  return std::string(bytes.begin(), bytes.end());
}

}  // namespace cairnway
