// The readers of networks, levels, pictures and rasters. An input is one or more files, with "\n@@
// " between them. Each begins with a line that holds its name, and the first goes on with read
// options such as `classes=costs.csv wrap`.
#include <algorithm>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cairnway/io/load_map.hpp"
#include "cairnway/io/text.hpp"

namespace cairnway {
namespace {

template <class Value>
void set_option(Value& member, std::string_view text) {
  if constexpr (std::is_same_v<Value, std::string>) {
    member = text;
  } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
    member.emplace_back(text);
  } else if constexpr (std::is_same_v<Value, std::optional<double>>) {
    member = parse_number(text);
  } else if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, std::optional<bool>>) {
    member = text != "no";
  } else {
    member = from_name<typename Value::value_type>(text);
  }
}

ReadOptions options_in(std::string_view line) {
  // Low limits keep each run short.
  ReadOptions options{.limits = {.max_bytes = 1 << 20, .max_cells = 1 << 14}};
  for (const std::string_view word : words_of(line)) {
    const std::vector<std::string_view> sides = split(word, '=');
    for_each_read_option(options, [&sides](const ReadOption& option, auto& member) {
      if (option.name == sides.front()) {
        set_option(member, sides.back());
      }
    });
  }
  return options;
}

/// Removes what comes before `mark`, and the mark.
std::string_view take_before(std::string_view& text, std::string_view mark) {
  const std::string_view before = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(before.size() + mark.size(), text.size()));
  return before;
}

void read_input(std::string_view input) {
  const ReadOptions options = options_in(input.substr(0, input.find('\n')));
  // Buffers of the exact size let the sanitizers see a read past the end of a file.
  std::vector<std::vector<char>> buffers;
  std::vector<MemoryFile> files;
  while (!input.empty()) {
    std::string_view bytes = take_before(input, "\n@@ ");
    const std::string_view line = take_before(bytes, "\n");
    const std::vector<char>& buffer = buffers.emplace_back(bytes.begin(), bytes.end());
    files.push_back({line.substr(0, line.find(' ')), {buffer.data(), buffer.size()}});
  }
  static_cast<void>(find_main_file(files, options));
  static_cast<void>(parse_map(files, options));
}

}  // namespace
}  // namespace cairnway

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cairnway::read_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
