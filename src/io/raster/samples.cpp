#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "io/raster/raster.hpp"

namespace cairnway::io {
namespace {

template <class Sample>
void convert(bool is_swapped, const char* next, std::size_t stride, std::span<double> values) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    std::array<char, sizeof(Sample)> bytes{};
    std::memcpy(bytes.data(), next + index * stride, bytes.size());
    if (is_swapped) {
      std::ranges::reverse(bytes);
    }
    values[index] = static_cast<double>(std::bit_cast<Sample>(bytes));
  }
}

template <class Signed>
auto integer_converter(SampleType type) {
  return type.kind == SampleType::Kind::signed_integer ? convert<Signed>
                                                       : convert<std::make_unsigned_t<Signed>>;
}

auto converter_for(SampleType type) {
  if (type.kind == SampleType::Kind::real) {
    return type.bytes == sizeof(float) ? convert<float> : convert<double>;
  }
  switch (type.bytes) {
    case 1:
      return integer_converter<std::int8_t>(type);
    case 2:
      return integer_converter<std::int16_t>(type);
    case 4:
      return integer_converter<std::int32_t>(type);
    default:
      return integer_converter<std::int64_t>(type);
  }
}

}  // namespace

bool SampleType::is_supported() const {
  return bytes == 4 || bytes == 8 || (kind != Kind::real && (bytes == 1 || bytes == 2));
}

void read_samples(SampleType type, const char* first, std::size_t stride,
                  std::span<double> values) {
  converter_for(type)(type.is_swapped, first, stride, values);
}

}  // namespace cairnway::io
