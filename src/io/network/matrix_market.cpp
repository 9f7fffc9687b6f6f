#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/network/network.hpp"
#include "io/network/weights.hpp"

namespace cairnway::io {
namespace {

/// What the first line and the size line declare.
struct MatrixKind {
  bool is_dense = false;
  bool is_pattern = false;
  bool is_symmetric = false;
  bool is_skew = false;
  NodeId size = 0;
  std::uint64_t entries = 0;
};

bool next_data_line(LineReader& lines, std::string_view& line) {
  while (lines.next(line)) {
    line = trimmed(line);
    if (!line.empty() && line.front() != '%') {
      return true;
    }
  }
  return false;
}

Result<MatrixKind> read_banner(std::string_view line) {
  const std::string banner = lower_case(line);
  line = banner;
  if (!take_word(line).ends_with("%matrixmarket") || take_word(line) != "matrix") {
    return Error{"expected '%%MatrixMarket matrix coordinate real general' or the like"};
  }
  const std::string_view layout = take_word(line);
  const std::string_view field = take_word(line);
  const std::string_view symmetry = take_word(line);
  if (layout != "coordinate" && layout != "array") {
    return Error{"the layout must be coordinate or array, not " + quote(layout)};
  }
  if (field != "real" && field != "double" && field != "integer" && field != "pattern") {
    return Error{"weights must be real, integer or pattern, not " + quote(field)};
  }
  if (symmetry != "general" && symmetry != "symmetric" && symmetry != "skew-symmetric") {
    return Error{"the matrix must be general, symmetric or skew-symmetric, not " + quote(symmetry)};
  }
  return MatrixKind{layout == "array", field == "pattern", symmetry == "symmetric",
                    symmetry == "skew-symmetric"};
}

Result<> read_size(std::string_view line, const NetworkSource& source, MatrixKind& kind) {
  const auto rows = parse_integer(take_word(line));
  const auto columns = parse_integer(take_word(line));
  const auto entries = kind.is_dense ? 0 : parse_integer(take_word(line));
  if (!rows || !columns || !entries || *entries < 0) {
    return Error{kind.is_dense ? "expected 'ROWS COLUMNS'" : "expected 'ROWS COLUMNS ENTRIES'"};
  }
  if (*rows != *columns) {
    return Error{"a graph's matrix is square, but this has " + std::to_string(*rows) +
                 " rows and " + std::to_string(*columns) + " columns"};
  }
  CAIRNWAY_TRY(check_declared_nodes(*rows, source));
  kind.size = static_cast<NodeId>(*rows);
  kind.entries = *entries;
  if (kind.is_dense) {
    const std::uint64_t below_diagonal = *rows * (*rows - 1) / 2;
    kind.entries = kind.is_skew ? below_diagonal : below_diagonal + *rows;
    kind.entries += kind.is_skew || kind.is_symmetric ? 0 : below_diagonal;
  }
  return {};
}

/// Moves past a value that a double holds as exactly as `parse_exact` would.
[[gnu::always_inline]] inline bool read_tidy_value(const char*& next, const char* end,
                                                   Number& number) {
  const char* const start = next;
  if (read_short_decimal(next, number) && is_blank(*next)) {
    return true;
  }
  double value = 0;
  // The line's end is still to be read.
  const auto parsed = std::from_chars(start, end - 2, value);
  next = parsed.ptr;
  number = Number::of(value);
  return parsed.ec == std::errc() && std::abs(value) < 0x1p53;
}

class EntryReader {
 public:
  EntryReader(const MatrixKind& kind, EdgeWriter& writer, bool is_directed)
      : kind_(kind),
        writer_(writer),
        mirrors_(kind.is_skew || (kind.is_symmetric && is_directed)),
        row_(kind.is_skew ? 1 : 0) {}

