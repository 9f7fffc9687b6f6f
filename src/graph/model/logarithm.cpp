#include "graph/model/logarithm.hpp"

#include <cmath>
#include <numbers>

namespace cairnway {

double natural_log(double value) {
  int exponent = 0;
  double mantissa = std::frexp(value, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // ln m = 2 artanh z, whose series is exact to a double after 12 terms, since |z| < 0.172.
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int odd = 23; odd > 0; odd -= 2) {
    series = series * z * z + 1.0 / odd;
  }
  return 2 * z * series + exponent * std::numbers::ln2;
}

}  // namespace cairnway
