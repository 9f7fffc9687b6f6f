#include "cli/support/program.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <random>

#include "cli/invocation.hpp"

namespace cairnway::testing {
namespace {

/// An unnamed file that stands in for a standard stream.
class Stream {
 public:
  explicit Stream(std::string_view content = "") : file_(std::tmpfile()) {
    std::fwrite(content.data(), 1, content.size(), file_);
    std::fseek(file_, 0, SEEK_SET);
  }
  Stream(const Stream&) = delete;
  ~Stream() { std::fclose(file_); }

  std::FILE* file() const { return file_; }
  std::string content() const {
    std::string bytes(static_cast<std::size_t>(std::ftell(file_)), '\0');
    std::fseek(file_, 0, SEEK_SET);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_));
    return bytes;
  }

 private:
  std::FILE* file_;
};

}  // namespace

Document::Document(std::string_view text) {
  if (const auto root = parser_.parse(text)) {
    root_ = *root;
  }
}

Output run(std::vector<std::string> words, std::string_view input) {
  const Stream in(input);
  const Stream out;
  const Stream errors;
  cli::Console console(in.file(), out.file(), errors.file());
  const int status = cli::run_program(std::move(words), console);
  return {status, out.content(), errors.content()};
}

std::string unless_refused(const Output& output, std::string_view cause) {
  if (output.status == 2 && contains(output.errors, cause) &&
      std::count(output.errors.begin(), output.errors.end(), '\n') == 1) {
    return "";
  }
  return "status " + std::to_string(output.status) + " and: " + output.errors;
}

ScratchFolder::ScratchFolder()
    : folder_(std::filesystem::temp_directory_path() /
              ("cairnway-test-" + std::to_string(std::random_device()()))) {
  std::filesystem::create_directory(folder_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string ScratchFolder::read(std::string_view name) const {
  std::ifstream file(path(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::size_t ScratchFolder::file_count() const {
  return static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator(folder_), {}));
}

}  // namespace cairnway::testing
