#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/io/json.hpp"

namespace cairnway::testing {

/// A parsed JSON text that owns its document. It is null if the text is not JSON.
class Document {
 public:
  explicit Document(std::string_view text);

  Json root() const { return root_; }
  Json operator[](std::string_view key) const { return root_[key]; }
  /// A member as compact JSON, which is "null" if it is absent.
  std::string dump(std::string_view key) const { return root_[key].dump(); }
  /// A member that is text, or else "".
  std::string text(std::string_view key) const {
    return std::string(root_[key].text().value_or(""));
  }

 private:
  JsonParser parser_;
  Json root_;
};

/// What a run of the program left.
struct Output {
  int status = 0;
  std::string out;
  std::string errors;

  Document json() const { return Document(out); }
};

/// Runs the program, in this process, on the words after its name.
Output run(std::vector<std::string> words, std::string_view input = "");

/// Empty if the run ended with status 2 and one line on standard error that holds `cause`.
/// Otherwise it says what happened.
std::string unless_refused(const Output& output, std::string_view cause);

/// A temporary folder, which is removed with its files.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(std::string_view name) const { return (folder_ / name).string(); }
  /// Writes a file and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;
  std::size_t file_count() const;

 private:
  std::filesystem::path folder_;
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace cairnway::testing
