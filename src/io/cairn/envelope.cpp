#include "io/cairn/envelope.hpp"

#include <fmt/core.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <algorithm>
#include <limits>

#include "cairnway/io/cairn.hpp"
#include "io/cairn/content.hpp"

namespace cairnway {
namespace {

/// "\x89CAIRN\r\n". A transfer that treats the file as text spoils the first byte or the last two.
constexpr std::uint64_t magic_number = 0x0a0d4e5249414389;
/// So much is still in the cache when its turn comes to be checksummed.
constexpr std::size_t piece_bytes = 128 << 10;

std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Passes on the bytes of a stream and keeps their checksum.
class ChecksumStream {
 public:
  ChecksumStream(std::uint64_t size, ByteReader::Fetch fetch) : left_(size), fetch_(fetch) {
    XXH3_64bits_reset(&state_);
  }

  bool operator()(std::span<std::byte> bytes) {
    for (std::size_t done = 0; done < bytes.size(); done += piece_bytes) {
      const auto piece = bytes.subspan(done, std::min(piece_bytes, bytes.size() - done));
      if (!fetch_(piece)) {
        return false;
      }
      XXH3_64bits_update(&state_, piece.data(), piece.size());
      left_ -= piece.size();
    }
    return true;
  }

  /// Reads whatever is left, and tells whether all of it had the `expected` checksum.
  bool ends_with_checksum(std::uint64_t expected) {
    std::vector<std::byte> piece;
    do {
      piece.resize(std::min<std::uint64_t>(left_, piece_bytes));
    } while (left_ > 0 && (*this)(piece));
    return left_ == 0 && XXH3_64bits_digest(&state_) == expected;
  }

 private:
  XXH3_state_t state_{};
  std::uint64_t left_;
  ByteReader::Fetch fetch_;
};

/// Checks the header of a file of `size` bytes, and returns the checksum that it gives.
Result<std::uint64_t> read_header(std::uint64_t size, ByteReader::Fetch fetch) {
  ByteReader header(std::min<std::uint64_t>(size, cairn_header_bytes), fetch);
  if (header.read<std::uint64_t>() != magic_number && header.ok()) {
    return Error{"this is not a .cairn file; make one with 'cairnway prepare'"};
  }
  const auto format = header.read<std::uint32_t>();
  const auto length = header.read<std::uint64_t>();
  const auto checksum = header.read<std::uint64_t>();
  if (!header.ok()) {
    return Error{fmt::format("the file is truncated: it has only {} bytes", size)};
  }
  if (format > cairn_format) {
    return Error{fmt::format(
        "the file has format {}, which is newer than this version of Cairnway reads (format {})",
        format, cairn_format)};
  }
  if (const std::uint64_t present = size - cairn_header_bytes; length > present) {
    return Error{fmt::format("the file is truncated: {} bytes are missing", length - present)};
  }
  if (format == 0 || length + cairn_header_bytes != size) {
    return Error{"the file is corrupt: its header does not fit its content"};
  }
  if (length > std::numeric_limits<std::size_t>::max() / 2) {
    return Error{"the file is too large for this machine's addresses"};
  }
  return checksum;
}

}  // namespace

std::string cairn_header(std::span<const std::byte> content) {
  ByteWriter header;
  header.write(magic_number);
  header.write(cairn_format);
  header.write_count(content.size());
  header.write<std::uint64_t>(XXH3_64bits(content.data(), content.size()));
  return std::string(as_text(header.bytes()));
}

// The content is checked as if it were forged, so it can be read before its checksum is known.
Result<MapFile> read_cairn(const Source& source) {
  std::uint64_t offset = 0;
  const auto fetch = [&](std::span<std::byte> bytes) {
    const std::size_t copied =
        source.input.copy(offset, {reinterpret_cast<char*>(bytes.data()), bytes.size()});
    offset += copied;
    return copied == bytes.size();
  };
  const auto checksum = read_header(source.input.size(), fetch);
  if (!checksum) {
    return source.error(checksum.error().message);
  }
  const std::uint64_t length = source.input.size() - cairn_header_bytes;
  ChecksumStream stream(length, fetch);
  ByteReader reader(length, stream);
  auto file = read_cairn_content(reader, source.options.limits);
  if (!stream.ends_with_checksum(*checksum)) {
    return source.error("the file is corrupt: its checksum does not match");
  }
  return source.located(std::move(file));
}

Result<std::string> cairn_bytes(const MapFile& file) {
  ByteWriter content;
  CAIRNWAY_TRY(write_cairn_content(file, content));
  return cairn_header(content.bytes()).append(as_text(content.bytes()));
}

Result<> save_cairn(const MapFile& file, const std::filesystem::path& path) {
  ByteWriter content;
  CAIRNWAY_TRY(write_cairn_content(file, content));
  auto output = OutputFile::create(path);
  CAIRNWAY_TRY(output);
  CAIRNWAY_TRY(output->write(cairn_header(content.bytes())));
  CAIRNWAY_TRY(output->write(as_text(content.bytes())));
  return output->commit();
}

}  // namespace cairnway
