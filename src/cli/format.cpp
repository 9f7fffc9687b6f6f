#include "cli/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cairnway/io/text.hpp"
#include "core/utf8.hpp"

namespace cairnway::cli {
namespace {

std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); text.remove_prefix(first_character(text).size)) {
    ++count;
  }
  return count;
}

std::string three_digits(double value, std::string_view unit) {
  const int decimals = value < 10 ? 2 : (value < 100 ? 1 : 0);
  return fmt::format("{:.{}f} {}", value, decimals, unit);
}

}  // namespace

std::string cost_text(double cost) {
  if (std::isinf(cost)) {
    return cost > 0 ? "-" : "-inf";
  }
  if (std::abs(cost) < 1e15 && cost == std::floor(cost)) {
    return fmt::format("{:.0f}", cost);
  }
  if (std::abs(cost) >= 1e5 && std::abs(cost) < 1e15) {
    return fmt::format("{:.2f}", cost);
  }
  return fmt::format("{:.7g}", cost);
}

std::string count_text(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return digits;
}

std::string count_text(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : "s");
}

std::string time_text(double microseconds) {
  if (microseconds < 1e3) {
    return three_digits(microseconds, "us");
  }
  return microseconds < 1e6 ? three_digits(microseconds / 1e3, "ms")
                            : three_digits(microseconds / 1e6, "s");
}

std::string bytes_text(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size < 1e3) {
    return fmt::format("{} B", bytes);
  }
  if (size < 1e6) {
    return three_digits(size / 1e3, "kB");
  }
  return size < 1e9 ? three_digits(size / 1e6, "MB") : three_digits(size / 1e9, "GB");
}

std::string table_text(const std::vector<std::vector<std::string>>& rows,
                       std::size_t left_columns) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], character_count(printable(row[column])));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      const std::string padding(widths[column] - character_count(cell), ' ');
      line += column < left_columns ? cell + padding : padding + cell;
      line += "  ";
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace cairnway::cli
