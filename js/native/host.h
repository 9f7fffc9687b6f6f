/// What the WebAssembly modules export beside the C interface. js/tools/abi.js reads this file too.
#pragma once

#include "cairnway/cairnway.h"

extern "C" {

// clang-format off
/// A job on the calling thread that reports to the host's `progress`.
CAIRNWAY_API cairnway_status cairnway_host_job(cairnway_job** job);
/// The graph of the host's `neighbours`, `is_goal` and `estimate`.
CAIRNWAY_API cairnway_implicit_graph cairnway_host_implicit_graph(int32_t has_estimate);
// clang-format on
}

/// Declares a function of the object `host`, which js/src/runtime.ts gives to the module.
#define CAIRNWAY_HOST(name) extern "C" __attribute__((import_module("host"), import_name(#name)))
