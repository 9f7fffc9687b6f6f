#pragma once

#include "support/bench.hpp"

namespace cairnway::bench {

/// A step in the open beside RVO2, which is the program `rvo2` in the peers' folder.
void print_open_ground(const Arguments& arguments);
/// Two threads beside one, and 100,000 agents beside 10,000.
void print_scaling();
/// How soon the agents of each scene arrive, and how deep they overlap.
void print_arrivals();
/// A step with planning on the data folder's maps, beside DetourCrowd.
void print_real_maps(const Arguments& arguments);

}  // namespace cairnway::bench
