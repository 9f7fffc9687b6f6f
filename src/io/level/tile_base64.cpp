#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "cairnway/io/base64.hpp"
#include "io/level/tile_data.hpp"

namespace cairnway::io {
namespace {

/// Deflate cannot shrink data by more than this.
constexpr std::size_t best_deflate_ratio = 1032;

Error too_much_data() {
  return Error{"the compressed data holds more tiles than the layer's size"};
}

/// These return how many bytes they wrote.
Result<std::size_t> inflate_into(std::string& packed, std::span<std::byte> bytes) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  const int status =
      inflateInit2(&stream, zlib_or_gzip) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
  inflateEnd(&stream);
  if (status == Z_STREAM_END) {
    return stream.total_out;
  }
  const bool is_full = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
  return is_full ? too_much_data() : Error{"the compressed data is damaged or cut short"};
}

Result<std::size_t> unzstd_into(const std::string& packed, std::span<std::byte> bytes) {
  const std::size_t size =
      ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) {
    return size;
  }
  return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall
             ? too_much_data()
             : Error{"the compressed data is damaged or cut short"};
}

}  // namespace

Result<> decode_base64_tiles(std::string_view text, std::string_view compression, std::size_t count,
                             std::vector<std::uint32_t>& tiles) {
  auto packed = decode_base64(text);
  CAIRNWAY_TRY(packed);
  Result<std::size_t> size = packed->size();
  if (compression.empty()) {
    tiles.resize(*size / 4 + 1);
    std::memcpy(tiles.data(), packed->data(), *size);
  } else if (compression == "zlib" || compression == "gzip") {
    tiles.resize(std::min(count, packed->size() * best_deflate_ratio / 4) + 1);
    size = inflate_into(*packed, std::as_writable_bytes(std::span(tiles)));
  } else if (compression == "zstd") {
    tiles.resize(count);
    size = unzstd_into(*packed, std::as_writable_bytes(std::span(tiles)));
  } else {
    return Error{"the compression " + quote(compression) + " is not zlib, gzip or zstd"};
  }
  CAIRNWAY_TRY(size);
  tiles.resize(*size / 4);
  if constexpr (std::endian::native == std::endian::big) {
    for (std::uint32_t& tile : tiles) {
      std::ranges::reverse(std::as_writable_bytes(std::span(&tile, 1)));
    }
  }
  return {};
}

}  // namespace cairnway::io
