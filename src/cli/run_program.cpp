#include <algorithm>
#include <new>

#include "cli/invocation.hpp"

namespace cairnway::cli {
namespace {

constexpr int success = 0;
constexpr int no_answer = 1;
constexpr int bad_input = 2;

Result<Status> run_words(std::vector<std::string> words, Console& console) {
  try {
    const auto line = parse_command_line(std::move(words));
    CAIRNWAY_TRY(line);
    if (line->command == nullptr) {
      console.write(line->text);
      return Status::ok;
    }
    return Invocation(*line, console).run();
  } catch (const std::bad_alloc&) {
    return Error{"there is not enough memory"};
  }
}

/// A caller that asked for JSON gets an answer on standard output even for an error.
void write_error_answer(const Error& error, Console& console) {
  JsonWriter answer;
  answer.begin_object().field("status", name_of(error.status)).field("message", error.message);
  console.write(answer.end_object().text());
  console.write("\n");
}

int exit_status(Status status) {
  if (status == Status::ok || status == Status::partial) {
    return success;
  }
  return is_bad_input(status) ? bad_input : no_answer;
}

}  // namespace

bool is_bad_input(Status status) {
  return status == Status::error || status == Status::invalid_node ||
         status == Status::out_of_bounds || status == Status::overflow;
}

int run_program(std::vector<std::string> words, Console& console) {
  const bool wants_json = std::find(words.begin(), words.end(), "--json") != words.end();
  const auto outcome = run_words(std::move(words), console);
  if (!outcome && wants_json) {
    write_error_answer(outcome.error(), console);
  }
  const auto delivered = console.flush();
  if (outcome && delivered) {
    return exit_status(*outcome);
  }
  const Error& error = outcome ? delivered.error() : outcome.error();
  console.complain(error.message);
  return exit_status(error.status);
}

}  // namespace cairnway::cli
