#pragma once

#include <string>
#include <vector>

#include "cairnway/io/json_writer.hpp"
#include "cli/command.hpp"

namespace cairnway {
class Graph;
}  // namespace cairnway

namespace cairnway::cli {

/// Where an argument or option goes.
enum class Purpose : std::uint8_t { request, reading, editing, command };

/// An argument or option that was given, with each value as it was typed.
struct Given {
  Field field;
  Purpose purpose = Purpose::command;
  std::vector<std::string> values;
};

/// A parsed command line.
struct CommandLine {
  /// Null if only `text` is wanted: the help or the version.
  const Command* command = nullptr;
  std::string text;
  std::vector<Given> given;
};

/// Parses the words after the program's name.
Result<CommandLine> parse_command_line(std::vector<std::string> words);

/// "--max-stops" for `max_stops`.
std::string option_name(std::string_view field_name);

/// Writes the option as a member of a JSON object, as its `Syntax` says. A table of places
/// may be read differently if they are on a `graph`.
Result<> write_as_field(const Given& given, JsonWriter& object, const Graph* graph = nullptr);

}  // namespace cairnway::cli
