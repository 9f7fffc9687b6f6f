#pragma once

#include "motion/crowd/company.hpp"

namespace cairnway::crowds {

/// Whether it touches somebody who wants the same place and has got there first.
bool touches_rival(const Walker& walker, const Company& company);

/// Brings a walker with a target to rest, on the target or beside those who got there first, and
/// sends it back if it has been pushed away or they have gone.
void settle(Walker& walker, const Company& company, double dt);

}  // namespace cairnway::crowds
