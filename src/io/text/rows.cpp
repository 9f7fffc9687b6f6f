#include "io/text/rows.hpp"

#include <csv.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>

namespace cairnway::io {
namespace {

/// As `std::find`, eight bytes at a time: fields are too short for `memchr` to pay.
inline const char* find_byte(const char* next, const char* end, char wanted) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  for (; end - next >= 8 && std::endian::native == std::endian::little; next += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, next, sizeof bytes);
    bytes ^= static_cast<unsigned char>(wanted) * each_byte;
    if (const std::uint64_t zeros = (bytes - each_byte) & ~bytes & (0x80 * each_byte)) {
      return next + std::countr_zero(zeros) / 8;
    }
  }
  while (next != end && *next != wanted) {
    ++next;
  }
  return next;
}

/// Without blanks or the non-breaking spaces that come with text copied from web pages.
inline std::string_view unpadded(std::string_view field) {
  constexpr std::string_view hard_space = "\xc2\xa0";
  field = trimmed(field);
  while (field.starts_with(hard_space)) {
    field = trimmed(field.substr(hard_space.size()));
  }
  while (field.ends_with(hard_space)) {
    field = trimmed(field.substr(0, field.size() - hard_space.size()));
  }
  return field;
}

/// What libcsv's callbacks fill.
struct QuotedRow {
  std::vector<std::string>* fields;
  bool keeps_empty_fields;
  bool is_complete = false;
};

void on_field(void* bytes, std::size_t size, void* context) {
  const auto& row = *static_cast<QuotedRow*>(context);
  if (bytes != nullptr) {
    row.fields->emplace_back(static_cast<const char*>(bytes), size);
  } else if (row.keeps_empty_fields) {
    row.fields->emplace_back();
  }
}

void on_row_end(int /*terminator*/, void* context) {
  static_cast<QuotedRow*>(context)->is_complete = true;
}

}  // namespace

Result<> RowSplitter::split(std::string_view line, LineReader& lines, Row& row) const {
  if (split_plain(line, lines.number(), row)) {
    return {};
  }
  return split_quoted(line, lines, row);
}

bool RowSplitter::split_plain(std::string_view line, std::size_t line_number, Row& row) const {
  row.size_ = 0;
  row.line_ = line_number;
  return separator_ == any_blanks ? split_at_blanks(line, row) : split_at_separator(line, row);
}

bool RowSplitter::split_at_blanks(std::string_view line, Row& row) const {
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    if (word.front() == '"') {
      return false;
    }
    if (word.front() == '#' && row.size_ >= 2) {
      break;
    }
    if (const std::string_view field = unpadded(word); !field.empty()) {
      row.add(field);
    }
  }
  return true;
}

bool RowSplitter::split_at_separator(std::string_view line, Row& row) const {
  const char* const end = line.data() + line.size();
  std::size_t filled = 0;
  for (const char* first = line.data();;) {
    const char* last = find_byte(first, end, separator_);
    std::string_view field = unpadded({first, static_cast<std::size_t>(last - first)});
    if (field.starts_with('"')) {
      const char* const closing = find_byte(field.data() + 1, end, '"');
      if (closing == end || (closing + 1 != end && closing[1] != separator_)) {
        return false;
      }
      field = unpadded({field.data() + 1, static_cast<std::size_t>(closing - field.data() - 1)});
      last = closing + 1;
    }
    row.add(field);
    filled = field.empty() ? filled : row.size_;
    if (last == end) {
      row.size_ = filled;
      return true;
    }
    first = last + 1;
  }
}

Result<> RowSplitter::split_quoted(std::string_view line, LineReader& lines, Row& row) const {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_EMPTY_IS_NULL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> release(&parser, csv_free);
  csv_set_delim(&parser, separator_);

  row.unquoted_.clear();
  QuotedRow quoted{&row.unquoted_, separator_ != any_blanks};
  const auto feed = [&](std::string_view bytes) {
    // libcsv grows its buffer by a fixed step, which would be quadratic in a long field.
    csv_set_blk_size(&parser, std::max(bytes.size(), csv_get_buffer_size(&parser)) + 2);
    return csv_parse(&parser, bytes.data(), bytes.size(), on_field, on_row_end, &quoted) ==
           bytes.size();
  };
  std::string spaced;
  while (true) {
    if (separator_ == any_blanks) {
      spaced = line;
      std::ranges::replace(spaced, '\t', ' ');
      line = spaced;
    }
    if (!feed(line) || !feed("\n")) {
      return error_at_line(lines.number(),
                           "a quotation mark stands inside a field; write it twice, within quotes");
    }
    if (quoted.is_complete) {
      break;
    }
    if (!lines.next(line)) {
      return error_at_line(row.line_, "a quotation mark is never closed");
    }
  }

  row.size_ = 0;
  for (const std::string& field : row.unquoted_) {
    row.add(unpadded(field));
  }
  while (!row.empty() && row[row.size_ - 1].empty()) {
    --row.size_;
  }
  return {};
}

}  // namespace cairnway::io
