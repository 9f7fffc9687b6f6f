#pragma once

#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/io/map_file.hpp"
#include "protocol/field.hpp"

namespace cairnway::cli {

class Invocation;

/// Does a command's work. The status, or the error's, decides the exit status.
using Action = Result<Status> (*)(Invocation& invocation);

/// A positional argument. One called `map` is loaded before the command runs, and brings the
/// options for reading and editing maps with it.
struct Argument {
  Field field;
  bool required = true;
};

inline constexpr Argument map_argument{{"map", Syntax::text, "MAP", "The map's file"}};
inline constexpr Argument start_argument{
    {"start", Syntax::place, "START", "A cell or point X,Y, a node or a name"}};
inline constexpr Argument goal_argument{
    {"goal", Syntax::place, "GOAL", "Where to go, written as START is"}};

/// A command of the program. Each has `--json` and `--threads`.
struct Command {
  std::string_view name;
  std::string_view summary;
  /// Lines for the end of `--help`.
  std::string_view examples;
  std::vector<Argument> arguments;
  /// The type of request whose fields are its options, if there is one. Its answer is what `--json`
  /// prints and what `--out FILE.json` writes.
  std::string_view request;
  /// Its own options, which are not sent in the request.
  std::vector<Field> options;
  /// What `--out` writes, for `--help`. Empty if it has no `--out`.
  std::string_view out;
  /// Null if the views for each kind of map do the work.
  Action run = nullptr;
};

/// Shows people one command's result on one kind of map, and writes what `--out` asks for.
struct View {
  std::string_view command;
  MapKind kind = MapKind::grid;
  Action show = nullptr;
  /// The extensions that it writes for `--out`, with their dots. Others are refused before it runs.
  std::vector<std::string_view> extensions;
};

/// Every command, in the order of `--help`, and every view.
struct Program {
  std::vector<Command> commands;
  std::vector<View> views;
};

const Program& program();

/// The fields of a type of request on any kind of map, without repeats.
std::vector<Field> request_fields(std::string_view type);

/// Adds the commands that several kinds of map share.
void add_common_commands(Program& program);

}  // namespace cairnway::cli
