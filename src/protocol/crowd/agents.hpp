#pragma once

#include <vector>

#include "protocol/crowd/open_crowd.hpp"

namespace cairnway {

/// The fields that `add_agents` reads: two lists, and the options that their entries share.
std::vector<Field> newcomer_fields();
/// Adds all the request's `agents` and then its `obstacles`, or none, and answers their `ids`.
Result<> add_agents(OpenCrowd& open, const Request& request, JsonWriter& answer);

/// The fields that `give_orders` reads.
std::vector<Field> order_fields();
/// Gives the request's orders to each of its `agents`.
Result<> give_orders(OpenCrowd& open, const Request& request);

/// The ids in the request's `agents`, without repeats. All of them must be in the crowd.
Result<std::vector<AgentId>> read_agent_ids(const Crowd& crowd, const Request& request);

}  // namespace cairnway
