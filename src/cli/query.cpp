#include "cli/query.hpp"

#include "cairnway/io/text.hpp"
#include "cli/invocation.hpp"
#include "cli/own_terrain.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t block_bytes = 1 << 16;

/// Answers each line of a stream that arrives in blocks.
class LineAnswerer {
 public:
  LineAnswerer(Session& session, Console& console) : session_(session), console_(console) {}

  void take(std::string_view block) {
    for (auto end = block.find('\n'); end != std::string_view::npos; end = block.find('\n')) {
      if (unfinished_.empty()) {
        answer(block.substr(0, end));
      } else {
        keep(block.substr(0, end));
        finish_line();
      }
      block.remove_prefix(end + 1);
    }
    keep(block);
  }

  void finish_line() {
    answer(unfinished_);
    unfinished_.clear();
  }

 private:
  /// Keeps no more of a line than the session needs to see that it is too long.
  void keep(std::string_view part) {
    unfinished_ += part.substr(0, session_.options().max_request_bytes + 1 - unfinished_.size());
  }

  void answer(std::string_view line) {
    if (trimmed(without_bom(line)).empty()) {
      return;
    }
    answer_.clear();
    session_.answer(line, answer_);
    console_.write(answer_.text());
    console_.write("\n");
  }

  Session& session_;
  Console& console_;
  std::string unfinished_;
  JsonWriter answer_;
};

Result<Status> run_query(Invocation& invocation) {
  CAIRNWAY_TRY(apply_own_terrain(invocation));
  Console& console = invocation.console();
  LineAnswerer answerer(invocation.session(), console);
  std::vector<char> block(block_bytes);
  while (true) {
    const auto count = console.read_some(block);
    CAIRNWAY_TRY(count);
    if (*count == 0) {
      answerer.finish_line();
      return Status::ok;
    }
    answerer.take({block.data(), *count});
    // The next read may wait for a client that is itself waiting for these answers.
    CAIRNWAY_TRY(console.flush());
  }
}

}  // namespace

void add_query_command(Program& program) {
  program.commands.push_back(
      {.name = "query",
       .summary = "Answer requests: JSON Lines on standard input, one answer a line",
       .examples =
           R"(echo '{"type": "path", "start": [3, 4], "goal": [40, 41]}' | cairnway query arena.map)"
           "\ncairnway query < requests.jsonl > answers.jsonl",
       .arguments = {{map_argument.field, false}},
       .options = {own_terrain_option},
       .run = run_query});
}

}  // namespace cairnway::cli
