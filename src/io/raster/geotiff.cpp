#include <algorithm>
#include <cmath>
#include <cstring>

#include "cairnway/core/large_vector.hpp"
#include "cairnway/grid/grid.hpp"
#include "io/packed_samples.hpp"
#include "io/raster/raster.hpp"
#include "io/raster/tiff_file.hpp"
#include "io/readers.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

/// From the OGC GeoTIFF standard, and GDAL's tags for metadata and no data.
constexpr std::uint32_t pixel_scale_tag = 33550;
constexpr std::uint32_t tie_point_tag = 33922;
constexpr std::uint32_t transformation_tag = 34264;
constexpr std::uint32_t geo_keys_tag = 34735;
constexpr std::uint32_t metadata_tag = 42112;
constexpr std::uint32_t no_data_tag = 42113;
constexpr std::uint16_t model_type_key = 1024;
constexpr std::uint16_t raster_type_key = 1025;
constexpr std::uint16_t geographic_system_key = 2048;
constexpr std::uint16_t projected_system_key = 3072;
constexpr std::uint16_t linear_units_key = 3076;
constexpr std::uint16_t geographic_model = 2;
constexpr std::uint16_t pixel_is_point = 2;
constexpr std::uint16_t metre = 9001;
constexpr std::uint16_t user_defined = 32767;

/// 0 if the key is absent. After a header, each has four numbers, of which the last is its value.
std::uint16_t geo_key(const TiffFile& tiff, std::uint16_t key) {
  const auto keys = tiff.shorts(geo_keys_tag);
  for (std::size_t entry = 4; entry + 3 < keys.size(); entry += 4) {
    if (keys[entry] == key && keys[entry + 1] == 0) {
      return keys[entry + 3];
    }
  }
  return 0;
}

/// GDAL writes `<Item name="SCALE" sample="0" role="scale">0.1</Item>`, and the same for the
/// offset.
std::optional<double> metadata_number(const TiffFile& tiff, const std::string& role) {
  const std::string_view items = tiff.text(metadata_tag);
  const std::size_t end_of_tag = items.find('>', items.find("role=\"" + role + '"'));
  const std::string_view rest = end_of_tag == items.npos ? "" : items.substr(end_of_tag + 1);
  return parse_finite(trimmed(rest.substr(0, rest.find('<'))));
}

Result<> read_frame(const TiffFile& tiff, RasterHeader& header) {
  const auto scale = tiff.doubles(pixel_scale_tag);
  const auto tie = tiff.doubles(tie_point_tag);
  const auto matrix = tiff.doubles(transformation_tag);
  const double first_centre = geo_key(tiff, raster_type_key) == pixel_is_point ? 0 : 0.5;
  GridFrame frame;
  if (scale.size() >= 2 && tie.size() >= 6) {
    frame.step = {scale[0], -scale[1]};
    frame.anchor({tie[0] - first_centre, tie[1] - first_centre}, {tie[3], tie[4]});
  } else if (matrix.size() == 16 && matrix[1] == 0 && matrix[4] == 0) {
    frame.step = {matrix[0], matrix[5]};
    frame.anchor({-first_centre, -first_centre}, {matrix[3], matrix[7]});
  } else if (!matrix.empty() || !tie.empty()) {
    return Error{"the raster is rotated or warped; resample it to run north-up, as gdalwarp does"};
  } else {
    return {};
  }
  if (const std::uint16_t model = geo_key(tiff, model_type_key); model != 0) {
    header.geographic = model == geographic_model;
  }
  const std::uint16_t system =
      geo_key(tiff, header.geographic == true ? geographic_system_key : projected_system_key);
  frame.projection = system == 0 || system == user_defined ? "" : "EPSG:" + std::to_string(system);
  frame.unit = geo_key(tiff, linear_units_key) == metre ? "metres" : "";
  header.frame = std::move(frame);
  return {};
}

/// Decodes one band of strips or tiles at a time. A strip is a tile as wide as the picture.
class TiffRows {
 public:
  explicit TiffRows(const TiffFile& tiff) : tiff_(tiff), is_tiled_(TIFFIsTiled(tiff.get()) != 0) {}

