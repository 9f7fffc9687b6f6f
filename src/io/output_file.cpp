#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "cairnway/io/file.hpp"

namespace cairnway {
namespace {

namespace fs = std::filesystem;

constexpr int most_links_followed = 40;

/// These name an open descriptor, which must be written through even if it leads to a plain file.
bool names_descriptor(const fs::path& path) {
  const std::string name = path.generic_string();
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") || name.starts_with("/proc/");
}

/// Where the path's symbolic links end, whether or not a file is there yet.
fs::path follow_links(fs::path path) {
  std::error_code ignored;
  for (int count = 0; count < most_links_followed; ++count) {
    if (names_descriptor(path) || !fs::is_symlink(path, ignored)) {
      break;
    }
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

bool reach_disk(std::FILE* stream) {
#ifdef _WIN32
  return _commit(_fileno(stream)) == 0;
#else
  // Some file systems cannot be synchronised, which is not a failure to write.
  return fsync(fileno(stream)) == 0 || errno == EINVAL;
#endif
}

}  // namespace

Result<OutputFile> OutputFile::create(const fs::path& path) {
  OutputFile file;
  file.path_ = path;
  file.target_ = follow_links(path);
  std::error_code ignored;
  const fs::file_status old = fs::status(file.target_, ignored);
  if (names_descriptor(file.target_) || (fs::exists(old) && !fs::is_regular_file(old))) {
    file.stream_ = std::fopen(path.string().c_str(), "ab");
  } else {
    const fs::path temporary = file.target_.parent_path() /
                               (".cairnway-" + std::to_string(std::random_device()()) + ".tmp");
    file.stream_ = std::fopen(temporary.string().c_str(), "wbx");
    if (file.stream_ != nullptr) {
      file.temporary_ = temporary;
    }
  }
  if (file.stream_ == nullptr) {
    return file.failure(errno);
  }
  if (!file.temporary_.empty() && fs::exists(old)) {
    fs::permissions(file.temporary_, old.permissions(), ignored);
  }
  return file;
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})),
      stream_(std::exchange(other.stream_, nullptr)),
      write_error_(other.write_error_) {}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) {
    std::fclose(stream_);
  }
  if (!temporary_.empty()) {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
  }
}

Result<> OutputFile::write(std::string_view bytes) {
  if (write_error_ == 0 && !bytes.empty() &&
      std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
    write_error_ = errno;
  }
  if (write_error_ != 0) {
    return failure(write_error_);
  }
  return {};
}

Result<> OutputFile::commit() {
  if (write_error_ != 0) {
    return failure(write_error_);
  }
  if (std::fflush(stream_) != 0 || (!temporary_.empty() && !reach_disk(stream_)) ||
      std::fclose(std::exchange(stream_, nullptr)) != 0) {
    return failure(errno);
  }
  if (!temporary_.empty()) {
    std::error_code problem;
    fs::rename(temporary_, target_, problem);
    if (problem) {
      return failure(problem.default_error_condition().value());
    }
    temporary_.clear();
  }
  return {};
}

Error OutputFile::failure(int code) const {
  return file_error(path_, "cannot write: " + std::generic_category().message(code));
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
  auto file = OutputFile::create(path);
  CAIRNWAY_TRY(file);
  CAIRNWAY_TRY(file->write(bytes));
  return file->commit();
}

}  // namespace cairnway
