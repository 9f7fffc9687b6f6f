// Usage: cairnway_recorded_run [THREADS]
#include <stdio.h>
#include <stdlib.h>

#include "record.h"
#include "recorded_run.h"

int main(int argument_count, char** arguments) {
  cairnway_job* job = NULL;
  char report[recorded_run_report_bytes];
  const unsigned long threads = argument_count > 1 ? strtoul(arguments[1], NULL, 10) : 1;
  must(cairnway_job_create((uint32_t)threads, &job));
  recorded_run(job, report);
  cairnway_job_free(job);
  return fputs(report, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
