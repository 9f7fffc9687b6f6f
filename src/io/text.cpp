#include "cairnway/io/text.hpp"

#include <algorithm>
#include <charconv>

#include "core/utf8.hpp"

namespace cairnway {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";

template <class Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  Number value{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return value;
}

}  // namespace

LineReader::LineReader(std::string_view text) : rest_(without_bom(text)) {
  if (rest_.find('\n') == std::string_view::npos) {
    line_end_ = '\r';
  }
}

std::optional<std::string_view> LineReader::next_filled() {
  while (const auto line = next()) {
    if (const std::string_view filled = trimmed(*line); !filled.empty()) {
      return filled;
    }
  }
  return std::nullopt;
}

std::string_view without_bom(std::string_view text) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find(separator);
    pieces.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) {
      return pieces;
    }
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(white_space)));
  }
  return words;
}

std::optional<double> parse_number(std::string_view text) {
  return parse_whole_text<double>(text);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole_text<std::int64_t>(text);
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string safe;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.is_printable()) {
      safe += text.substr(0, character.size);
    } else {
      for (const char letter : text.substr(0, character.size)) {
        const auto byte = static_cast<unsigned char>(letter);
        safe += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
      }
    }
    text.remove_prefix(character.size);
  }
  return safe;
}

std::string csv_field(std::string_view text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_number(text);
  if (!is_formula && text.find_first_of(",;\"\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string field = is_formula ? "\"'" : "\"";
  for (const char letter : text) {
    field.append(letter == '"' ? 2 : 1, letter);
  }
  return field + '"';
}

}  // namespace cairnway
