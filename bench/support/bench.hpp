#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/function_ref.hpp"

namespace cairnway::bench {

/// What every benchmark is told: `[--data DIR] [--peers DIR] [WORD...]`.
struct Arguments {
  /// The folder of public maps; empty if there is none, and then only generated inputs are timed.
  std::filesystem::path data;
  /// The folder of peers that run as programs; empty if there is none.
  std::filesystem::path peers;
  /// Words that choose some of the tables or inputs.
  std::vector<std::string> only;

  /// Whether no word was given, or one that `name` contains.
  bool wants(std::string_view name) const;
};

/// Exits with a message if the command line is wrong.
Arguments parse_arguments(int count, char** words);

/// The time of the quickest of several passes.
double best_seconds(int passes, FunctionRef<void()> work);

double geometric_mean(std::span<const double> values);

/// The text as one word of a shell command.
std::string shell_word(std::string_view text);

/// What the program `name` in the peers' folder prints. Nothing if it is not there or fails.
std::optional<std::string> run_peer(const Arguments& arguments, std::string_view name,
                                    const std::vector<std::string>& words);

}  // namespace cairnway::bench
