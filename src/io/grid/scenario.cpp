#include "cairnway/io/scenario.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/grid/text_grid.hpp"

namespace cairnway {
namespace {

namespace fs = std::filesystem;
using Words = std::span<const std::string_view>;

/// The files' own costs were summed in floating point, some from a shortened square root of 2.
constexpr double relative_tolerance = 1e-7;

/// How finely a number is written.
struct Digits {
  int significant = 0;
  /// The power of ten of the last digit.
  int last_place = 0;
};

Digits digits_of(std::string_view number) {
  const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
  const std::string_view mantissa = number.substr(0, mark);
  const auto exponent = mark < number.size() ? parse_integer(number.substr(mark + 1)) : 0;
  const std::size_t point = std::min(mantissa.find('.'), mantissa.size() - 1);
  const std::size_t first = std::min(mantissa.find_first_of("123456789"), mantissa.size());
  const auto significant = std::count_if(mantissa.begin() + first, mantissa.end(),
                                         [](char digit) { return digit != '.'; });
  const auto decimals = static_cast<std::int64_t>(mantissa.size() - 1 - point);
  const std::int64_t place = std::clamp<std::int64_t>(exponent.value_or(0), -400, 400) - decimals;
  return {static_cast<int>(significant), static_cast<int>(place)};
}

class ScenarioReader {
 public:
  ScenarioReader(std::string_view bytes, const fs::path& path) : lines_(bytes), path_(path) {}

  Result<Scenario> read() {
    while (const auto line = lines_.next_filled()) {
      CAIRNWAY_TRY(read_line(*line));
    }
    if (scenario_.queries.empty()) {
      return file_error(path_, "the scenario has no queries");
    }
    set_tolerances();
    return std::move(scenario_);
  }

 private:
  Error error(std::string_view message) const {
    return file_error(path_, message, lines_.number());
  }

  Result<> read_line(std::string_view line) {
    const auto words = words_of(line);
    const std::string key = lower_case(words.front());
    if (key == "version" || key.starts_with('#')) {
      return {};
    }
    if (in_commands_) {
      return read_command(key, words);
    }
    if (parse_number(key)) {
      return read_static_query(words);
    }
    return read_setting(key, trimmed(line.substr(key.size())));
  }

  /// The words are a bucket, the map's name (which may hold spaces), its size and the query.
  Result<> read_static_query(Words words) {
    if (words.size() < 9) {
      return error("a query needs 9 fields (bucket, map, width, height, start, goal, cost), not " +
                   std::to_string(words.size()));
    }
    const Words numbers = words.last(7);
    const std::string_view name = trimmed({&words[1].front(), &numbers[0].front()});
    if (scenario_.queries.empty()) {
      scenario_.map = name;
      scenario_.shape.width = side(numbers[0]).value_or(0);
      scenario_.shape.height = side(numbers[1]).value_or(0);
    } else if (name != scenario_.map) {
      return error("a scenario runs on one map, but this one names " + quote(scenario_.map) +
                   " and " + quote(name));
    }
    return read_query(numbers.last(5));
  }

  Result<> read_query(Words words) {
    std::array<double, 5> numbers{};
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const auto number = parse_number(words[index]);
      if (!number || !std::isfinite(*number)) {
        return error(quote(words[index]) + " is not a number");
      }
      numbers[index] = *number;
    }
    ScenarioQuery query{.start = {numbers[0], numbers[1]}, .goal = {numbers[2], numbers[3]}};
    query.line = lines_.number();
    if (numbers[4] > 0 || (numbers[4] == 0 && query.start == query.goal)) {
      query.cost = numbers[4];
    }
    scenario_.queries.push_back(query);
    digits_.push_back(digits_of(words[4]));
    return {};
  }

  static std::optional<std::int32_t> side(std::string_view word) {
    const std::int64_t number = parse_integer(word).value_or(-1);
    if (number < 0 || number > max_grid_side) {
      return std::nullopt;
    }
    return static_cast<std::int32_t>(number);
  }

  /// A line of a dynamic scenario's header.
  Result<> read_setting(const std::string& key, std::string_view value) {
    if (!scenario_.queries.empty()) {
      return error("expected a query, not " + quote(key));
    }
    if (key == "width" || key == "height") {
      if (!side(value)) {
        return error("the " + key + " must be from 1 to " + std::to_string(max_grid_side) +
                     ", not " + quote(value));
      }
      (key == "width" ? scenario_.shape.width : scenario_.shape.height) = *side(value);
    } else if (key == "cost") {
      const std::string lower = lower_case(value);
      const auto names = words_of(lower);
      const auto octile = std::find(names.begin(), names.end(), "octile");
      cost_column_ = octile == names.end() ? 1 : std::max<std::size_t>(1, octile - names.begin());
    } else if (key == "patch") {
      return read_patches(path_.parent_path() / fs::path(value).filename());
    } else if (key == "commands") {
      in_commands_ = true;
      const auto allowed = check_grid_size(scenario_.shape.width, scenario_.shape.height);
      return allowed ? allowed : error(allowed.error().message);
    } else {
      return error("this is not a scenario: a line begins with " + quote(key));
    }
    return {};
  }

