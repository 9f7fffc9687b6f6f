#pragma once

#include <algorithm>
#include <string_view>

#include "cairnway/io/text.hpp"
#include "cairnway/mesh/geometry.hpp"
#include "io/formats.hpp"

namespace cairnway {

/// What a message says was expected, with the limit if a number stood there.
inline std::string wanted_coordinate(bool is_number) {
  return is_number ? "a coordinate within " + number_text(max_coordinate) + " of 0"
                   : "a coordinate";
}

/// The words of a text whose lines do not matter, except in messages. `#` begins a comment.
class MeshTokens {
 public:
  /// Each character of `marks` is a word by itself.
  explicit MeshTokens(const Source& source, std::string_view marks = {})
      : source_(source), lines_(source.bytes), marks_(marks) {
    advance();
  }

  /// The present word, which is empty at the end.
  std::string_view word() const { return word_; }

  void advance() {
    while ((rest_ = rest_.substr(std::min(rest_.find_first_not_of(" \t"), rest_.size()))).empty() ||
           rest_.front() == '#') {
      const auto line = lines_.next_filled();
      rest_ = line.value_or("");
      if (!line) {
        break;
      }
    }
    const auto end = std::ranges::find_if(rest_, [this](char letter) {
      return letter == ' ' || letter == '\t' || marks_.find(letter) != std::string_view::npos;
    });
    word_ = rest_.substr(0, std::max<std::size_t>(end - rest_.begin(), 1));
    rest_.remove_prefix(word_.size());
  }

  /// Moves past the present word if it is `expected`, in any letter case.
  bool accept(std::string_view expected) {
    const bool found = word_.size() == expected.size() && lower_case(word_) == expected;
    if (found) {
      advance();
    }
    return found;
  }

  /// The error for a word that is not `wanted`.
  Error unexpected(std::string_view wanted) const {
    const std::string found = word_.empty() ? "the end of the file" : quote(word_);
    return source_.error("expected " + std::string(wanted) + ", not " + found, lines_.number());
  }

  Result<double> coordinate() {
    const auto number = parse_number(word_);
    if (!number || !check_point({*number, 0})) {
      return unexpected(wanted_coordinate(number.has_value()));
    }
    advance();
    return *number;
  }

  Result<std::int64_t> integer(std::string_view what, std::int64_t least, std::int64_t most) {
    const auto number = parse_integer(word_);
    if (!number || *number < least || *number > most) {
      return unexpected(std::string(what) + " from " + std::to_string(least) + " to " +
                        std::to_string(most));
    }
    advance();
    return *number;
  }

 private:
  const Source& source_;
  LineReader lines_;
  std::string_view marks_;
  std::string_view rest_;
  std::string_view word_;
};

}  // namespace cairnway
