#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include "io/raster/raster.hpp"

namespace cairnway::io {
namespace {

template <class Signed, class Visit>
void with_integer(SampleType type, Visit visit) {
  type.kind == SampleType::Kind::signed_integer ? visit(Signed())
                                                : visit(std::make_unsigned_t<Signed>());
}

/// Calls `visit` with a zero of the type.
template <class Visit>
void with_sample(SampleType type, Visit visit) {
  if (type.kind == SampleType::Kind::real) {
    return type.bytes == sizeof(float) ? visit(0.0F) : visit(0.0);
  }
  switch (type.bytes) {
    case 1:
      return with_integer<std::int8_t>(type, visit);
    case 2:
      return with_integer<std::int16_t>(type, visit);
    case 4:
      return with_integer<std::int32_t>(type, visit);
    default:
      return with_integer<std::int64_t>(type, visit);
  }
}

}  // namespace

bool SampleType::is_supported() const {
  return bytes == 4 || bytes == 8 || (kind != Kind::real && (bytes == 1 || bytes == 2));
}

double SampleType::read(const char* row, std::size_t x) const {
  double value = 0;
  with_sample(*this, [&]<class Sample>(Sample /*zero*/) {
    std::array<char, sizeof(Sample)> stored{};
    std::memcpy(stored.data(), row + x * stored.size(), stored.size());
    if (is_swapped) {
      std::ranges::reverse(stored);
    }
    value = static_cast<double>(std::bit_cast<Sample>(stored));
  });
  return value;
}

double RasterHeader::value_at(const char* row, std::size_t x) const {
  const double sample = type.read(row, x);
  return sample == no_data ? std::numeric_limits<double>::quiet_NaN() : sample * scale + offset;
}

void SampleType::write(double value, char* sample) const {
  with_sample(*this, [&]<class Sample>(Sample stored) {
    using Range = std::numeric_limits<Sample>;
    if (!Range::is_integer || (value >= static_cast<double>(Range::lowest()) &&
                               value < static_cast<double>(Range::max()) + 1)) {
      stored = static_cast<Sample>(value);
    }
    std::memcpy(sample, &stored, sizeof stored);
  });
}

}  // namespace cairnway::io