  Result<RasterHeader> read_header(const ReadLimits& limits) {
    const auto width = tiff_.get<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff_.get<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    CAIRNWAY_TRY(check_cells(limits, width, height));
    if (const auto bands = tiff_.get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL); bands != 1) {
      return Error{"a raster must have one band, but this has " + std::to_string(bands)};
    }
    CAIRNWAY_TRY(read_type());
    block_width_ = is_tiled_ ? tiff_.get<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    block_height_ = is_tiled_ ? tiff_.get<std::uint32_t>(TIFFTAG_TILELENGTH)
                              : std::min(tiff_.get<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
    constexpr std::size_t largest_spare_side = 4096;
    if (block_width_ == 0 || block_height_ == 0 || block_width_ > width + largest_spare_side ||
        block_height_ > height + largest_spare_side) {
      return Error{"the TIFF's tiles are empty or far larger than the raster"};
    }
    rows_left_ = height;
    row_bytes_ = (block_width_ * bits_ + 7) / 8;
    const std::uint64_t across = (width + block_width_ - 1) / block_width_;
    if (across * row_bytes_ * std::min<std::size_t>(block_height_, height) > limits.max_bytes) {
      return Error{"the TIFF's strips or tiles expand to more than the limit of " +
                   std::to_string(limits.max_bytes) + " bytes"};
    }

    RasterHeader header{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
    header.has_classes = tiff_.get<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE;
    header.no_data = parse_number(trimmed(tiff_.text(no_data_tag)));
    if (header.no_data && type_.kind == SampleType::Kind::real && bits_ == 32) {
      header.no_data = as_single(*header.no_data);
    }
    CAIRNWAY_TRY(read_frame(tiff_, header));
    header.type = type_;
    header.scale = metadata_number(tiff_, "scale").value_or(1);
    header.offset = metadata_number(tiff_, "offset").value_or(0);
    no_data_ = header.no_data.value_or(0);
    row_.resize(width * type_.bytes);
    return header;
  }

  Result<const char*> read_row() {
    const std::size_t width = row_.size() / type_.bytes;
    const std::size_t across = (width + block_width_ - 1) / block_width_;
    const std::size_t in_band = y_ % block_height_;
    if (in_band == 0) {
      CAIRNWAY_TRY(read_band(across));
    }
    ++y_;
    --rows_left_;
    if (across == 1 && bits_ >= 8 && !is_sparse_[0]) {
      return &band_[in_band * row_bytes_];
    }
    for (std::size_t block = 0; block < across; ++block) {
      const std::size_t first = block * block_width_;
      const std::size_t count = std::min(width - first, block_width_);
      char* const samples = &row_[first * type_.bytes];
      for (std::size_t x = 0; x < count && is_sparse_[block]; ++x) {
        type_.write(no_data_, samples + x * type_.bytes);
      }
      if (!is_sparse_[block]) {
        unpack(&band_[(block * band_rows_ + in_band) * row_bytes_], count, samples);
      }
    }
    return row_.data();
  }

 private:
  /// The text of the lowest float is often rounded, which may take it out of range or off by a bit.
  static double as_single(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    const bool is_extreme = std::isfinite(value) && std::abs(value) > largest * (1 - 1e-5);
    return is_extreme ? std::copysign(largest, value) : static_cast<float>(value);
  }

  Result<> read_type() {
    bits_ = tiff_.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto format = tiff_.get<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const bool is_known = format >= SAMPLEFORMAT_UINT && format <= SAMPLEFORMAT_IEEEFP;
    type_ = {static_cast<SampleType::Kind>(is_known ? format - SAMPLEFORMAT_UINT : 0),
             (bits_ + 7) / 8};
    const bool is_packed = format == SAMPLEFORMAT_UINT && (bits_ == 1 || bits_ == 2 || bits_ == 4);
    if (!is_known || (!is_packed && (bits_ % 8 != 0 || !type_.is_supported()))) {
      return Error{"the values must be integers, or floats of 32 or 64 bits"};
    }
    if (is_packed) {
      packed_.emplace(bits_);
    }
    return {};
  }

  Result<> read_band(std::size_t across) {
    band_rows_ = std::min(block_height_, rows_left_);
    const auto size = static_cast<tmsize_t>(band_rows_ * row_bytes_);
    band_.resize(across * size);
    is_sparse_.resize(across);
    for (std::size_t block = 0; block < across; ++block) {
      const auto index = static_cast<std::uint32_t>(y_ / block_height_ * across + block);
      // GDAL leaves out blocks that hold no data.
      int is_unknown = 0;
      is_sparse_[block] =
          TIFFGetStrileByteCountWithErr(tiff_.get(), index, &is_unknown) == 0 && is_unknown == 0;
      const auto read = is_tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
      if (!is_sparse_[block] && read(tiff_.get(), index, &band_[block * size], size) != size) {
        return tiff_.fault();
      }
    }
    return {};
  }

  void unpack(const char* bytes, std::size_t count, char* samples) {
    const void* const whole =
        packed_ ? packed_->unpack(bytes, count) : static_cast<const void*>(bytes);
    std::memcpy(samples, whole, count * type_.bytes);
  }

  const TiffFile& tiff_;
  bool is_tiled_;
  SampleType type_;
  std::size_t bits_ = 0;
  std::optional<PackedSamples> packed_;
  std::size_t block_width_ = 0;
  std::size_t block_height_ = 0;
  std::size_t row_bytes_ = 0;
  double no_data_ = 0;
  std::size_t y_ = 0;
  std::size_t rows_left_ = 0;
  std::size_t band_rows_ = 0;
  LargeVector<char> band_;
  /// For a row that is not whole in the band.
  std::string row_;
  std::vector<bool> is_sparse_;
};

}  // namespace

Result<MapFile> read_geotiff(const Source& source) {
  const TiffFile tiff(source.input);
  if (tiff.get() == nullptr) {
    return locate_error(source.path, tiff.fault());
  }
  TiffRows rows(tiff);
  auto header = rows.read_header(source.options.limits);
  if (!header) {
    return locate_error(source.path, header.error());
  }
  return source.located(map_of_raster(source, *std::move(header), [&] { return rows.read_row(); }));
}

}  // namespace cairnway::io