  Result<> read(Words words) {
    if (!kind_.is_dense) {
      const std::int64_t row = words.take_position(kind_.size);
      const std::int64_t column = row == 0 ? 0 : words.take_position(kind_.size);
      if (column == 0) {
        return Error{quote(words.take()) + " is not a row or column from 1 to " +
                     std::to_string(kind_.size)};
      }
      row_ = static_cast<NodeId>(row - 1);
      column_ = static_cast<NodeId>(column - 1);
    }
    const std::string_view value = mirrors_ ? Words(words).take() : "";
    CAIRNWAY_TRY(writer_.add(row_, column_, words));
    if (mirrors_ && row_ != column_) {
      CAIRNWAY_TRY(add_mirror(value));
    }
    // An array runs down its columns, from the diagonal if only one triangle is stored.
    if (kind_.is_dense && ++row_ == kind_.size) {
      ++column_;
      row_ = kind_.is_symmetric || kind_.is_skew ? column_ + (kind_.is_skew ? 1 : 0) : 0;
    }
    return {};
  }

  /// Reads up to `most` entries while lines are as programs write them, and returns how many.
  std::uint64_t read_tidy(LineReader& lines, std::uint64_t most) {
    if (kind_.is_dense || mirrors_ || !(writer_.is_plain() || kind_.is_pattern)) {
      return 0;
    }
    std::uint64_t count = 0;
    while (count < most && read_tidy_entry(lines)) {
      ++count;
    }
    return count;
  }

 private:
  [[gnu::always_inline]] bool read_tidy_entry(LineReader& lines) {
    const std::string_view text = lines.rest();
    const char* next = text.data();
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    if (std::ssize(text) < 3 * short_decimal_reach || !read_eight_digits(next, row) ||
        !take_byte(next, ' ') || !read_eight_digits(next, column) || row - 1 >= kind_.size ||
        column - 1 >= kind_.size) {
      return false;
    }
    Number weight;
    if (!kind_.is_pattern &&
        (!take_byte(next, ' ') || !read_tidy_value(next, text.data() + text.size(), weight))) {
      return false;
    }
    if (!take_line_end(next)) {
      return false;
    }
    if (kind_.is_pattern) {
      writer_.append(row - 1, column - 1);
    } else {
      writer_.append(row - 1, column - 1, weight);
    }
    lines.skip_line(next - text.data());
    return true;
  }

  Result<> add_mirror(std::string_view value) {
    const auto number = kind_.is_skew ? parse_number(value) : std::nullopt;
    return number ? writer_.add(column_, row_, Number::of(0 - *number), value)
                  : writer_.add(column_, row_, value);
  }

  const MatrixKind& kind_;
  EdgeWriter& writer_;
  /// Whether each entry stands for a second edge.
  bool mirrors_;
  NodeId row_;
  NodeId column_ = 0;
};

}  // namespace

Result<Network> read_matrix_market(const NetworkSource& source) {
  LineReader lines(source.text);
  std::string_view line;
  while (lines.next(line) && trimmed(line).empty()) {
  }
  auto kind = read_banner(line);
  if (!kind) {
    return error_at_line(lines.number(), kind.error().message);
  }
  const bool has_size = next_data_line(lines, line);
  if (const auto size = read_size(has_size ? line : "", source, *kind); !size) {
    return error_at_line(lines.number(), size.error().message);
  }

  Network network;
  network.header.directed = !kind->is_symmetric || source.options.directed;
  network.header.node_count = kind->size;
  network.header.names = NodeNames(1);
  network.edges.reserve(std::min<std::uint64_t>(kind->entries, source.text.size() / 4));
  NetworkOptions options = source.options;
  auto weight = choose_only_weight(kind->is_pattern ? "" : "the matrix's values", options);
  CAIRNWAY_TRY(weight);
  if (kind->is_dense) {
    if (!weight->column) {
      return Error{"only its values say where an array has edges, so --weight does not apply"};
    }
    options.zeros = options.zeros.value_or(Zeros::no_edge);
  }
  EdgeWriter writer(network, *std::move(weight), options);
  EntryReader reader(*kind, writer, network.header.directed);
  std::uint64_t entries = 0;
  while (next_data_line(lines, line) && ++entries <= kind->entries) {
    if (const auto read = reader.read({line, source.text}); !read) {
      return error_at_line(lines.number(), read.error().message);
    }
    entries += reader.read_tidy(lines, kind->entries - entries);
  }
  if (entries != kind->entries) {
    return error_at_line(lines.number(),
                         "the size line declares " + std::to_string(kind->entries) +
                             " entries, but there are " +
                             (entries > kind->entries ? "more" : std::to_string(entries)));
  }
  writer.finish();
  return network;
}

}  // namespace cairnway::io
