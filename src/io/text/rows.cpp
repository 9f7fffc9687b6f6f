#include "io/text/rows.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace cairnway::io {
namespace {

/// The position of a byte, or the text's size. Fields are too short for `memchr` to pay.
[[gnu::always_inline]] inline std::size_t find_byte(std::string_view text, char wanted) {
  const char* next = text.data();
  const char* const end = next + text.size();
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  for (; end - next >= 8 && std::endian::native == std::endian::little; next += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, next, sizeof bytes);
    bytes ^= static_cast<unsigned char>(wanted) * each_byte;
    if (const std::uint64_t zeros = (bytes - each_byte) & ~bytes & (0x80 * each_byte)) {
      return next - text.data() + std::countr_zero(zeros) / 8;
    }
  }
  while (next != end && *next != wanted) {
    ++next;
  }
  return next - text.data();
}

std::string_view without_padding(std::string_view field) {
  field = trimmed(field);
  while (field.starts_with(hard_space)) {
    field = trimmed(field.substr(hard_space.size()));
  }
  while (field.ends_with(hard_space)) {
    field = trimmed(field.substr(0, field.size() - hard_space.size()));
  }
  return field;
}

/// Without blanks or non-breaking spaces.
[[gnu::always_inline]] inline std::string_view unpadded(std::string_view field) {
  const auto is_ascii_text = [](char letter) { return static_cast<signed char>(letter) > ' '; };
  const bool is_bare =
      field.empty() || (is_ascii_text(field.front()) && is_ascii_text(field.back()));
  return is_bare ? field : without_padding(field);
}

Error unclosed_quote(const Row& row) {
  return error_at_line(row.line(), "a quotation mark is never closed");
}

Error stray_quote(const LineReader& lines) {
  return error_at_line(lines.number(),
                       "a quotation mark stands inside a field; write it twice, within quotes");
}

}  // namespace

bool RowSplitter::take_escaped(std::string_view& rest, LineReader& lines, Row& row) {
  std::string& field = row.unescaped_.emplace_front();
  while (true) {
    const std::size_t mark = rest.find('"');
    field.append(rest.substr(0, mark));
    if (mark == std::string_view::npos) {
      field += '\n';
      if (!lines.next(rest)) {
        return false;
      }
    } else if (rest.remove_prefix(mark + 1); rest.starts_with('"')) {
      field += '"';
      rest.remove_prefix(1);
    } else {
      row.add(unpadded(field));
      return true;
    }
  }
}

[[gnu::always_inline]] inline bool RowSplitter::take_quoted(std::string_view& rest,
                                                            LineReader& lines, Row& row) {
  const std::size_t size = find_byte(rest, '"');
  if (size == rest.size() || (size + 1 < rest.size() && rest[size + 1] == '"')) {
    return take_escaped(rest, lines, row);
  }
  row.add(unpadded(rest.substr(0, size)));
  rest.remove_prefix(size + 1);
  return true;
}

Result<> RowSplitter::split_at_blanks(std::string_view line, LineReader& lines, Row& row) {
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    if (word.front() == '"') {
      line = {word.data() + 1, word.size() - 1 + line.size()};
      if (!take_quoted(line, lines, row)) {
        return unclosed_quote(row);
      }
      if (!line.empty() && !is_blank(line.front())) {
        return stray_quote(lines);
      }
    } else if (word.front() == '#' && row.size_ >= 2) {
      break;
    } else if (const std::string_view field = unpadded(word); !field.empty()) {
      row.add(field);
    }
  }
  row.drop_empty_end();
  return {};
}

Result<> RowSplitter::split_at_separator(std::string_view line, LineReader& lines, Row& row) const {
  while (true) {
    std::size_t size = line.starts_with('"') ? 1 : find_byte(line, separator_);
    if (const std::string_view field = unpadded(line.substr(0, size)); field.starts_with('"')) {
      line.remove_prefix(field.data() + 1 - line.data());
      if (!take_quoted(line, lines, row)) {
        return unclosed_quote(row);
      }
      size = line.starts_with(separator_) ? 0 : find_byte(line, separator_);
      if (size > 0 && !unpadded(line.substr(0, size)).empty()) {
        return stray_quote(lines);
      }
    } else {
      row.add(field);
    }
    if (size == line.size()) {
      row.drop_empty_end();
      return {};
    }
    line.remove_prefix(size + 1);
  }
}

}  // namespace cairnway::io
