#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cairnway/protocol/session.hpp"
#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "protocol/request.hpp"

namespace cairnway {
class Canvas;
class OutputFile;
}  // namespace cairnway

namespace cairnway::cli {

/// One run of a command: its options, its map, and the ways to give its result.
class Invocation {
 public:
  Invocation(const CommandLine& line, Console& console);
  /// Runs the command.
  Result<Status> run();

  /// The request that the options spell, for a command that has a request type.
  const Request& request() const { return request_; }
  /// The command's own options and arguments, as fields.
  const Request& options() const { return options_; }
  /// Fails if one of them is given that a `path` request on this kind of map does not take. It is
  /// for commands that offer the options of a grid's path on every kind of map.
  Result<> refuse_grid_options() const;
  /// The threads that `--threads` allows, and the progress line.
  const Job& job() const { return session_->options().job; }
  Session& session() { return *session_; }
  Console& console() { return console_; }

  /// The map that was loaded last: the MAP argument, unless the command has loaded another.
  OpenMap& open_map() const { return *map_; }
  MapFile& file() const;
  /// Reads a map with the read options that were given, and adds it to the session.
  Result<> load(const std::filesystem::path& path);
  /// Gives up the map that was loaded last, which the session must not be asked about again.
  MapFile take_file();
  /// Fails if an option for reading or editing a map was given. For when there is no map.
  Result<> check_no_map_options() const;
  /// Adds a map that the command has made, and applies the edits that were given.
  Result<> use_map(std::string name, MapFile file);

  /// Sends the request, once, and returns its answer. A status that means bad input is an error.
  Result<Json> ask();
  /// The status of the answer that `ask` returned.
  Status status() const { return *status_; }
  /// For a view that has done the work itself: where to write the answer, so that none is asked
  /// for.
  JsonWriter& answer_instead(Status status) {
    status_ = status;
    return answer_;
  }

  /// Prints for people. With `--json` it prints nothing.
  void print(std::string_view text);
  /// Prints a name and a value on a line, in columns. The value is made printable.
  void print_fact(std::string_view name, std::string_view value);
  /// Prints the reader's notes as facts, once. They follow a view that has not placed them.
  void print_notes();
  /// For a command without a request type: prints this for `--json` and writes it for `--out
  /// FILE.json`.
  Result<> give_json(std::string_view json);
  bool wants_json() const { return wants_json_; }

  /// The file that `--out` names, and its extension in lower case; both empty without `--out`.
  const std::filesystem::path& out() const { return out_; }
  const std::string& out_extension() const { return out_extension_; }
  /// Fails unless there is no `--out` or it has one of these extensions.
  Result<> check_out(std::span<const std::string_view> extensions) const;
  bool wants_picture() const { return out_extension_ == ".png" || out_extension_ == ".svg"; }
  /// Writes the file that `--out` names, and says so.
  Result<> save(std::string_view bytes);
  Result<> save(const Canvas& picture);
  /// The same for a file that is written piece by piece.
  Result<> save(FunctionRef<Result<>(OutputFile&)> write);

 private:
  const Graph* graph_or_null() const;
  Result<Request> gather(Purpose purpose, JsonParser& parser) const;
  Result<> set_up();
  Result<> check_out_is_no_input() const;
  Result<> apply_edit(const Given& given);
  Result<Status> show();
  Result<Status> show(const View& view);
  void send();
  Result<Status> give_answer();

  const CommandLine& line_;
  Console& console_;
  JsonParser request_parser_;
  JsonParser options_parser_;
  JsonParser answer_parser_;
  Request request_{Json()};
  Request options_{Json()};
  bool wants_json_ = false;
  bool has_printed_notes_ = false;
  std::filesystem::path out_;
  std::string out_extension_;
  std::unique_ptr<ThreadPool> threads_;
  std::optional<Session> session_;
  std::shared_ptr<OpenMap> map_;
  JsonWriter answer_;
  std::optional<Status> status_;
};

/// Whether the status means that the input was wrong, which is exit status 2.
bool is_bad_input(Status status);

/// Runs the program on the words after its name, and returns its exit status.
int run_program(std::vector<std::string> words, Console& console);

}  // namespace cairnway::cli
