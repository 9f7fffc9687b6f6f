#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"
#include "io/text/digits.hpp"
#include "io/text/scanning.hpp"

namespace cairnway::io {

/// As `parse_number`, with a decimal comma.
std::optional<double> parse_with_comma(std::string_view text);

/// The same with either decimal mark, for numbers that have no thousands separators.
std::optional<double> parse_with_either_mark(std::string_view text);

/// As `parse_number`, without infinity and NaN.
std::optional<double> parse_finite(std::string_view text);

/// Whether a field stands for no value: it is empty, NA, NaN, NULL or the like.
bool is_missing_value(std::string_view field);

/// Whether a field is a number with either decimal mark.
bool looks_like_number(std::string_view field);

/// The value of a whole number, also one that a program wrote as a float (`12.0`, `1.2e+01`).
/// Spellings that are codes rather than numbers, such as `007` and `1E5`, have none.
std::optional<std::int64_t> parse_whole_id(std::string_view text);

/// The value of up to 18 digits and nothing else, or -1: the case that most fields are.
inline std::int64_t plain_digits(std::string_view text) {
  if (text.empty() || text.size() > 18) {
    return -1;
  }
  std::int64_t value = 0;
  for (const char letter : text) {
    if (!is_digit(letter)) {
      return -1;
    }
    value = value * 10 + (letter - '0');
  }
  return value;
}

/// A number that keeps all 64 bits when it is whole.
struct Number {
  double real = 0;
  std::int64_t integer = 0;
  bool is_integer = false;

  static Number whole(std::int64_t value) { return {static_cast<double>(value), value, true}; }
  static Number of(double value);
};

/// Reads up to 15 digits with at most one point among them: the case that most weights are. Both
/// sides of the division are exact, so it rounds correctly (Clinger, 1990).
inline bool read_plain_decimal(std::string_view text, Number& number) {
  if (text.empty() || text.size() > 15 || !is_digit(text.front())) {
    return false;
  }
  std::int64_t digits = 0;
  std::size_t next = 0;
  for (; next < text.size() && is_digit(text[next]); ++next) {
    digits = digits * 10 + (text[next] - '0');
  }
  number = Number::whole(digits);
  if (next == text.size() || text[next] != '.') {
    return next == text.size();
  }
  std::int64_t scale = 1;
  for (++next; next < text.size() && is_digit(text[next]); ++next, scale *= 10) {
    digits = digits * 10 + (text[next] - '0');
  }
  number.is_integer = digits == number.integer * scale;
  number.real = static_cast<double>(digits) / static_cast<double>(scale);
  return next == text.size();
}

/// How many bytes `read_short_decimal` may look at.
inline constexpr std::ptrdiff_t short_decimal_reach = 18;

/// The same without a loop, for up to eight digits on each side of the point, amid a longer text.
/// It moves past them, and the caller must check that the field ends there.
[[gnu::always_inline]] inline bool read_short_decimal(const char*& next, Number& number) {
  constexpr std::uint64_t largest_exact = std::uint64_t{1} << 53;
  static constexpr std::array<std::uint64_t, 9> powers = {
      1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
  std::uint32_t whole = 0;
  if (!read_eight_digits(next, whole)) {
    return false;
  }
  number.real = whole;
  number.integer = whole;
  number.is_integer = true;
  if (*next != '.') {
    return true;
  }
  const char* const first_decimal = ++next;
  std::uint32_t fraction = 0;
  if (!read_eight_digits(next, fraction)) {
    return false;
  }
  const std::uint64_t scale = powers[next - first_decimal];
  const std::uint64_t digits = whole * scale + fraction;
  number.real = static_cast<double>(static_cast<std::int64_t>(digits)) /
                static_cast<double>(static_cast<std::int64_t>(scale));
  number.is_integer = fraction == 0;
  return digits <= largest_exact;
}

/// The words of one line of a longer text, whose numbers it reads in the same pass.
class Words {
 public:
  Words(std::string_view line, std::string_view text)
      : rest_(line), text_end_(text.data() + text.size()) {}

  /// Empty at the end of the line.
  std::string_view take() { return take_word(rest_); }
  /// Takes the next word if it is a short decimal, and otherwise leaves it.
  [[gnu::always_inline]] bool take_short(Number& number) {
    const char* next = rest_.data();
    const char* const end = next + rest_.size();
    while (next != end && is_blank(*next)) {
      ++next;
    }
    if (next == end || text_end_ - next < short_decimal_reach ||
        !read_short_decimal(next, number) || next > end || (next != end && !is_blank(*next))) {
      return false;
    }
    rest_ = {next, static_cast<std::size_t>(end - next)};
    return true;
  }
  /// Takes the next word if it is a whole number from 1 to `highest`. Otherwise 0.
  [[gnu::always_inline]] std::int64_t take_position(std::int64_t highest) {
    const std::string_view before = rest_;
    Number number;
    if (!take_short(number)) {
      number = parse_position(take());
    }
    if (number.is_integer && number.integer >= 1 && number.integer <= highest) {
      return number.integer;
    }
    rest_ = before;
    return 0;
  }

 private:
  static Number parse_position(std::string_view word) {
    return Number::whole(parse_whole_id(word).value_or(plain_digits(word)));
  }

  std::string_view rest_;
  const char* text_end_;
};

/// As `parse_number`, and exact for integers.
std::optional<Number> parse_exact(std::string_view text);

/// Reads the numbers of one table, whose decimal mark may be a point or a comma. `1,234` and
/// `1.234` may be either a fraction or thousands, so `finish` has the last word.
class NumberReader {
 public:
  /// `mark` is the user's choice, or 0. `usual_mark` is what the table's separator suggests.
  NumberReader(char mark, char usual_mark) : mark_(mark), usual_mark_(usual_mark) {}

  /// The number in a field of `line`, or nothing if it holds none.
  std::optional<Number> read(std::string_view field, std::size_t line) {
    if (!is_point_settled()) {
      if (const std::int64_t value = plain_digits(field); value >= 0) {
        return Number::whole(value);
      }
    } else if (Number number; read_plain_decimal(field, number)) {
      return number;
    }
    return read_with_marks(field, line);
  }

  /// The quick case of `read`, for a field with `short_decimal_reach` bytes after its start.
  [[gnu::always_inline]] bool read_short(std::string_view field, Number& number) const {
    const char* next = field.data();
    if (is_point_settled()) {
      return read_short_decimal(next, number) && next == field.data() + field.size();
    }
    std::uint32_t whole = 0;
    const bool has_digits = read_eight_digits(next, whole);
    number = Number::whole(whole);
    return has_digits && next == field.data() + field.size();
  }

  /// Fails if the numbers so far contradict each other, or leave the decimal mark in doubt.
  Result<> finish(
      std::string_view advice = "; say which with --decimal point or --decimal comma") const;

 private:
  /// The first number that used one of the marks as its decimal mark.
  struct Sighting {
    std::string field;
    std::size_t line = 0;
    /// Whether any such number could not have been a group of thousands.
    bool is_certain = false;
  };

  /// Whether one more number with a decimal point would tell `finish` nothing.
  bool is_point_settled() const { return point_.is_certain && mark_ != ','; }
  std::optional<Number> read_with_marks(std::string_view field, std::size_t line);
  void record(char mark, bool is_certain, std::string_view field, std::size_t line);

  char mark_;
  char usual_mark_;
  Sighting point_;
  Sighting comma_;
};

}  // namespace cairnway::io
