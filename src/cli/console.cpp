#include "cli/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

#include "cairnway/io/text.hpp"

namespace cairnway::cli {
namespace {

constexpr double seconds_before_progress = 0.3;
constexpr double seconds_between_updates = 0.1;
constexpr int bar_width = 30;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

Screen screen_of(std::FILE* stream) {
  Screen screen;
  screen.is_terminal = isatty(fileno(stream)) != 0;
  screen.colour =
      screen.is_terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
#ifndef _WIN32
  winsize size{};
  if (screen.is_terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    screen.columns = size.ws_col;
    screen.rows = size.ws_row;
  }
#endif
  return screen;
}

Console::Console(std::FILE* in, std::FILE* out, std::FILE* errors)
    : in_(in),
      out_(out),
      errors_(errors),
      screen_(screen_of(out)),
      shows_progress_(screen_of(errors).is_terminal) {}

Result<std::size_t> Console::read_some(std::span<char> buffer) {
  while (true) {
    const auto count = read(fileno(in_), buffer.data(), static_cast<unsigned>(buffer.size()));
    if (count >= 0) {
      return static_cast<std::size_t>(count);
    }
    if (errno != EINTR) {
      return Error{"cannot read the input: " + std::generic_category().message(errno)};
    }
  }
}

void Console::write(std::string_view text) {
  clear_progress();
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), out_) != text.size()) {
    write_error_ = errno;
  }
}

Result<> Console::flush() {
  clear_progress();
  if (std::fflush(out_) != 0) {
    write_error_ = errno;
  }
  if (write_error_ != 0) {
    return Error{"cannot write the output: " + std::generic_category().message(write_error_)};
  }
  return {};
}

void Console::complain(std::string_view message) {
  clear_progress();
  std::fputs(("cairnway: " + printable(message) + "\n").c_str(), errors_);
}

void Console::show_progress(std::string_view stage, double fraction) {
  const double wait = progress_visible_ ? seconds_between_updates : seconds_before_progress;
  if (!shows_progress_ || since_progress_.seconds() < wait) {
    return;
  }
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string bar(static_cast<std::size_t>(fraction * bar_width), '=');
  const std::string line =
      fmt::format("\r{} [{:<{}}] {:3.0f}%\x1b[K", stage, bar, bar_width, 100 * fraction);
  std::fputs(line.c_str(), errors_);
  std::fflush(errors_);
  progress_visible_ = true;
  since_progress_ = {};
}

void Console::clear_progress() {
  if (progress_visible_) {
    std::fputs("\r\x1b[K", errors_);
    std::fflush(errors_);
    progress_visible_ = false;
  }
}

}  // namespace cairnway::cli
