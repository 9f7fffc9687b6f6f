#include "cairnway/core/names.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

namespace cairnway {
namespace {

constexpr std::size_t longest_quote = 60;
constexpr std::size_t most_names_listed = 20;

char folded(char letter) {
  if (letter >= 'A' && letter <= 'Z') {
    return static_cast<char>(letter - 'A' + 'a');
  }
  return letter == '_' ? '-' : letter;
}

/// Insertions, deletions, replacements and swaps of neighbours between two words, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_above(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(two_above, above);
    std::swap(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + replace});
      if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
          folded(a[i - 2]) == folded(b[j - 1])) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

}  // namespace

std::optional<std::string_view> nearest_name(std::string_view word,
                                             std::span<const std::string_view> candidates) {
  if (word.size() > longest_quote) {
    return std::nullopt;
  }
  std::optional<std::string_view> nearest;
  std::size_t to_beat = (word.size() + 1) / 3 + 1;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter >= to_beat) {
      continue;
    }
    if (const std::size_t edits = edit_distance(word, candidate); edits < to_beat) {
      to_beat = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string quote(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::size_t kept = std::min(text.size(), longest_quote);
  while (kept > 0 && kept < text.size() && continues_character(text[kept])) {
    --kept;
  }
  std::string quoted = "'";
  for (const char letter : text.substr(0, kept)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || byte == 0x7f) {
      quoted += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
    } else {
      quoted += letter;
    }
  }
  return quoted + (kept < text.size() ? "...'" : "'");
}

std::string unknown_name_message(std::string_view what, std::string_view word,
                                 std::span<const std::string_view> candidates) {
  std::string message = "unknown " + std::string(what) + " " + quote(word);
  if (const auto nearest = nearest_name(word, candidates)) {
    return message + "; did you mean " + quote(*nearest) + "?";
  }
  if (candidates.size() <= most_names_listed) {
    std::string_view separator = "; choose from ";
    for (const std::string_view candidate : candidates) {
      message.append(separator).append(quote(candidate));
      separator = ", ";
    }
  }
  return message;
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace cairnway
