#include "io/file_store.hpp"

#include <algorithm>
#include <array>

#include "cairnway/io/file.hpp"
#include "cairnway/io/text.hpp"
#include "io/gzip.hpp"

namespace cairnway {
namespace {

std::string key_of_file(const std::filesystem::path& path) {
  return lower_case(path.filename().string());
}

/// Higher the more of their last parts two paths share, and highest if they are the same.
std::ptrdiff_t likeness(const std::filesystem::path& one, const std::filesystem::path& other) {
  const std::string first = "/" + one.generic_string();
  const std::string second = "/" + other.generic_string();
  const auto end = std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend());
  return 2 * std::count(first.rbegin(), end.first, '/') + (first == second ? 1 : 0);
}

/// XML declares its encoding, which its parser follows. No binary format begins with these bytes.
bool is_utf16_text(std::string_view bytes) {
  using namespace std::string_view_literals;
  return (bytes.starts_with("\xff\xfe") && !bytes.substr(2).starts_with("<\0"sv)) ||
         (bytes.starts_with("\xfe\xff") && !bytes.substr(2).starts_with("\0<"sv));
}

/// Enough of a file to tell gzip and UTF-16 by.
std::string first_bytes_of(InputFile& file) {
  std::array<char, 4> bytes{};
  return {bytes.data(), file.copy(0, bytes)};
}

}  // namespace

std::filesystem::path portable_path(std::string_view path) {
  std::string portable(path);
  std::ranges::replace(portable, '\\', '/');
  return portable;
}

FileStore FileStore::in_memory(std::span<const MemoryFile> files, std::uint64_t max_bytes) {
  FileStore store(max_bytes);
  auto& entries = store.in_memory_.emplace();
  for (const MemoryFile& file : files) {
    const std::filesystem::path path = portable_path(file.name).lexically_normal();
    entries[key_of_file(path)].push_back({path, file.bytes});
  }
  return store;
}

bool FileStore::has(const std::filesystem::path& path) const {
  if (in_memory_) {
    return in_memory_->contains(key_of_file(portable_path(path.string())));
  }
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

Result<std::string_view> FileStore::find_in_memory(const std::filesystem::path& path) const {
  const std::filesystem::path wanted = portable_path(path.string()).lexically_normal();
  const auto found = in_memory_->find(key_of_file(wanted));
  if (found == in_memory_->end()) {
    return file_error(path, "it is not among the files that were given");
  }
  const auto score = [&wanted](const Entry& entry) { return likeness(entry.path, wanted); };
  const Entry& best = *std::ranges::max_element(found->second, {}, score);
  if (std::ranges::count(found->second, score(best), score) > 1) {
    return file_error(path, "more than one of the files that were given has that name");
  }
  return best.bytes;
}

Result<InputFile*> FileStore::hold(Result<std::string> bytes) {
  CAIRNWAY_TRY(bytes);
  return &opened_.emplace_back(std::string_view(held_.emplace_back(*std::move(bytes))));
}

Result<InputFile*> FileStore::fetch(const std::filesystem::path& path) {
  const std::uint64_t left = max_bytes_ - bytes_read_;
  if (in_memory_) {
    const auto found = find_in_memory(path);
    CAIRNWAY_TRY(found);
    return is_gzip(*found) ? hold(gunzip(*found, path, left)) : &opened_.emplace_back(*found);
  }
  if (has(path)) {
    InputFile& file = opened_.emplace_back(path);
    if (file.size() > 0 && !is_gzip(first_bytes_of(file))) {
      return &file;
    }
    opened_.pop_back();
  }
  // What is compressed or a pipe can be read only from start to end.
  return hold(read_file(path, left));
}

Result<InputFile*> FileStore::open(const std::filesystem::path& path) {
  auto file = fetch(path);
  CAIRNWAY_TRY(file);
  const std::uint64_t size = (*file)->size();
  const std::uint64_t left = max_bytes_ - bytes_read_;
  // Whatever could be saved must open again, unless the caller has set a limit of its own.
  const bool is_exempt = path.extension() == ".cairn" && max_bytes_ >= max_file_bytes;
  if (size > left && !is_exempt) {
    return too_many_bytes(path, left);
  }
  if (is_utf16_text(first_bytes_of(**file))) {
    return file_error(path,
                      "the file is UTF-16, which Excel calls \"Unicode Text\"; save it as UTF-8");
  }
  bytes_read_ += std::min(size, left);
  files_read_.push_back(path.string());
  return file;
}

Result<std::string_view> FileStore::read(const std::filesystem::path& path) {
  const auto file = open(path);
  CAIRNWAY_TRY(file);
  auto bytes = (*file)->whole();
  return bytes ? bytes : file_error(path, bytes.error().message);
}

}  // namespace cairnway
