#pragma once

namespace cairnway {

/// The natural logarithm of a finite number above zero, to within a few units in the last place.
/// Unlike `std::log` it gives the same bits on every platform.
double natural_log(double value);

}  // namespace cairnway
