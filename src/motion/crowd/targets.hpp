#pragma once

// Comes before Highway in each source that is compiled for several instruction sets. Vectors are
// kept in structs, which those of scalable width cannot be, and a block is too short to gain from
// more than 256 bits.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#endif
