#include "io/text/wording.hpp"

#include <algorithm>

#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

bool is_safe_in_shell(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '+' && letter <= ':') || letter == '_' || letter == '=';
}

}  // namespace

std::string quoted_list(std::span<const std::string> names, std::size_t most) {
  std::string list;
  for (const std::string& name : names.first(std::min(names.size(), most))) {
    list += (list.empty() ? "" : ", ") + quote(name);
  }
  if (names.size() > most) {
    list += " and " + std::to_string(names.size() - most) + " more";
  }
  return list;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string plain_text_of(double value) {
  const Number number = Number::of(value);
  return number.is_integer ? std::to_string(number.integer) : number_text(value);
}

std::string point_text(Point point) {
  return plain_text_of(point.x) + "," + plain_text_of(point.y);
}

std::string shell_word(std::string_view text) {
  if (!text.empty() && std::ranges::all_of(text, is_safe_in_shell)) {
    return std::string(text);
  }
  const std::string quoted = quote(text);
  std::string word = "'";
  for (const char letter : std::string_view(quoted).substr(1, quoted.size() - 2)) {
    word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return word + "'";
}

}  // namespace cairnway::io
