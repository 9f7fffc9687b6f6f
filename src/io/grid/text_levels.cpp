#include <algorithm>
#include <utility>

#include "io/grid/text_grid.hpp"
#include "io/readers.hpp"

namespace cairnway::io {
namespace {

struct TextLevel {
  std::string_view title;
  TextRows text;
};

/// Such as "Author: Ann", which collections put beside their levels.
bool is_remark(std::string_view line) {
  return !trimmed(line).starts_with('#') && line.find(": ") != std::string_view::npos;
}

/// Each level follows a line "; TITLE", as in collections of Sokoban levels.
std::vector<TextLevel> split_levels(std::string_view bytes) {
  std::vector<TextLevel> levels;
  std::string_view title;
  bool is_in_level = false;
  bool has_titles = false;
  LineReader lines(bytes);
  for (std::string_view line; lines.next(line);) {
    // Words above the first title describe the collection.
    if (line.starts_with(';') && !std::exchange(has_titles, true)) {
      std::erase_if(levels, [](const TextLevel& level) {
        return !trimmed(level.text.rows.front()).starts_with('#');
      });
    }
    if (line.starts_with(';') || trimmed(line).empty() || is_remark(line)) {
      title = line.starts_with(';') ? trimmed(line.substr(1)) : title;
      is_in_level = false;
      continue;
    }
    if (!std::exchange(is_in_level, true)) {
      levels.push_back({std::exchange(title, {}), {{}, lines.number()}});
    }
    levels.back().text.rows.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
  }
  return levels;
}

Result<std::size_t> choose_level(const std::vector<TextLevel>& levels, std::string_view wanted) {
  const auto titled = std::ranges::find(levels, wanted, &TextLevel::title);
  if (wanted.empty() || titled != levels.end()) {
    return wanted.empty() ? 0 : titled - levels.begin();
  }
  // Where titles are numbers, a position would be mistaken for one.
  const auto index = parse_integer(wanted);
  if (index >= 0 && index < std::ssize(levels) && !parse_integer(levels[*index].title)) {
    return *index;
  }
  return Error{"there is no level " + quote(wanted) + "; they run from " +
               quote(levels.front().title) + " to " + quote(levels.back().title)};
}

}  // namespace

bool begins_as_text_levels(std::string_view bytes) {
  LineReader lines(bytes);
  constexpr std::size_t longest_preface = 40;
  bool has_title = false;
  for (auto line = lines.next_filled(); line; line = lines.next_filled()) {
    if (line->starts_with(';')) {
      has_title = true;
    } else if (has_title ? !is_remark(*line)
                         : line->starts_with('#') || lines.number() > longest_preface) {
      return has_title && line->starts_with("##");
    }
  }
  return false;
}

Result<MapFile> read_text_levels(const Source& source) {
  std::vector<TextLevel> levels = split_levels(source.bytes);
  if (levels.empty()) {
    return source.error("the file has no levels");
  }
  const auto chosen = choose_level(levels, source.options.level);
  if (!chosen) {
    return source.error(chosen.error().message);
  }
  // Such files leave out the floor beyond a row's last wall.
  TextRows& text = levels[*chosen].text;
  const std::size_t width = std::ranges::max(text.rows, {}, &std::string_view::size).size();
  if (const auto size = check_cells(source.options.limits, static_cast<std::int64_t>(width),
                                    std::ssize(text.rows));
      !size) {
    return source.error(size.error().message);
  }
  std::vector<std::string> padded(text.rows.begin(), text.rows.end());
  for (std::size_t row = 0; row < padded.size(); ++row) {
    padded[row].resize(width, ' ');
    text.rows[row] = padded[row];
  }
  auto file = map_from_rows(source, text, Palette::plain_text());
  if (file && source.options.level.empty() && levels.size() > 1) {
    file->notes.push_back({"levels", "the first of " + std::to_string(levels.size()) +
                                         "; --level picks one from " + quote(levels.front().title) +
                                         " to " + quote(levels.back().title)});
  }
  return file;
}

}  // namespace cairnway::io
