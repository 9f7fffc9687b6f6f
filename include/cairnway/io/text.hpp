#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cairnway {

/// The lines of a text, which may begin with a byte-order mark and end its lines in LF, CRLF or CR.
class LineReader {
 public:
  /// Borrows `text`, into which the lines point.
  explicit LineReader(std::string_view text);

  /// The next line without its ending.
  std::optional<std::string_view> next() {
    std::string_view line;
    return next(line) ? std::optional(line) : std::nullopt;
  }
  /// The same, for loops. False when there is none.
  bool next(std::string_view& line) {
    if (rest_.empty()) {
      return false;
    }
    line = rest_.substr(0, rest_.find(line_end_));
    skip_line(std::min(line.size() + 1, rest_.size()));
    while (line.ends_with('\r')) {
      line.remove_suffix(1);
    }
    return true;
  }
  /// Passes over a line that the caller has read from `rest`, `bytes` long with its ending.
  void skip_line(std::size_t bytes) {
    rest_.remove_prefix(bytes);
    ++number_;
  }
  /// The next line that is not blank, trimmed.
  std::optional<std::string_view> next_filled();
  /// The number, from 1, of the line that was returned last.
  std::size_t number() const { return number_; }
  /// The text that has not been returned.
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  char line_end_ = '\n';
  std::size_t number_ = 0;
};

/// Whether the letter is white space.
inline bool is_blank(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// The text without a leading UTF-8 byte-order mark.
std::string_view without_bom(std::string_view text);
/// The text without white space at either end.
inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}
/// The text with its ASCII letters in lower case.
std::string lower_case(std::string_view text);
/// The pieces between separators, trimmed; empty ones are kept.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The pieces between runs of white space.
std::vector<std::string_view> words_of(std::string_view text);

/// The number that is the whole of `text`. "inf" and "nan" count as numbers.
std::optional<double> parse_number(std::string_view text);
/// The integer that is the whole of `text`, if it fits.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Users' text made safe for a terminal: control characters are written as `\xNN`.
std::string printable(std::string_view text);
/// Users' text as one CSV field, which a spreadsheet will not run as a formula.
std::string csv_field(std::string_view text);

}  // namespace cairnway
