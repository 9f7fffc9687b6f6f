#include "cairnway/io/json_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <new>
#include <stdexcept>

#include "core/utf8.hpp"
#include "io/numerals.hpp"

namespace cairnway {

JsonWriter& JsonWriter::value(std::string_view text) {
  constexpr std::size_t longest_escape = 6;
  char* out = room(text.size() * longest_escape + 2);
  *out++ = '"';
  while (!text.empty()) {
    if (const char letter = text[0]; letter > '"' && letter < 0x7f && letter != '\\') {
      *out++ = letter;
      text.remove_prefix(1);
      continue;
    }
    const Character character = first_character(text);
    if (!character.is_printable()) {
      out = fmt::format_to(out, FMT_COMPILE("\\u{:04x}"), std::uint32_t{character.code});
    } else if (character.size > 1) {
      out = std::copy_n(text.begin(), character.size, out);
    } else {
      if (text[0] == '"' || text[0] == '\\') {
        *out++ = '\\';
      }
      *out++ = text[0];
    }
    text.remove_prefix(character.size);
  }
  *out++ = '"';
  return finish(out);
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) {
    return number < 0 ? raw("\"-inf\"") : null();
  }
  if (std::abs(number) < 0x1p63) {
    if (const auto whole = static_cast<std::int64_t>(number);
        static_cast<double>(whole) == number) {
      return value(whole);
    }
  }
  return finish(fmt::format_to(room(longest_number), FMT_COMPILE("{}"), number));
}

JsonWriter& JsonWriter::whole(std::uint64_t bits, bool is_signed) {
  char* const start = room(longest_number);
  char* const limit = start + longest_number;
  if (bits < io::numeral_limit) {
    return finish(io::spell_whole(static_cast<std::uint32_t>(bits), start));
  }
  return finish(is_signed ? std::to_chars(start, limit, static_cast<std::int64_t>(bits)).ptr
                          : std::to_chars(start, limit, bits).ptr);
}

void JsonWriter::replace(std::size_t position, std::size_t count, std::string_view text) {
  room(text.size());
  char* const start = data_.get() + position;
  std::memmove(start + text.size(), start + count, size_ - position - count);
  std::memcpy(start, text.data(), text.size());
  size_ = size_ - count + text.size();
}

void JsonWriter::grow(std::size_t count) {
  if (size_ >= limit_) {
    throw std::length_error("the JSON is longer than its limit");
  }
  // realloc moves a large buffer by remapping its pages, where a new one would be copied.
  const std::size_t capacity =
      std::max({std::min(2 * capacity_, limit_), size_ + count + 1, std::size_t{1024}});
  char* const old = data_.release();
  char* const grown = static_cast<char*>(std::realloc(old, capacity));
  data_.reset(grown != nullptr ? grown : old);
  if (grown == nullptr) {
    throw std::bad_alloc();
  }
  capacity_ = capacity;
}

}  // namespace cairnway
