#include "support/bench.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "cairnway/core/stopwatch.hpp"

namespace cairnway::bench {

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return word + "'";
}

bool Arguments::wants(std::string_view name) const {
  return only.empty() || std::any_of(only.begin(), only.end(), [&](const std::string& word) {
           return name.find(word) != std::string_view::npos;
         });
}

Arguments parse_arguments(int count, char** words) {
  Arguments arguments;
  for (int index = 1; index < count; ++index) {
    const std::string_view word = words[index];
    const bool folder_follows =
        index + 1 < count && std::filesystem::is_directory(words[index + 1]);
    if ((word == "--data" || word == "--peers") && folder_follows) {
      (word == "--data" ? arguments.data : arguments.peers) = words[++index];
    } else if (word.starts_with("--")) {
      std::fprintf(stderr, "usage: %s [--data FOLDER] [--peers FOLDER] [WORD...]\n", words[0]);
      std::exit(2);
    } else {
      arguments.only.emplace_back(word);
    }
  }
  return arguments;
}

double best_seconds(int passes, FunctionRef<void()> work) {
  double best = std::numeric_limits<double>::infinity();
  for (int pass = 0; pass < passes; ++pass) {
    const Stopwatch watch;
    work();
    best = std::min(best, watch.seconds());
  }
  return best;
}

double geometric_mean(std::span<const double> values) {
  double logarithms = 0;
  for (const double value : values) {
    logarithms += std::log(value);
  }
  return std::exp(logarithms / static_cast<double>(values.size()));
}

std::optional<std::string> run_peer(const Arguments& arguments, std::string_view name,
                                    const std::vector<std::string>& words) {
  const std::filesystem::path program = arguments.peers / name;
  if (arguments.peers.empty() || !std::filesystem::is_regular_file(program)) {
    return std::nullopt;
  }
  std::string command = shell_word(program.string());
  for (const std::string& word : words) {
    command += " " + shell_word(word);
  }
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
  std::FILE* pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) {
    return std::nullopt;
  }
  std::string output;
  std::array<char, 4096> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), pipe)) {
    output.append(block.data(), count);
  }
  if (pclose(pipe) != 0) {
    return std::nullopt;
  }
  return output;
}

}  // namespace cairnway::bench
