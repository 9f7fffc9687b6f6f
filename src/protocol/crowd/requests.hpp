#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/engine/crowd.hpp"
#include "protocol/handler.hpp"

namespace cairnway {

/// The most steps that one request or scene takes.
inline constexpr std::uint64_t max_crowd_steps = 100'000'000;

namespace field {
inline constexpr Field dt{"dt", Syntax::number, "TIME", "The length of a step"};
inline constexpr Field steps{"steps", Syntax::number, "N", "The most steps to run"};
}  // namespace field

/// Adds the handlers of crowds, on grids and on meshes.
void add_crowd_requests(Registry& registry);

/// Reads `steps`, if it is given, and checks it.
Result<> read_steps(const Request& request, std::uint64_t& steps);
/// Writes `agents`, `arrived`, `unreachable`, `steps` and `ms_per_step`.
void write_progress(const CrowdSummary& summary, std::uint64_t steps, double microseconds,
                    JsonWriter& answer);

}  // namespace cairnway
