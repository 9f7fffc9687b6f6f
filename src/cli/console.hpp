#pragma once

#include <cstddef>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/core/stopwatch.hpp"

namespace cairnway::cli {

/// What a stream leads to, and what can be drawn on it.
struct Screen {
  bool is_terminal = false;
  bool colour = false;
  int columns = 120;
  int rows = 60;
};

/// Looks at the stream, and at NO_COLOR and TERM.
Screen screen_of(std::FILE* stream);

/// The program's standard streams, and its progress line.
class Console {
 public:
  Console(std::FILE* in, std::FILE* out, std::FILE* errors);

  const Screen& screen() const { return screen_; }
  /// Waits for input, and takes what has arrived. Returns 0 at its end.
  Result<std::size_t> read_some(std::span<char> buffer);
  void write(std::string_view text);
  /// Fails if anything that was written could not be delivered.
  Result<> flush();
  /// One line on standard error.
  void complain(std::string_view message);
  /// Shows a bar on standard error if that is a terminal and the work has taken a while.
  void show_progress(std::string_view stage, double fraction);
  void clear_progress();

 private:
  std::FILE* in_;
  std::FILE* out_;
  std::FILE* errors_;
  Screen screen_;
  bool shows_progress_;
  bool progress_visible_ = false;
  Stopwatch since_progress_;
  int write_error_ = 0;
};

}  // namespace cairnway::cli
