// One fixed run through the whole engine, whose answers must hash alike on every platform.
#ifndef CAIRNWAY_TESTS_RECORDED_RUN_H
#define CAIRNWAY_TESTS_RECORDED_RUN_H

#include "cairnway/cairnway.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { recorded_run_report_bytes = 2048 };

/// Writes a line for each stage, with its hash and how many of its calls were answered `ok`, and
/// then the hash of the whole. If a call is refused, it says why and ends the program.
void recorded_run(const cairnway_job* job, char report[recorded_run_report_bytes]);

#ifdef __cplusplus
}
#endif

#endif