  Result<> read_patches(const fs::path& path) {
    const auto bytes = read_file(path);
    CAIRNWAY_TRY(bytes);
    const Palette palette = moving_ai_palette();
    LineReader lines(*bytes);
    while (const auto line = lines.next_filled()) {
      const std::string key = lower_case(words_of(*line).front());
      if (key == "type" || key == "patches") {
        continue;
      }
      if (key != "patch") {
        return file_error(path, "expected 'patch', not " + quote(*line), lines.number());
      }
      const auto text = read_moving_ai_rows(lines, path);
      CAIRNWAY_TRY(text);
      for (std::size_t y = 0; y < text->rows.size(); ++y) {
        for (const char& symbol : text->rows[y]) {
          if (!palette.find({&symbol, 1})) {
            return file_error(path, palette.unknown_tile({&symbol, 1}).message,
                              text->first_line + y);
          }
        }
      }
      scenario_.patches.emplace_back(text->rows.begin(), text->rows.end());
    }
    return {};
  }

  Result<> read_command(const std::string& key, Words words) {
    if (key == "q" && words.size() > 5 + cost_column_) {
      return read_query(
          std::array{words[2], words[3], words[4], words[5], words[5 + cost_column_]});
    }
    if (key != "p" || words.size() != 5) {
      return error("expected 'P bucket patch x y' or 'Q bucket x y x y cost'");
    }
    const std::int64_t patch = parse_integer(words[2]).value_or(-1);
    if (patch < 0 || patch >= std::ssize(scenario_.patches)) {
      return error("there is no patch " + quote(words[2]));
    }
    const auto& rows = scenario_.patches[static_cast<std::size_t>(patch)];
    const auto x = side(words[3]);
    const auto y = side(words[4]);
    if (!x || !y || *x + std::ssize(rows[0]) > scenario_.shape.width ||
        *y + std::ssize(rows) > scenario_.shape.height) {
      return error("the patch does not lie inside the world");
    }
    scenario_.changes.push_back(
        {scenario_.queries.size(), static_cast<std::size_t>(patch), {*x, *y}});
    return {};
  }

  /// A cost without decimals has lost its trailing zeros, and is as fine as the file's others.
  void set_tolerances() {
    Digits finest;
    for (const Digits digits : digits_) {
      finest.significant = std::max(finest.significant, digits.significant);
      finest.last_place = std::min(finest.last_place, digits.last_place);
    }
    for (std::size_t index = 0; index < digits_.size(); ++index) {
      const Digits digits = digits_[index];
      const int place = digits.last_place != 0
                            ? digits.last_place
                            : std::max(finest.last_place, digits.significant - finest.significant);
      ScenarioQuery& query = scenario_.queries[index];
      query.tolerance = 0.5 * std::pow(10.0, place) + relative_tolerance * query.cost.value_or(0);
    }
  }

  LineReader lines_;
  const fs::path& path_;
  Scenario scenario_;
  std::vector<Digits> digits_;
  bool in_commands_ = false;
  /// Counted from 1.
  std::size_t cost_column_ = 1;
};

}  // namespace

Result<Scenario> parse_scenario(std::string_view bytes, const fs::path& path) {
  return ScenarioReader(bytes, path).read();
}

Result<Scenario> read_scenario(const fs::path& path) {
  const auto bytes = read_file(path);
  CAIRNWAY_TRY(bytes);
  return parse_scenario(*bytes, path);
}

Result<fs::path> find_scenario_map(const Scenario& scenario, const fs::path& path) {
  std::string named = scenario.map;
  std::replace(named.begin(), named.end(), '\\', '/');
  const fs::path folder = path.parent_path();
  const fs::path beside = folder / fs::path(named).filename();
  for (const fs::path& candidate :
       {beside, fs::path(beside) += ".gz", folder / named, folder / stem_of(path)}) {
    if (std::error_code ignored; fs::is_regular_file(candidate, ignored) && candidate != path) {
      return candidate;
    }
  }
  return file_error(path, "its map " + quote(scenario.map) + " is not beside it; add --map FILE");
}

}  // namespace cairnway
