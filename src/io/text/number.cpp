#include "io/text/number.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/utf8.hpp"

namespace cairnway::io {
namespace {

/// Doubles hold every integer up to here.
constexpr double largest_exact_integer = 0x1p53;

std::string_view without_sign(std::string_view text) {
  return text.starts_with('+') || text.starts_with('-') ? text.substr(1) : text;
}

std::optional<double> parse_with_mark(std::string_view text, char mark) {
  return mark == ',' ? parse_with_comma(text) : parse_number(text);
}

/// Whether `digits` is one to three digits and then groups of three, each after `separator`.
bool is_grouped(std::string_view digits, char separator) {
  digits = without_sign(digits);
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits.front() == '0') {
    return false;
  }
  for (std::size_t index = 0; index < digits.size(); ++index) {
    const bool is_gap = (digits.size() - index) % 4 == 0;
    if (is_gap ? digits[index] != separator : !is_digit(digits[index])) {
      return false;
    }
  }
  return true;
}

char other_mark(char mark) {
  return mark == '.' ? ',' : '.';
}

/// A number whose decimal mark is `mark` and whose thousands are set apart.
std::optional<double> parse_grouped(std::string_view text, char mark) {
  // Spreadsheets set thousands apart with spaces that do not break.
  std::string spaced;
  for (; !text.empty(); text.remove_prefix(first_character(text).size)) {
    const char32_t code = first_character(text).code;
    spaced += code == 0xa0 || code == 0x202f ? ' ' : text.front();
  }
  text = spaced;
  for (const char separator : {other_mark(mark), ' ', '\''}) {
    if (is_grouped(text.substr(0, text.find(mark)), separator)) {
      std::string plain(text);
      const auto end = plain.begin() + std::min(text.find(mark), text.size());
      plain.erase(std::remove(plain.begin(), end, separator), end);
      return parse_with_mark(plain, mark);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> parse_with_comma(std::string_view text) {
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return text.find('.') == std::string_view::npos ? parse_number(pointed) : std::nullopt;
}

std::optional<double> parse_with_either_mark(std::string_view text) {
  const auto value = parse_number(text);
  return value ? value : parse_with_comma(text);
}

std::optional<double> parse_finite(std::string_view text) {
  const auto value = parse_number(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<Number> parse_exact(std::string_view text) {
  if (Number number; read_plain_decimal(text, number)) {
    return number;
  }
  if (const auto integer = parse_integer(text)) {
    return Number::whole(*integer);
  }
  const auto real = parse_number(text);
  return real ? std::optional(Number::of(*real)) : std::nullopt;
}

bool is_missing_value(std::string_view field) {
  constexpr auto markers = std::to_array<std::string_view>(
      {"", "-", "?", "\\n", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "none", "null"});
  return field.size() <= 4 && std::ranges::find(markers, lower_case(field)) != markers.end();
}

bool looks_like_number(std::string_view field) {
  const auto number = NumberReader(0, '.').read(field, 0);
  return number && !std::isnan(number->real);
}

std::optional<std::int64_t> parse_whole_id(std::string_view text) {
  const std::string_view digits = without_sign(text);
  const bool has_leading_zero = digits.size() > 1 && digits[0] == '0' && is_digit(digits[1]);
  if (digits.empty() || !is_digit(digits[0]) || has_leading_zero || text.starts_with('+')) {
    return std::nullopt;
  }
  if (const auto integer = parse_integer(text)) {
    return integer;
  }
  const std::size_t mark = text.find_first_of(".,+");
  if (mark == std::string_view::npos || is_grouped(text, text[mark])) {
    return std::nullopt;
  }
  const auto real = parse_with_mark(text, text[mark] == ',' ? ',' : '.');
  if (!real || !Number::of(*real).is_integer) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*real);
}

Number Number::of(double value) {
  if (std::abs(value) <= largest_exact_integer) {
    if (const auto integer = static_cast<std::int64_t>(value);
        static_cast<double>(integer) == value) {
      return whole(integer);
    }
  }
  return {value, 0, false};
}

std::optional<Number> NumberReader::read_with_marks(std::string_view field, std::size_t line) {
  const auto is_mark = [](char letter) { return letter == '.' || letter == ','; };
  const auto last_mark = std::find_if(field.rbegin(), field.rend(), is_mark);
  const bool has_mark = last_mark != field.rend();
  if (const auto integer = has_mark ? std::nullopt : parse_integer(field)) {
    return Number::whole(*integer);
  }
  char mark = mark_;
  if (mark == 0) {
    mark = has_mark ? *last_mark : '.';
  }
  if (const auto value = parse_with_mark(field, mark)) {
    if (has_mark) {
      record(mark, mark == usual_mark_ || !is_grouped(field, mark), field, line);
    }
    return Number::of(*value);
  }
  // A mark that comes twice can only set thousands apart.
  if (mark_ == 0 && std::ranges::count(field, mark) > 1) {
    mark = other_mark(mark);
  }
  if (const auto value = parse_grouped(field, mark)) {
    if (has_mark) {
      record(mark, true, field, line);
    }
    return Number::of(*value);
  }
  return std::nullopt;
}

void NumberReader::record(char mark, bool is_certain, std::string_view field, std::size_t line) {
  Sighting& sighting = mark == '.' ? point_ : comma_;
  if (sighting.line == 0) {
    sighting.field = field;
    sighting.line = line;
  }
  sighting.is_certain |= is_certain;
}

Result<> NumberReader::finish(std::string_view advice) const {
  if (mark_ != 0) {
    return {};
  }
  if (point_.line != 0 && comma_.line != 0) {
    return error_at_line(comma_.line, quote(comma_.field) + " and " + quote(point_.field) +
                                          " on line " + std::to_string(point_.line) +
                                          " disagree about the decimal mark" + std::string(advice));
  }
  const Sighting& unusual = usual_mark_ == '.' ? comma_ : point_;
  if (unusual.line != 0 && !unusual.is_certain) {
    return error_at_line(unusual.line, quote(unusual.field) +
                                           " may have a decimal mark or a thousands separator" +
                                           std::string(advice));
  }
  return {};
}

}  // namespace cairnway::io
