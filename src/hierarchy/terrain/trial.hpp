#pragma once

#include <cstdint>

#include "cairnway/core/job.hpp"
#include "grid/search/step_search.hpp"

namespace cairnway {

/// An open site in what a sample says is the largest part, or `no_site`.
Site site_in_largest_part(const CompiledGrid& grid);

/// The mean number of sites that A* expands on a few random trips in the largest part, which are
/// the same for every `aim`. It tells whether an index would pay. A cancelled job cuts it short.
std::uint64_t trial_expansions(const CompiledGrid& grid, StepSearch::Aim aim, const Job& job);

}  // namespace cairnway
