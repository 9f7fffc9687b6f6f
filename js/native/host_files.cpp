// The system calls that read files, over the host's `file_size` and `read_file`. The readers can
// then open a map's tilesets and pictures by name, wherever JavaScript finds them.
#include <fcntl.h>
#include <sys/stat.h>
#include <wasi/api.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "host.h"

/// The file's length, or -1 if there is no such file.
CAIRNWAY_HOST(file_size) double host_file_size(const char* path);
/// Copies `count` bytes that lie within the file.
CAIRNWAY_HOST(read_file)
void host_read_file(const char* path, double offset, void* bytes, std::size_t count);

namespace {

struct OpenFile {
  std::string path;
  std::int64_t size = 0;
  std::int64_t offset = 0;
};

std::map<__wasi_fd_t, OpenFile> open_files;
__wasi_fd_t next_descriptor = 3;

OpenFile* find_open(__wasi_fd_t descriptor) {
  const auto found = open_files.find(descriptor);
  return found == open_files.end() ? nullptr : &found->second;
}

}  // namespace

extern "C" {

int __syscall_openat(int /*folder*/, const char* path, int flags, ...) {
  if ((flags & O_ACCMODE) != O_RDONLY) {
    return -EROFS;
  }
  const auto size = static_cast<std::int64_t>(host_file_size(path));
  if (size < 0) {
    return -ENOENT;
  }
  open_files[next_descriptor] = {path, size};
  return static_cast<int>(next_descriptor++);
}

int __syscall_stat64(const char* path, struct stat* status) {
  *status = {};
  status->st_mode = S_IFREG | S_IRUSR;
  status->st_size = static_cast<off_t>(host_file_size(path));
  return status->st_size < 0 ? -ENOENT : 0;
}

__wasi_errno_t __wasi_fd_read(__wasi_fd_t descriptor, const __wasi_iovec_t* pieces,
                              std::size_t piece_count, __wasi_size_t* total) {
  OpenFile* const file = find_open(descriptor);
  if (file == nullptr) {
    return EBADF;
  }
  *total = 0;
  for (const __wasi_iovec_t& piece : std::span(pieces, piece_count)) {
    const auto count = static_cast<std::size_t>(
        std::clamp<std::int64_t>(file->size - file->offset, 0, piece.buf_len));
    host_read_file(file->path.c_str(), static_cast<double>(file->offset), piece.buf, count);
    file->offset += count;
    *total += count;
  }
  return 0;
}

__wasi_errno_t __wasi_fd_seek(__wasi_fd_t descriptor, __wasi_filedelta_t distance,
                              __wasi_whence_t from, __wasi_filesize_t* offset) {
  OpenFile* const file = find_open(descriptor);
  if (file == nullptr) {
    return EBADF;
  }
  const std::int64_t end_or_here = from == __WASI_WHENCE_END ? file->size : file->offset;
  const std::int64_t target = distance + (from == __WASI_WHENCE_SET ? 0 : end_or_here);
  if (target < 0) {
    return EINVAL;
  }
  *offset = file->offset = target;
  return 0;
}

__wasi_errno_t __wasi_fd_close(__wasi_fd_t descriptor) {
  return open_files.erase(descriptor) == 1 ? 0 : EBADF;
}

__wasi_errno_t __wasi_fd_write(__wasi_fd_t /*descriptor*/, const __wasi_ciovec_t* /*pieces*/,
                               std::size_t /*piece_count*/, __wasi_size_t* /*total*/) {
  return EBADF;
}
}
